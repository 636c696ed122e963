"""drone.launch.py for a simulator on this machine: the demo's site, and records apart from real flights'."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription, OpaqueFunction
from launch.launch_description_sources import PythonLaunchDescriptionSource

from nllm_ros import config
from nllm_ros.paths import DEFAULT_NAMESPACE, default_state_dir

HERE = Path(__file__).parent


def generate_launch_description():
    return LaunchDescription(
        [
            DeclareLaunchArgument(
                "vehicle",
                default_value="udpin:127.0.0.1:14540",
                description="The simulator's onboard link, as a pymavlink URL.",
            ),
            DeclareLaunchArgument(
                "config",
                default_value=str(Path(config.__file__).with_name("demo.yaml")),
                description="The site and its policy, in YAML.",
            ),
            OpaqueFunction(function=keep_records_apart),
            IncludeLaunchDescription(PythonLaunchDescriptionSource(str(HERE / "drone.launch.py"))),
        ]
    )


def keep_records_apart(context):
    """A simulated flight must not enter a real vehicle's flight log, spend its budget or set its latch."""
    given = context.launch_configurations
    if not given.get("state_dir"):
        real = default_state_dir(given.get("namespace", DEFAULT_NAMESPACE))
        given["state_dir"] = f"{real}-simulated"
