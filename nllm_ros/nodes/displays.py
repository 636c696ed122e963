"""The vehicle as the standard messages that RViz and Foxglove draw: east, north and up, as REP 103 asks."""

import math
from typing import Any

from geometry_msgs.msg import Point, PoseStamped, Quaternion, Vector3
from geometry_msgs.msg import Pose as RosPose
from nav_msgs.msg import Odometry, Path
from sensor_msgs.msg import BatteryState, NavSatFix, NavSatStatus
from std_msgs.msg import Header

from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.flight.link.reports import Gps, Health

SITE_FRAME = "map"
BODY_FRAME = "base_link"


def fix(vehicle: Vehicle, gps: Gps | None, stamp: Any) -> Any:
    """NavSatFix counts from the ellipsoid, and PX4 from the sea. The receiver knows how far apart they are."""
    fixed = vehicle.gps and vehicle.lat is not None
    status = NavSatStatus.STATUS_FIX if fixed else NavSatStatus.STATUS_NO_FIX
    return NavSatFix(
        header=Header(stamp=stamp, frame_id=BODY_FRAME),
        status=NavSatStatus(status=status, service=NavSatStatus.SERVICE_GPS),
        latitude=_or_nan(vehicle.lat),
        longitude=_or_nan(vehicle.lon),
        altitude=_or_nan(vehicle.amsl_m) + _or_nan(gps.geoid_m if gps else None),
    )


def battery(health: Health | None, stamp: Any) -> Any:
    health = health or Health(None, None, None)
    return BatteryState(
        header=Header(stamp=stamp, frame_id=BODY_FRAME),
        present=health.battery_pct is not None,
        percentage=_or_nan(health.battery_pct) / 100,
        voltage=_or_nan(health.voltage_v),
        current=-_or_nan(health.current_a),  # ROS counts a discharge as negative
        **dict.fromkeys(("temperature", "charge", "capacity", "design_capacity"), math.nan),
    )


def odom(vehicle: Vehicle, pose: Pose, stamp: Any) -> Any:
    """The velocity is forward, left and up, in a level frame that turns with the nose."""
    message = Odometry(header=Header(stamp=stamp, frame_id=SITE_FRAME), child_frame_id=BODY_FRAME)
    cos, sin = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
    message.pose.pose = _pose(pose)
    message.twist.twist.linear = Vector3(
        x=vehicle.north_mps * cos + vehicle.east_mps * sin,
        y=vehicle.north_mps * sin - vehicle.east_mps * cos,
        z=float(vehicle.climb_mps),
    )
    return message


def path(poses: tuple[Pose, ...], stamp: Any) -> Any:
    header = Header(stamp=stamp, frame_id=SITE_FRAME)
    return Path(header=header, poses=[PoseStamped(header=header, pose=_pose(pose)) for pose in poses])


def _pose(pose: Pose) -> Any:
    half_yaw = math.radians(90 - pose.heading_deg) / 2
    return RosPose(
        position=Point(x=float(pose.east_m), y=float(pose.north_m), z=float(pose.altitude_m)),
        orientation=Quaternion(z=math.sin(half_yaw), w=math.cos(half_yaw)),
    )


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else float(value)
