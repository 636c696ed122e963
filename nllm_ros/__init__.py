"""Fly a PX4 drone by writing Japanese.

The supported interfaces are the ``nllm-ros`` command, the ROS names in docs/ros.md and the stored
formats. The modules of this package are internal.
"""

__version__ = "0.1.0"
