"""Decides a recorded bag again and fails if a decision differs. It starts no node and reaches no vehicle."""

from os.path import expanduser

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction
from launch_ros.substitutions import ExecutableInPackage

OPTIONS = {
    "config": "A configuration to judge by. Empty for the recorded one.",
    "proposer": "auto, model or phrases, to read the sentences again. Empty for the recorded proposals.",
    "model": "A GGUF file, a folder or a pulled model's name, to read the sentences again.",
    "namespace": "Which vehicle, in a bag that holds several.",
    "junit": "A file to write JUnit XML to. Empty for none.",
}


def generate_launch_description():
    return LaunchDescription(
        [
            DeclareLaunchArgument("bag", description="A rosbag2 folder or file, in sqlite3 or MCAP."),
            *(DeclareLaunchArgument(name, default_value="", description=text) for name, text in OPTIONS.items()),
            OpaqueFunction(function=replay),
        ]
    )


def replay(context):
    given = context.launch_configurations
    options = [f"--{name}={expanduser(given[name])}" for name in OPTIONS if given[name]]
    command = [ExecutableInPackage("nllm-ros", "nllm_ros"), "replay", *options, "--", expanduser(given["bag"])]
    return [ExecuteProcess(cmd=command, name="replay", output="screen", on_exit=pass_failure_on)]


def pass_failure_on(event, _context):
    """Launch ignores its processes' exit statuses, and would succeed."""
    if event.returncode != 0:
        raise RuntimeError("the replay failed; see above")
