"""Each fault shows on the wire as it would on a real vehicle."""

import math

import pytest
from conformance.client import ACCEPTED, ARM, DENIED, LAND, NAN, REJECTED, Client, mavlink
from conformance.links import StandInLink
from hypothesis import given
from hypothesis import strategies as st

from nllm_ros.sim import Mode, Setup, StandIn, faults


def hovering(**setup):
    stand_in = StandIn(Setup(**setup))
    stand_in.start_in_the_air(0, 0, 20)
    px4 = Client(StandInLink(stand_in))
    px4.connect()
    return stand_in, px4


def packets(*injected, seed=0, seconds=60):
    stand_in = StandIn(Setup(seed=seed))
    for fault in injected:
        stand_in.inject(fault)
    return stand_in.advance(seconds)


def test_loss_drops_its_share_and_the_seed_decides_which():
    lossy = packets(faults.Loss(0.3), seed=1)
    assert len(lossy) / len(packets()) == pytest.approx(0.7, abs=0.04)
    assert lossy == packets(faults.Loss(0.3), seed=1) != packets(faults.Loss(0.3), seed=2)


def test_the_result_does_not_depend_on_how_time_is_sliced():
    stand_in = StandIn()
    assert [packet for n in range(1, 1001) for packet in stand_in.advance(n * 0.06)] == packets()


def test_jitter_reorders_packets_and_loses_none():
    late, prompt = packets(faults.Delay(0.5, jitter_s=0.5), seconds=11), packets(seconds=10)
    assert set(prompt) <= set(late)
    assert late[: len(prompt)] != prompt


def test_a_delay_holds_up_commands_and_a_duplicate_is_obeyed_twice():
    stand_in, px4 = hovering()
    stand_in.inject(faults.Delay(2))
    stand_in.inject(faults.Duplicates(1))
    sent_s = stand_in.now_s
    px4.send(mavlink.MAVLink_command_long_message(1, 1, LAND, 0, *[NAN] * 7))
    stand_in.advance(sent_s + 3)
    assert [heard.time_s - sent_s for heard in stand_in.heard] == pytest.approx([2, 2], abs=0.06)


def test_a_leg_is_finished_while_the_link_is_lost():
    stand_in, px4 = hovering()
    px4.reposition((40, 0), 20)
    stand_in.inject(faults.LinkLoss(20))
    assert stand_in.advance(stand_in.now_s + 19) == []
    px4.until(lambda: px4.place[0] > 1, 25)
    assert px4.place == pytest.approx((40, 0), abs=0.1)


def test_a_link_lost_on_the_way_up_still_carries_telemetry():
    stand_in, px4 = hovering()
    stand_in.inject(faults.LinkLoss(way="up"))
    assert px4.command(LAND) == []
    assert stand_in.heard == []


def test_a_reboot_restarts_the_clock_keeps_parameters_and_drops_the_vehicle():
    stand_in, px4 = hovering()
    px4.set_parameter("RTL_RETURN_ALT", 45.0)
    px4.watch(20)
    stand_in.inject(faults.Reboot(3))
    assert stand_in.advance(stand_in.now_s + 2.9) == []
    px4.until(lambda: px4.now_s < 5, 1)
    assert not px4.armed
    assert stand_in.truth.crashed
    assert px4.read_parameter("RTL_RETURN_ALT").param_value == 45


def test_without_a_fix_there_is_no_home_and_no_arming():
    stand_in = StandIn()
    stand_in.inject(faults.GpsLoss())
    stand_in.receive(
        mavlink.MAVLink_command_long_message(1, 1, ARM, 0, 1, *[0] * 6).pack(mavlink.MAVLink(None, 1, 191))
    )
    messages = mavlink.MAVLink(None).parse_buffer(b"".join(stand_in.advance(20)))
    assert not {"HOME_POSITION", "GLOBAL_POSITION_INT"} & {m.get_type() for m in messages}
    assert stand_in.heard[0].result == REJECTED


def test_a_silent_receiver_reads_255_satellites_and_px4_lands():
    stand_in, px4 = hovering()
    stand_in.inject(faults.GpsLoss())
    px4.until(lambda: (px4.mode, px4.status) == ("land", 5), 8)
    assert (px4.latest["GPS_RAW_INT"].fix_type, px4.latest["GPS_RAW_INT"].satellites_visible) == (0, 255)


def test_a_failed_sensor_shows_in_the_health_flags_and_blocks_arming():
    stand_in = StandIn()
    stand_in.inject(faults.SensorFailure())
    px4 = Client(StandInLink(stand_in))
    px4.connect()
    assert px4.command(ARM, 1, 0) == [REJECTED]
    assert not px4.latest["SYS_STATUS"].onboard_control_sensors_health & mavlink.MAV_SYS_STATUS_SENSOR_3D_MAG


def test_an_unknown_battery_reads_minus_one_and_its_own_message_stops():
    stand_in, px4 = hovering()
    stand_in.inject(faults.BatteryUnknown())
    assert px4.collect("BATTERY_STATUS", 5) == []
    assert (px4.latest["SYS_STATUS"].battery_remaining, px4.latest["SYS_STATUS"].voltage_battery) == (-1, 65535)


@pytest.mark.parametrize(
    ("action", "percent", "mode"),
    [(3, 10, Mode.HOLD), (3, 6, Mode.RETURN), (3, 4, Mode.LAND), (2, 6, Mode.LAND), (0, 1, Mode.HOLD)],
)
def test_a_low_battery_does_what_the_parameter_says(action, percent, mode):
    stand_in, px4 = hovering(parameters={"COM_LOW_BAT_ACT": action})
    stand_in.inject(faults.Battery(percent))
    px4.watch(7)
    assert (stand_in.truth.mode, stand_in.truth.failsafe) == (mode, mode is not Mode.HOLD)


def test_wind_holds_it_off_its_target_but_drift_carries_it_away():
    stand_in, px4 = hovering()
    stand_in.inject(faults.Wind(0, 2))
    px4.watch(30)
    assert 2 < px4.place[1] < 5
    stand_in.inject(faults.Wind(0, 0))
    stand_in.inject(faults.Drift(1))
    px4.watch(30)
    assert px4.place == pytest.approx((30, 0), abs=1)
    assert px4.target == pytest.approx((0, 0, 20), abs=0.1)


def test_a_drift_through_the_geofence_starts_its_failsafe():
    stand_in, px4 = hovering(parameters={"GF_MAX_HOR_DIST": 20, "GF_ACTION": 5})
    stand_in.inject(faults.Drift(2))
    px4.until(lambda: (px4.mode, px4.status) == ("land", 5), 20)


def test_a_stuck_vehicle_accepts_and_echoes_a_target_and_stays():
    stand_in, px4 = hovering()
    stand_in.inject(faults.Stuck())
    assert px4.reposition((30, 0), 20) == [ACCEPTED]
    px4.watch(10)
    assert (px4.target[0], px4.place[0]) == pytest.approx((30, 0), abs=0.1)


def test_noise_reads_as_speed_without_motion():
    stand_in, px4 = hovering()
    stand_in.inject(faults.Noise(0.9))
    assert 0.6 < max(px4.watch(30, lambda: px4.speed)) <= 0.9
    assert stand_in.truth.speed_mps == 0


@pytest.mark.parametrize(
    ("text", "mode", "status"),
    [
        ("pilot=1,0", "position", 4),
        ("failsafe", "return", 5),
        ("failsafe=land", "land", 5),
        ("station-mode=return", "return", 4),
        ("station-goto=10,0,20", "hold", 4),
    ],
)
def test_someone_else_takes_the_vehicle_at_the_given_time(text, mode, status):
    stand_in, px4 = hovering()
    stand_in.inject(*faults.parse(f"{text}@10"))
    px4.until(lambda: px4.now_s >= 9.8, 10)
    assert (px4.mode, px4.status, px4.altitude) == ("hold", 4, 20)
    px4.watch(9)
    assert (px4.mode, px4.status) == (mode, status)
    assert math.dist((*px4.place, px4.altitude), (0, 0, 20)) > 2


def test_strangers_on_the_link_speak_first():
    heard = mavlink.MAVLink(None).parse_buffer(b"".join(packets(faults.GroundStation(), faults.SecondVehicle())))
    beats = [(m.get_srcSystem(), m.get_srcComponent()) for m in heard if m.get_type() == "HEARTBEAT"]
    assert beats[:5] == [(255, 190), (2, 1), (2, 100), (1, 1), (1, 100)]


def test_a_command_reaches_only_the_vehicle_that_it_names():
    stand_in, px4 = hovering()
    stand_in.inject(faults.SecondVehicle())
    px4.send(mavlink.MAVLink_command_long_message(2, 1, LAND, 0, *[NAN] * 7))
    stand_in.advance(stand_in.now_s + 1)
    assert (stand_in.truth.mode, stand_in.neighbour.px4.mode) == (Mode.HOLD, Mode.LAND)


def test_the_camera_answers_for_itself_and_a_repeated_number_takes_one_photo():
    stand_in, px4 = hovering()
    for number in (1, 1, 2):
        assert px4.command(2000, 0, 0, 1, number, component=100) == [ACCEPTED]
    assert px4.command(2500, 0, 0, component=100) == [ACCEPTED]
    assert {m.get_srcComponent() for m in px4.log if m.get_type() == "COMMAND_ACK"} == {100}
    assert (stand_in.truth.photos, stand_in.truth.recording) == (2, True)


def test_a_landing_takes_the_gimbal_away_from_its_controller():
    stand_in, px4 = hovering()
    px4.command(1001, 1, 191, -1, -1)
    assert px4.command(1000, -60, 0) == [ACCEPTED]
    stand_in.advance(stand_in.now_s + 2)
    assert stand_in.truth.gimbal_pitch_deg == -60
    px4.command(LAND)
    assert px4.command(1000, -60, 0) == [DENIED]


_COMMANDS = st.sampled_from([20, 21, 22, 34, 176, 178, 192, 246, 400, 420, 511, 512, 1000, 1001, 2000])
_NUMBERS = st.floats(width=32) | st.sampled_from([0, 1, -1, 3, 4, NAN])


@given(st.lists(st.binary(max_size=60) | st.tuples(_COMMANDS, *[_NUMBERS] * 7), max_size=12))
def test_no_packet_breaks_it(received):
    stand_in, codec = StandIn(), mavlink.MAVLink(None, 1, 191)
    stand_in.start_in_the_air(0, 0, 20)
    for packet in received:
        if isinstance(packet, tuple):
            packet = mavlink.MAVLink_command_long_message(1, 0, packet[0], 0, *packet[1:]).pack(codec)
        stand_in.receive(packet)
        stand_in.advance(stand_in.now_s + 0.5)
    assert stand_in.advance(stand_in.now_s + 5)
    assert math.isfinite(stand_in.truth.north_m + stand_in.truth.altitude_m)
