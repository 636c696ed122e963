"""`nllm-ros doctor` against the stand-in, over real UDP and a serial port."""

import os
import re
import socket
from datetime import date, datetime, timezone

import pytest
from conformance.serving import served
from pymavlink.dialects.v20 import common as mavlink
from support.claims import free_port
from support.hills import hillside, hilly, terrain
from support.judging import box

from nllm_ros.cli.main import main
from nllm_ros.doctor.computer import check_clock
from nllm_ros.doctor.ground import check_site
from nllm_ros.doctor.interview import Interview
from nllm_ros.doctor.parameters import check_parameters
from nllm_ros.doctor.vehicle import check_link
from nllm_ros.domain.config import Config
from nllm_ros.sim import Setup, StandIn, faults
from nllm_ros.sim.parameters import DEFAULTS

FENCED = {"GF_MAX_HOR_DIST": 323, "GF_MAX_VER_DIST": 153}
TOWER = {"site": {"places": {"鉄塔": {"north_m": 50, "east_m": 0, "height_m": 40, "radius_m": 5}}}}
ZONE = {"site": {"no_fly": {"民家": {"north_m": 50, "east_m": 0, "radius_m": 5}}}}


@pytest.fixture
def doctor(tmp_path, capsys):
    """Return the exit status, and the text of each finding that is not ok, by its level and subject."""

    def run(url, *words, site="", timeout=60):
        (tmp_path / "site.yaml").write_text(f"version: 1\nproposer: phrases\nbudget: {{hours: any}}\n{site}")
        usual = [f"--config={tmp_path / 'site.yaml'}", f"--state-dir={tmp_path / 'state'}", f"--timeout={timeout}"]
        status = main(["doctor", f"--vehicle={url}", *usual, *words])
        found = re.findall(r"^(FAIL|warn)  (.{16})(.*\n +-> .+)", capsys.readouterr().out, re.MULTILINE)
        return status, {f"{level} {subject.strip()}": text for level, subject, text in found}

    return run


def vehicle(*injected, **setup):
    stand_in = StandIn(Setup(**{"parameters": FENCED, "settle_s": 0, **setup}))
    for fault in (faults.Pilot(), *injected):
        stand_in.inject(fault)
    return stand_in


@pytest.mark.parametrize("serial", [False, True])
def test_a_sound_vehicle_passes_and_nothing_is_changed(doctor, tmp_path, serial):
    stand_in = vehicle(streams="none")
    parameters = dict(stand_in.vehicle.parameters)
    with served(stand_in, serial=serial) as url:
        assert doctor(url) == (0, {})
    assert {heard.command.id for heard in stand_in.heard} == {mavlink.MAV_CMD_REQUEST_MESSAGE}
    assert stand_in.vehicle.parameters == parameters
    assert [path.name for path in tmp_path.iterdir()] == ["site.yaml"]


def test_it_reads_its_own_vehicle_through_loss_and_strangers(doctor):
    stand_in = vehicle(faults.Loss(0.3), faults.GroundStation(), faults.SecondVehicle())
    with served(stand_in) as url:
        assert doctor(url, "--system-id=1", site="limits: {min_battery_pct: 50}") == (0, {})  # the stranger has 42 %


def test_two_vehicles_and_no_system_id_is_a_warning(doctor):
    with served(vehicle(faults.SecondVehicle())) as url:
        assert "[1, 2]" in doctor(url)[1]["warn link"]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (faults.Battery(20), {"FAIL battery": "20 %"}),
        (faults.BatteryUnknown(), {"FAIL battery": "unknown", "FAIL arming": "battery"}),
        (faults.SensorFailure(), {"FAIL arming": "compass"}),
        (
            faults.GpsLoss(),
            {"FAIL GPS": "open sky", "FAIL home": "no home", "FAIL arming": "position", "warn clock": "no GPS time"},
        ),
    ],
)
def test_a_fault_of_the_vehicle_is_named(doctor, fault, expected):
    with served(vehicle(fault)) as url:
        status, found = doctor(url, timeout=6)
    assert (status, found.keys()) == (1, expected.keys())
    assert all(words in found[subject] for subject, words in expected.items()), found


def test_v1_18_passes_with_its_own_parameters(doctor):
    with served(vehicle(firmware="1.18", parameters={**FENCED, "COM_LOW_BAT_ACT": 5})) as url:
        assert doctor(url) == (0, {})


def test_a_link_that_needs_signing_is_not_blamed_on_a_wire(doctor):
    with served(vehicle(firmware="1.18", signing=True)) as url:
        status, found = doctor(url, timeout=3)
    assert (status, "signing" in found["FAIL link"], "TX" in "".join(found.values())) == (1, True, False)


def test_a_rally_point_and_a_clock_that_is_behind_are_mentioned(doctor):
    with served(vehicle(faults.RallyPoint(50, 0), faults.GpsAhead(9))) as url:
        status, found = doctor(url)
    assert (status, "PX4 has 1" in found["warn rally points"], "behind" in found["warn GPS time"]) == (0, True, True)


def test_no_transmitter_is_a_warning_and_warnings_alone_succeed(doctor):
    with served(StandIn(Setup(settle_s=0))) as url:
        status, found = doctor(url)
    assert (status, list(found)) == (0, ["warn transmitter", "warn geofence"])


def test_another_sites_configuration_fails(doctor):
    with served(vehicle()) as url:
        assert "from site.home" in doctor(url, site="site: {home: {lat: 35.6, lon: 134.2}}")[1]["FAIL home"]


def test_a_link_that_only_comes_down_fails_every_parameter(doctor):
    with served(vehicle(faults.LinkLoss(way="up"))) as url:
        status, found = doctor(url, timeout=3)
    assert (status, "TX" in found["FAIL low battery"], "TX" in found["FAIL geofence"]) == (1, True, True)


def test_no_vehicle_fails_with_the_cause(doctor, tmp_path):
    assert "nothing is heard" in doctor(f"udpin:127.0.0.1:{free_port()}", timeout=0.2)[1]["FAIL link"]
    assert "No such file" in doctor(f"{tmp_path}/ttyUSB0,57600", timeout=3)[1]["FAIL link"]


@pytest.mark.parametrize(
    ("interview", "cure"),
    [
        (Interview(autopilots={1: mavlink.MAV_AUTOPILOT_ARDUPILOTMEGA}), "PX4 vehicle"),
        (Interview(autopilots={2: mavlink.MAV_AUTOPILOT_PX4}), "--system-id 2"),
        (Interview(bytes_heard=900), "baud rate"),
    ],
)
def test_the_wrong_thing_on_the_link_gets_its_own_cure(interview, cure):
    finding = check_link("/dev/ttyUSB0,57600", 1, interview)
    assert (finding.level, cure in finding.cure) == ("FAIL", True)


def test_a_link_that_another_program_reads_is_left_alone(doctor):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as bridge:
        bridge.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bridge.bind(("127.0.0.1", 0))
        assert "left alone" in doctor(f"udpin:127.0.0.1:{bridge.getsockname()[1]}")[1]["FAIL link"]
    with served(vehicle(), serial=True) as url:
        held = os.open(url.partition(",")[0], os.O_RDWR | os.O_NOCTTY)
        assert "left alone" in doctor(url)[1]["FAIL link"]
        os.close(held)


def test_a_fault_of_this_machine_does_not_hide_the_vehicles(doctor, tmp_path):
    (tmp_path / "state").write_text("a file")
    with served(vehicle(faults.Battery(20))) as url:
        _, found = doctor(url, site="limts: {}")
    assert "limts" in found["FAIL configuration"]
    assert {"FAIL state folder", "FAIL battery"} <= found.keys()


def test_a_broken_model_fails_and_a_latch_is_mentioned(doctor, tmp_path):
    (tmp_path / "cut.gguf").write_bytes(b"GGUF\3\0\0\0")
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / "latch.json").touch()
    _, found = doctor(f"udpin:127.0.0.1:{free_port()}", "--proposer=model", f"--model={tmp_path}/cut.gguf", timeout=0.1)
    assert "cut.gguf" in found["FAIL model"]
    assert "resume" in found["warn state folder"]


@pytest.mark.parametrize("word", ["--vehicle=COM3", "--timeout=nan", "--timeout=0", "--system-id=256"])
def test_a_bad_option_gets_one_line(word, capsys):
    assert main(["doctor", word]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_an_unset_clock_fails_and_a_lapsed_permit_warns():
    permit = {"number": "P-1", "valid_from": date(2026, 1, 1), "valid_until": date(2026, 3, 31), "relaxes": {}}
    config = Config.model_validate({"version": 1, "permits": [permit]})
    days = [(1970, 1, 1), (2026, 3, 31), (2026, 4, 1)]
    findings = [check_clock(config, datetime(*day, tzinfo=timezone.utc)) for day in days]
    assert [finding.level for finding in findings] == ["FAIL", "warn", "warn"]
    assert "no GPS time confirms" in findings[1].found
    assert "P-1" in findings[2].found


@pytest.mark.parametrize("year", [1970, 2026, 2040])
@pytest.mark.parametrize(("gps_month", "level"), [(3, "ok"), (4, "warn")])
def test_gps_time_decides_whatever_this_computers_clock_reads(year, gps_month, level):
    permit = {"number": "P-1", "valid_from": date(2026, 1, 1), "valid_until": date(2026, 3, 31), "relaxes": {}}
    config = Config.model_validate({"version": 1, "permits": [permit]})
    wall, gps = datetime(year, 2, 1, tzinfo=timezone.utc), datetime(2026, gps_month, 9, tzinfo=timezone.utc)
    finding = check_clock(config, wall, (gps - wall).total_seconds())
    assert (finding.level, f"2026-0{gps_month}-09" in finding.found) == (level, True)


@pytest.mark.parametrize(
    ("px4", "policy", "level", "cure"),
    [
        ({"COM_LOW_BAT_ACT": 0}, {}, "FAIL", "COM_LOW_BAT_ACT to 3"),
        ({"BAT_CRIT_THR": 0.25}, {}, "warn", "min_battery_pct above 25"),
        ({"GF_MAX_VER_DIST": 150}, {}, "FAIL", "GF_MAX_VER_DIST to 153"),
        ({"GF_MAX_HOR_DIST": 322}, {}, "FAIL", "GF_MAX_HOR_DIST to 323"),
        ({"GF_MAX_VER_DIST": 150, "GF_ACTION": 4}, {}, "FAIL", "GF_ACTION to 2"),
        ({"GF_ACTION": 4}, {}, "warn", "parachute"),
        ({"GF_ACTION": 1}, {}, "warn", "GF_ACTION to 2"),
        ({"GF_ACTION": 0, "GF_MAX_HOR_DIST": 50}, {}, "warn", "GF_MAX_HOR_DIST to 323"),
        ({"GF_MAX_VER_DIST": 0}, {"site": {"lowest_ground_below_home_m": 20}}, "warn", "GF_MAX_VER_DIST to 133"),
        ({}, {"limits": {"max_altitude_m": 33}}, "FAIL", "RTL_RETURN_ALT below 30"),
        ({}, TOWER, "warn", "RTL_RETURN_ALT to 45"),
        ({}, {"site": {"places": {"棟": {"outline": box(9, 9, 20, 20), "height_m": 28}}}}, "warn", "ALT to 33"),
        ({}, ZONE, "warn", "hold or land"),
        ({"RTL_TYPE": 2}, {}, "warn", "RTL_TYPE to 0"),
        ({"COM_RC_IN_MODE": 4}, {}, "FAIL", "COM_RC_IN_MODE to 0"),
        ({"COM_RC_OVERRIDE": 2}, {}, "warn", "COM_RC_OVERRIDE"),
        ({"NAV_RCL_ACT": 6}, {}, "FAIL", "NAV_RCL_ACT to 2"),
        ({"NAV_RCL_ACT": 7}, {}, "warn", "NAV_RCL_ACT to 2"),
        ({"MPC_XY_CRUISE": 11}, {}, "warn", "MPC_XY_CRUISE to 10"),
        ({"COM_RCL_EXCEPT": 6}, {}, "warn", "COM_RCL_EXCEPT"),
        ({"NAV_DLL_ACT": 2}, {}, "warn", "QGroundControl"),
        ({"NAV_DLL_ACT": 5}, {}, "FAIL", "NAV_DLL_ACT to 0"),
        ({"MPC_ACC_HOR": 2}, {}, "warn", "set it to 3"),
        ({"MPC_XY_VEL_MAX": 8}, {}, "warn", "max_speed_mps to 8"),
    ],
)
def test_each_parameter_is_held_against_the_policy(px4, policy, level, cure):
    values = {**DEFAULTS, **FENCED, **px4}
    findings = check_parameters(values, Config.model_validate({"version": 1, **policy}))
    (finding,) = (finding for finding in findings if finding.level != "ok")
    assert (finding.level, cure in finding.cure) == (level, True), finding


@pytest.mark.parametrize(
    ("return_m", "range_m", "places", "words"),
    [
        (30, 55, {}, "RTL_RETURN_ALT to 43"),
        (43, 55, {"塔": {"north_m": 0, "east_m": 40, "height_m": 20, "radius_m": 5}}, "RTL_RETURN_ALT to 53"),
        (30, 300, {}, "no one height"),
        (143, 55, {}, "153 m above the lowest ground"),
    ],
)
def test_px4s_return_is_held_against_the_terrain(return_m, range_m, places, words):
    config = hilly(limits={"max_range_m": range_m}, site={"places": places})
    findings = check_parameters({**DEFAULTS, "RTL_RETURN_ALT": return_m}, config)
    assert words in str(next(finding for finding in findings if finding.subject == "return"))


def test_terrain_that_refuses_motion_fails():
    levels = [
        [finding.level for finding in check_site({}, hilly(ground), hears_wind=False)]
        for ground in (terrain(), terrain(hillside, source_cell_m=90))
    ]
    assert levels == [["ok"], ["FAIL"]]


@pytest.mark.parametrize("drag_fusion", [0, 1])
def test_a_wind_limit_with_no_estimate_to_go_by_is_noted(doctor, drag_fusion):
    with served(vehicle(parameters={**FENCED, "EKF2_DRAG_CTRL": drag_fusion})) as url:
        _, found = doctor(url, site="limits: {max_wind_mps: 8}")
    assert list(found) == ["warn wind"] * (not drag_fusion)
