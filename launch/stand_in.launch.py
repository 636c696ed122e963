"""The nodes, flying the stand-in PX4."""

import os
from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, IncludeLaunchDescription, OpaqueFunction
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_ros.substitutions import ExecutableInPackage

HERE = Path(__file__).parent


def generate_launch_description():
    def argument(name, default, description):
        return DeclareLaunchArgument(name, default_value=default, description=description)

    return LaunchDescription(
        [
            argument("port", "14540", "The UDP port between the stand-in and the bridge. One for each vehicle."),
            argument("home", "", "Where the stand-in stands: LAT,LON,AMSL. By default, at the site's home."),
            argument("speedup", "1", "Simulated seconds a second."),
            argument("faults", "", "Faults to inject, with spaces between them. See `nllm-ros sim --help`."),
            OpaqueFunction(function=stand_in),
            IncludeLaunchDescription(PythonLaunchDescriptionSource(str(HERE / "simulated.launch.py"))),
        ]
    )


def stand_in(context):
    given = context.launch_configurations
    given.setdefault("vehicle", f"udpin:127.0.0.1:{given['port']}")
    options = [
        f"--connect=udpout:127.0.0.1:{given['port']}",
        *(f"--{name}={os.path.expanduser(given[name])}" for name in ("home", "config") if given.get(name)),
        f"--speedup={given['speedup']}",
        f"--system-id={given.get('system_id', '').lstrip('0') or 1}",
        *(f"--fault={fault}" for fault in given["faults"].split()),
    ]
    command = [ExecutableInPackage("nllm-ros", "nllm_ros"), "sim", *options]
    return [ExecuteProcess(cmd=command, name="stand_in", output="screen", on_exit=end_launch)]


def end_launch(_event, context):
    if not context.is_shutdown:
        raise RuntimeError("the stand-in has ended")
