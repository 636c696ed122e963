"""Telemetry, parameters and acks. The files are numbered so that a vehicle is taken off and landed seldom."""

import struct

import pytest
from conformance.client import ACCEPTED, DENIED, FAILED, NAN, ON_GROUND, UNSUPPORTED, mavlink


def test_the_heartbeat_is_a_px4_quadrotor_once_a_second(parked):
    beats = [m for m in parked.collect("HEARTBEAT", 10) if m.get_srcComponent() == 1]
    assert len(beats) == pytest.approx(10, abs=1)
    assert {(m.type, m.autopilot, m.base_mode, m.system_status) for m in beats} == {(2, 12, 29, 3)}
    assert all(m.get_msgbuf()[0] == 0xFD for m in beats)


def test_a_parked_vehicle_reports_a_fix_a_battery_and_readiness(parked):
    parked.watch(3)
    status = parked.latest["SYS_STATUS"]
    assert parked.latest["GPS_RAW_INT"].fix_type == 3
    assert parked.landed_state == ON_GROUND
    assert 50 <= status.battery_remaining <= 100
    assert status.onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_PREARM_CHECK
    assert status.onboard_control_sensors_enabled & ~status.onboard_control_sensors_health == 1 << 16  # no radio


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("COM_LOW_BAT_ACT", 3),
        ("GF_ACTION", 2),
        ("NAV_DLL_ACT", 0),
        ("NAV_RCL_ACT", 2),
        ("COM_RC_OVERRIDE", 1),
        ("RTL_TYPE", 0),
        ("RTL_RETURN_ALT", 30.0),
        ("MPC_XY_VEL_MAX", 12.0),
        ("GF_MAX_HOR_DIST", 0.0),
    ],
)
def test_parameters_have_sitls_defaults_and_integers_travel_as_bytes(px4, name, value):
    answer = px4.read_parameter(name)
    whole = isinstance(value, int)
    assert answer.param_type == (6 if whole else 9)
    assert struct.pack("<f", answer.param_value) == struct.pack("<i" if whole else "<f", value)


def test_an_unknown_parameter_gets_no_answer(px4):
    assert px4.read_parameter("NO_SUCH_THING") is None


def test_a_stream_can_be_slowed_stopped_and_restored(px4):
    def count_after(interval_us):
        assert px4.command(511, mavlink.MAVLINK_MSG_ID_GPS_RAW_INT, interval_us, 0, 0, 0, 0, 0) == [ACCEPTED]
        return len(px4.collect("GPS_RAW_INT", 5))

    assert count_after(1_000_000) == pytest.approx(5, abs=1)
    assert count_after(-1) == 0
    assert count_after(0) >= 9


def test_a_message_comes_on_request(px4):
    assert px4.command(512, mavlink.MAVLINK_MSG_ID_AUTOPILOT_VERSION) == [ACCEPTED]
    assert px4.latest["AUTOPILOT_VERSION"].flight_sw_version >> 24 == 1
    assert px4.command(512, mavlink.MAVLINK_MSG_ID_CAMERA_INFORMATION) == [DENIED]


def test_a_heartbeat_comes_on_request(px4):
    beats = 0
    for _ in range(5):
        assert px4.command(512, mavlink.MAVLINK_MSG_ID_HEARTBEAT) == [ACCEPTED]
        beats += sum(m.get_type() == "HEARTBEAT" and m.get_srcComponent() == 1 for m in px4.log)
    assert beats >= 7


def test_an_unknown_stream_cannot_be_asked_for(px4):
    assert px4.command(511, 60001, 100_000, 0, 0, 0, 0, 0) == [FAILED]


def test_condition_yaw_is_unsupported(px4):
    assert px4.command(115, 90, 0, 1, 0) == [UNSUPPORTED]


@pytest.mark.parametrize("command", [2000, 2500, 2501])
def test_the_autopilot_is_not_a_camera(px4, command):
    assert px4.command(command, 0, 0, 1, 0) == [UNSUPPORTED]


def test_an_absent_camera_does_not_answer(px4):
    if any(m.get_srcComponent() == 100 for m in px4.collect("HEARTBEAT", 2)):
        pytest.skip("this vehicle has a camera")
    assert px4.command(2000, 0, 0, 1, 0, component=100) == []


def test_a_gimbal_obeys_only_whoever_took_control_and_an_absent_one_is_silent(px4):
    fitted = struct.pack("<f", px4.read_parameter("MNT_MODE_IN").param_value) != struct.pack("<i", -1)
    acks = [
        px4.command(1001, 0, 0, -1, -1, 0, 0, 0),
        px4.command(1000, -45, 0, NAN, NAN, 0, 0, 0),
        px4.command(1001, 1, 191, -1, -1, 0, 0, 0),
        px4.command(1000, -45, 0, NAN, NAN, 0, 0, 0),
    ]
    assert acks == ([[ACCEPTED], [DENIED], [ACCEPTED], [ACCEPTED]] if fitted else [[]] * 4)
