"""Makes a whole configuration of site files and elevation files: the shipped default or the user's own, added to."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nllm_ros.config.load import MOST_BYTES, SHIPPED, read_config, read_document, read_text
from nllm_ros.config.terrain_file import encode, holding, read_terrain
from nllm_ros.domain.config import Config
from nllm_ros.domain.config.terrain import TerrainConfig
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.sites.assemble import Assembly, Choices, assemble
from nllm_ros.sites.elevation.files import is_elevation
from nllm_ros.sites.elevation.ground import cut_terrain
from nllm_ros.sites.items import SECTIONS, HomeItem, Item, printable, some_of
from nllm_ros.sites.parcels import Near, holds_parcels
from nllm_ros.sites.sources import read_source
from nllm_ros.sites.yaml_text import add_to_yaml, merged

_LONGEST_MENTION = 500


@dataclass(frozen=True, slots=True)
class Imported:
    document: dict[str, Any]
    text: str
    account: list[str]  # what was taken, assumed and left out; the text carries it too, as comments
    keeps_comments: bool
    terrain: TerrainConfig | None = None  # with its heights, which belong in the file that it names


def import_site(
    source: Path | Sequence[Path], choices: Choices, into: Path | None = None, output: Path | None = None
) -> Imported:
    """``output`` is where the text will be written, which decides the name of its terrain file. Nothing is written."""
    sources = [Path(source)] if isinstance(source, PathLike) else list(source)
    elevations = [path for path in sources if is_elevation(path)]
    base_path = into or SHIPPED / "default.yaml"
    config, base = read_config(base_path), read_document(base_path)
    files = _read([path for path in sources if path not in elevations], choices, config)
    assembly = assemble(files, choices, base.get("site", {}), config.limits.max_range_m)
    named = some_of([str(path) for path in sources])
    if not (assembly.additions or elevations or (into and any(files.values()))):
        raise UserError("\n".join([f"{named}: holds no place, area or home", *_left_out(assembly)]))
    additions = {"site": assembly.additions} if assembly.additions else {}
    config = _valid(merged(base, additions), named)

    account, output = _account(sources, assembly, bool(elevations)), output or base_path
    terrain = config.site.terrain
    if elevations:
        terrain, lines = _new_terrain(elevations, config, choices, output)
        account += lines
    elif terrain:
        terrain = read_terrain(terrain, base_path.parent / terrain.file)
        if (output.parent / terrain.file).resolve() != (base_path.parent / terrain.file).resolve():
            terrain = _beside(output, terrain.data)
    if terrain and (elevations or terrain.file != base["site"]["terrain"]["file"]):
        additions = merged(additions, {"site": {"terrain": {"file": terrain.file, "sha256": terrain.sha256}}})

    base_text = read_text(base_path).replace("\r\n", "\n").replace("\r", "\n")
    if elevations:  # the account of the terrain that is replaced would now mislead
        base_text = re.sub(r"(?m)^# terrain: .*\n", "", base_text)
    text = add_to_yaml(base_text, base, additions)
    comments = "".join(f"# {line}\n" for line in account)
    text = f"{text}\n{comments}" if into else comments + re.sub(r"\A(#.*\n)*", "", text)
    if len(text.encode()) > MOST_BYTES:
        raise UserError(
            f"{named}: the configuration would be larger than {MOST_BYTES >> 20} MiB; cut it down to the site"
        )
    return Imported(merged(base, additions), text, account, _comments(base_text) <= _comments(text), terrain)


def _read(paths: Sequence[Path], choices: Choices, config: Config) -> dict[str, list[Item]]:
    """Files of 筆ポリゴン come last, since another file may give the home round which they are cut."""
    files: dict[str, list[Item]] = {}
    homes = [choices.home, config.site.home and config.site.home.model_dump()]
    for path in sorted(paths, key=holds_parcels):
        home = next((each for each in homes if each and "lat" in each), None)
        near = Near(home, config.limits.max_range_m) if home and choices.takes_fields else None
        files[str(path)] = read_source(path, near)
        homes += [item.position for item in files[str(path)] if isinstance(item, HomeItem)]
    return files


def _new_terrain(
    paths: Sequence[Path], config: Config, choices: Choices, output: Path
) -> tuple[TerrainConfig, list[str]]:
    if config.site.home is None:
        raise UserError(
            "terrain needs a home, since it is cut out round the take-off point and heights are counted from there: "
            "give --home LAT,LON, --into a configuration that has one, or a site file that has one"
        )
    ground, lines = cut_terrain(paths, config.site.home, config.limits.max_range_m, choices.accuracy_m)
    terrain = _beside(output, encode(ground))
    if (old := config.site.terrain) and old.file != terrain.file:
        lines.append(printable(f"note: this replaces the terrain in {old.file}, and that file is left as it is"))
    return terrain, lines


def _beside(output: Path, data: bytes) -> TerrainConfig:
    """Named by its contents, so that no import ever changes a file that some configuration points at."""
    name = f"{printable(output.stem)[:50]}.terrain-{hashlib.sha256(data).hexdigest()[:12]}.npz"
    return holding(TerrainConfig(file=name), data)


def _valid(document: dict[str, Any], named: str) -> Config:
    try:
        return Config.model_validate(document)
    except ValidationError as error:
        raise UserError(f"{named}: {describe(error)}") from None


def _comments(text: str) -> set[str]:
    return set(re.findall(r"#.*", text))


def _account(sources: Sequence[Path], assembly: Assembly, has_terrain: bool) -> list[str]:
    counts = {noun: len(assembly.additions.get(section, ())) for section, noun in SECTIONS.items()}
    taken = ["home"] * ("home" in assembly.additions)
    taken += [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    taken += ["terrain"] * has_terrain
    lines = [f"imported from {some_of([path.name for path in sources])}: {', '.join(taken) or 'nothing new'}"]
    lines += [f"note: {note}" for note in dict.fromkeys(assembly.notes)]
    return [*map(printable, lines), *_left_out(assembly)]


def _left_out(assembly: Assembly) -> list[str]:
    return [
        printable(f"left out: {each.what.strip()[:_LONGEST_MENTION]}{f' ({times} times)' * (times > 1)}: {each.why}")
        for each, times in Counter(assembly.left_out).items()
    ]
