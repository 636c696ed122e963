"""The bridge as a ROS citizen."""

import math

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import Odometry, Path
from rcl_interfaces.srv import ListParameters, SetParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import BatteryState, NavSatFix
from support.claims import free_port
from support.stack import PATIENCE_S, Stack

from nllm_ros.audit.log import read_records, verify


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack")) as stack:
        stack.fly("離陸して高度10メートルまで上昇して")
        yield stack


def gather(stack, kind, topic):
    messages = []
    subscription = stack.client.node.create_subscription(kind, topic, messages.append, 10)
    stack.until(lambda: stack.client.node.count_publishers(subscription.topic_name))
    return messages


def ask(stack, kind, service, **request):
    client = stack.client.node.create_client(kind, f"bridge/{service}")
    stack.until(client.service_is_ready)
    answer = client.call_async(kind.Request(**request))
    stack.until(answer.done)
    return answer.result()


def test_the_displays_are_east_north_up(stack):
    paths, odoms = gather(stack, Path, "planned_path"), gather(stack, Odometry, "odom")
    fixes, batteries = gather(stack, NavSatFix, "fix"), gather(stack, BatteryState, "battery")
    stack.until(lambda: odoms and fixes and batteries)
    stack.fly("秒速3メートルで東へ60メートル進んで")
    stack.until(lambda: odoms[-1].pose.pose.position.x > 59.5 and paths)
    for pose in (odoms[-1].pose.pose, paths[0].poses[-1].pose):
        assert (pose.position.x, pose.position.y, pose.position.z) == pytest.approx((60, 0, 10), abs=0.6)
        assert 2 * math.atan2(pose.orientation.z, pose.orientation.w) == pytest.approx(math.pi / 2, abs=0.05)
    assert min(odom.twist.twist.linear.y for odom in odoms) == pytest.approx(-3, abs=0.4)  # to its right
    assert (fixes[-1].latitude, fixes[-1].altitude) == (pytest.approx(35.5, abs=1e-4), pytest.approx(536, abs=1))
    assert 0.3 < batteries[-1].percentage <= 1


def test_no_parameter_of_a_running_bridge_can_be_changed(stack):
    names = set(ask(stack, ListParameters, "list_parameters").result.names)
    ours = {"config": "/elsewhere.yaml", "vehicle": "udpin:127.0.0.1:1", "state_dir": "/elsewhere", "system_id": 9}
    assert names - {"use_sim_time", "start_type_description_service"} == set(ours)
    changes = [Parameter(name, value=value).to_parameter_msg() for name, value in ours.items()]
    assert not any(
        result.successful for result in ask(stack, SetParameters, "set_parameters", parameters=changes).results
    )


def test_dictation_of_silence_interrupts_no_plan(stack):
    decision = stack.say("西へ60メートル進んで")
    for line in ("ご視聴ありがとうございました", "おやすみなさい"):
        assert stack.say(line).verdict == "refused"
    assert stack.client.ending_of(decision.id, PATIENCE_S).state == "done"


def test_a_lost_link_is_said_in_japanese_shown_in_diagnostics_and_recorded(stack):
    arrays = gather(stack, DiagnosticArray, "/diagnostics")

    def level():
        levels = [s.level for array in arrays for s in array.status if s.name == "/nllm/bridge: vehicle"]
        return levels[-1] if levels else None

    stack.until(lambda: level() == DiagnosticStatus.OK)
    stack.inject("link-loss")
    stack.until(lambda: level() == DiagnosticStatus.ERROR and any("通信が途絶え" in r for r in stack.client.replies))
    stack.inject("link-loss=0")
    stack.until(lambda: level() == DiagnosticStatus.OK)
    stack.kill("bridge", 15)
    assert "link_lost" in [record.data.get("code") for record in read_records(stack.state_dir, "bridge")]
    assert verify(stack.state_dir, "bridge") == []


def test_no_vehicle_gives_one_message_that_names_the_address(tmp_path):
    url = f"udpin:127.0.0.1:{free_port()}"
    with Stack(tmp_path, vehicle=url, start=()) as stack:
        stack.start("bridge")
        stack.until(lambda: url in stack.output("bridge") and stack.vehicle)
        assert not stack.client.call("land")[0]
        assert len(stack.output("bridge").splitlines()) == 1


@pytest.mark.parametrize(
    ("parameters", "named"),
    [({"vehicle": "14540"}, "14540"), ({"system_id": 300}, "system_id"), ({"state_dir": "/dev/null/x"}, "/dev/null/x")],
)
def test_a_bad_parameter_ends_the_node_with_one_line_that_names_it(tmp_path, parameters, named):
    with Stack(tmp_path, vehicle=f"udpin:127.0.0.1:{free_port()}", start=()) as stack:
        stack.start("bridge", **parameters)
        assert stack.processes["bridge"].wait(PATIENCE_S) == 2
        (line,) = stack.output("bridge").splitlines()
        assert named in line
