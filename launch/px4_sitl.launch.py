"""The nodes, flying PX4 SITL: one that is running already, or one started from your PX4 folder."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, IncludeLaunchDescription, OpaqueFunction
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_ros.substitutions import ExecutableInPackage

from nllm_ros import config
from nllm_ros.paths import default_state_dir

HERE = Path(__file__).parent
NLLM_ROS = ExecutableInPackage("nllm-ros", "nllm_ros")
# The Gazebo airframes do not arm without a ground station. PX4_PARAM_NAV_DLL_ACT=0 cannot change that: PX4 applies it
# while the value is still 0, and the airframe then changes the default.
START_UP = '. etc/init.d-posix/rcS\nparam set NAV_DLL_ACT "${PX4_PARAM_NAV_DLL_ACT:-0}"\n'


def generate_launch_description():
    def argument(name, default, description, choices=None):
        return DeclareLaunchArgument(name, default_value=default, description=description, choices=choices)

    return LaunchDescription(
        [
            argument(
                "px4_dir", "", "A PX4-Autopilot folder, after `make px4_sitl`. Empty to attach to a running SITL."
            ),
            argument(
                "airframe", "gz_x500", "PX4's airframe. gz_x500_gimbal has a camera; sihsim_quadx needs no Gazebo."
            ),
            argument(
                "world", "default", "One of PX4's Gazebo worlds, an .sdf file, or `site` for the configuration's."
            ),
            argument("headless", "false", "Leave out Gazebo's window.", ["true", "false"]),
            argument("pictures", str(default_state_dir("px4-sitl") / "pictures"), "Where Gazebo's photographs go."),
            OpaqueFunction(function=simulator),
            IncludeLaunchDescription(PythonLaunchDescriptionSource(str(HERE / "simulated.launch.py"))),
        ]
    )


def simulator(context):
    given = context.launch_configurations
    if not given["px4_dir"]:
        return []
    px4_dir = Path(given["px4_dir"]).expanduser().absolute()
    build = px4_dir / "build" / "px4_sitl_default"
    if not (build / "bin" / "px4").is_file():
        raise FileNotFoundError(f"{build}/bin/px4 is missing: run `make px4_sitl` in {given['px4_dir']}")
    # In a folder of its own, so that the parameters of your own SITL stay as they are.
    workplace = default_state_dir("px4-sitl")
    workplace.mkdir(parents=True, exist_ok=True)
    (workplace / "start-up").write_text(START_UP)
    px4 = [str(build / "bin" / "px4"), "-d", "-w", str(workplace), "-s", "start-up", str(build / "etc")]
    environment = {"PX4_SIM_MODEL": given["airframe"]}
    if not given["airframe"].startswith("gz_"):
        return [process("px4", px4, environment)]

    gazebo_variables = build / "rootfs" / "gz_env.sh"
    if not gazebo_variables.is_file():
        raise FileNotFoundError(
            "PX4 was built without Gazebo: install it and build again, or use airframe:=sihsim_quadx"
        )
    if shutil.which("gz") is None:
        raise FileNotFoundError("Gazebo's `gz` is not on PATH: install Gazebo Harmonic, or use airframe:=sihsim_quadx")
    environment |= {
        "GZ_IP": "127.0.0.1",
        "PX4_GZ_WORLD": Path(given["world"]).stem,  # a first guess: PX4 asks Gazebo for the name
        "PX4_GZ_STANDALONE": "1",  # a Gazebo that PX4 started would outlive the launch
        "PX4_PARAM_SENS_EN_MAGSIM": "1",  # see without_compass
    }

    def shell(script, *words):
        return ["sh", "-c", f'. "$0" && exec {script}', str(gazebo_variables), *words]

    camera = [NLLM_ROS, "sim-camera", "--", given["pictures"]]
    world = world_file(context, px4_dir, workplace)
    server = without_compass(px4_dir / "src/modules/simulation/gz_bridge/server.config", workplace / "server.config")
    gazebo = shell('env GZ_SIM_SERVER_CONFIG_PATH="$1" gz sim -r -s "$2"', str(server), str(world))
    processes = [
        process("gazebo", gazebo, environment),
        process("px4", shell('"$@"', *px4), environment),
        ExecuteProcess(cmd=camera, name="camera", additional_env=environment, output="screen"),
    ]
    if given["headless"] == "false":
        processes.append(ExecuteProcess(cmd=shell("gz sim -g"), name="gazebo_window", additional_env=environment))
    return processes


def world_file(context, px4_dir, workplace):
    given = context.launch_configurations
    if given["world"] == "site":
        world = workplace / "site.sdf"
        site = os.path.expanduser(given.get("config", Path(config.__file__).with_name("demo.yaml")))
        command = [NLLM_ROS.perform(context), "site", "world", "--force", "--output", str(world), "--", site]
        if subprocess.run(command, check=False).returncode:
            raise RuntimeError(f"no world could be made of {site}; the cause is above")
    elif given["world"].endswith(".sdf"):
        world = Path(given["world"]).expanduser().absolute()
    else:
        world = px4_dir / "Tools" / "simulation" / "gz" / "worlds" / f"{given['world']}.sdf"
    if not world.is_file():
        raise FileNotFoundError(f"world:={given['world']}: {world} is missing")
    return world


def without_compass(server_config, copy):
    """PX4 v1.16 reads Gazebo's compass mirrored: up to 30 degrees out in Japan. PX4's own simulated one is right."""
    tree = ElementTree.parse(server_config)
    for plugins in tree.iter("plugins"):
        for compass in plugins.findall("plugin[@name='gz::sim::systems::Magnetometer']"):
            plugins.remove(compass)
    tree.write(copy)
    return copy


def process(name, command, environment):
    def end_launch(_event, context):
        if not context.is_shutdown:
            raise RuntimeError(f"{name} has ended")

    return ExecuteProcess(cmd=command, name=name, additional_env=environment, output="screen", on_exit=end_launch)
