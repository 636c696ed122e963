"""``nllm-ros site world``: the site as a Gazebo world."""

import argparse
import re
from pathlib import Path

from nllm_ros.cli.output import add_force, require_free, show, write_output
from nllm_ros.config.load import load_config
from nllm_ros.domain.errors import UserError
from nllm_ros.sites.world.sdf import CONTACTS_TOPIC, MARK, make_world


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="F", help="a configuration")
    parser.add_argument(
        "--output", type=Path, required=True, metavar="F.sdf", help="the world to write; its ground goes beside it"
    )
    add_force(parser)
    parser.set_defaults(site_action=run)


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    if output.suffix != ".sdf":
        raise UserError(f"--output {output}: the name of a Gazebo world ends in .sdf")
    if output.exists() and arguments.file.exists() and output.samefile(arguments.file):
        raise UserError(f"--output {output} is the file being read; give another name")
    stem = re.sub(r"[^\w.-]", "_", output.stem)  # Gazebo reads these two names as URIs
    mesh, picture = (output.with_name(f"{stem}.ground.{kind}") for kind in ("obj", "png"))
    world = make_world(load_config(arguments.file), mesh.name, picture.name)
    for path in (output, mesh, picture):
        require_free(path, world.sdf, arguments.force, MARK)  # each of the three opens with the mark
    write_output(mesh, world.mesh)
    write_output(picture, world.picture)
    write_output(output, world.sdf)
    show(
        f"ground: {world.ground}",
        *(f"{model}: {name}" for model, name in world.structures.items()),
        f"Gazebo reports a collision with any of these on {CONTACTS_TOPIC}",
        f"wrote {output}, with {mesh.name} and {picture.name}",
    )
    return 0
