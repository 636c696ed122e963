"""Fly a PX4 drone by writing Japanese.

The supported interfaces are the ``nllm-ros`` command, ``nllm_ros.api``, the ROS names in docs/ros.md
and the stored formats. Every other module is internal.
"""

__version__ = "0.2.0"
