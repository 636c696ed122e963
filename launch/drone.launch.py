"""The nodes for one vehicle. By default, on a companion computer with a serial link to PX4.

The other launch files include this one. `ros2 launch` runs under the system's Python, so these files
import nothing of ours that needs a third-party package.
"""

import itertools

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from nllm_ros import dds
from nllm_ros.console.lease import lease_port, token_environment
from nllm_ros.paths import DEFAULT_NAMESPACE

BAD_SETTINGS = 2  # a node's exit status after it has named a fault that only the user can put right


def generate_launch_description():
    def argument(name, default, description, choices=None):
        return DeclareLaunchArgument(name, default_value=default, description=description, choices=choices)

    return LaunchDescription(
        [
            argument("vehicle", "/dev/ttyUSB0,921600", "A serial port and its baud rate, or any pymavlink URL."),
            argument("system_id", "0", "The vehicle's MAVLink system id. 0 takes the first PX4 that is heard."),
            argument("config", "", "The site and its policy, in YAML. Empty for the shipped default."),
            argument("namespace", DEFAULT_NAMESPACE, "The vehicle's ROS namespace."),
            argument("state_dir", "", "Where the latch and the audit log are kept. Empty for one per namespace."),
            argument("proposer", "", "Who reads sentences: auto, model or phrases. Empty for the configuration's."),
            argument("model", "", "A GGUF file, a folder or a pulled model's name. Empty for the configuration's."),
            argument("nodes", "both", "Which nodes run on this machine.", ["both", "bridge", "commander"]),
            argument("console", "", "The port of the operator's web page. Empty for none."),
            argument("console_host", "127.0.0.1", "The address that the web page listens on."),
            argument("record", "", "A new folder to record a bag in. Empty for none."),
            argument("network", "false", "Let DDS reach other hosts, which can then command.", ["true", "false"]),
            OpaqueFunction(function=nodes),
        ]
    )


def nodes(context):
    given = context.launch_configurations
    namespace = "/" + given["namespace"].strip("/")

    def text(*names):
        return {name: given[name] for name in names}

    def number(name):
        if not given[name].isdecimal():
            raise ValueError(f"{name}:={given[name]} is not a whole number")
        return int(given[name])

    def node(name, parameters, respawn=True, variables=()):
        parameters = {"config": given["config"], **parameters}
        return Node(
            package="nllm_ros",
            executable=f"nllm-{name}",
            name=name,
            namespace=namespace,
            # Typed, or a folder called 2026 would reach the node as a number.
            parameters=[{key: ParameterValue(value, value_type=type(value)) for key, value in parameters.items()}],
            ros_arguments=["--enclave", f"{namespace}/{name}"],  # as deploy/sros2/policy.xml names them
            env=dds.environment(network=given["network"] == "true") | dict(variables),
            output="screen",  # and not the launch's log file: the console prints its token
            respawn=respawn,
            respawn_delay=1.0,
            on_exit=end_launch_if_it_cannot_start(name),
        )

    wanted = []
    if given["nodes"] != "commander":
        wanted.append(node("bridge", {**text("vehicle", "state_dir"), "system_id": number("system_id")}))
    if given["nodes"] != "bridge":
        wanted.append(node("commander", text("state_dir", "proposer", "model")))
    if given["console"]:
        address = {"host": given["console_host"], "port": lease_port(number("console"))}
        wanted.append(node("console", address | text("state_dir"), variables=token_environment()))
    if given["record"]:
        wanted.append(node("recorder", {"bag": given["record"]}, respawn=False))  # a bag cannot be reopened
    return wanted


def end_launch_if_it_cannot_start(name):
    """Only on a node's first run: later the vehicle may be flying, and the bridge must stay up."""
    runs = itertools.count()

    def on_exit(event, context):
        if next(runs) == 0 and event.returncode == BAD_SETTINGS and not context.is_shutdown:
            raise RuntimeError(f"the {name} cannot start; its message is above")

    return on_exit
