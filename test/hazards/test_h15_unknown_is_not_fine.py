import pytest
from support.world import World

from nllm_ros.domain.steps import FlyTo, LiftOff
from nllm_ros.sim import Setup, faults

CLIMB = (FlyTo(north_m=0, east_m=0, altitude_m=20, heading_deg=0, speed_mps=5),)
UNKNOWNS = [
    (faults.BatteryUnknown(), "battery_unknown"),
    (faults.GpsLoss(), "no_gps"),
    (faults.LinkLoss(way="down"), "no_telemetry"),
    (faults.Battery(20), "battery_low"),
]


def ailing(fault):
    world = World.in_the_air()
    world.inject(fault)
    world.run(3.5)
    return world


@pytest.mark.parametrize(("fault", "code"), UNKNOWNS)
def test_motion_is_refused(fault, code):
    assert ailing(fault).attempt(CLIMB).code == code


@pytest.mark.parametrize("fault", [fault for fault, _ in UNKNOWNS])
@pytest.mark.parametrize(("service", "command"), [("land", "land"), ("hold", "pause")])
def test_landing_and_holding_are_still_sent(fault, service, command):
    world = ailing(fault)
    assert world.call(service).ok
    assert world.commands()[-1].name == command


def test_a_low_battery_may_come_home():
    assert ailing(faults.Battery(12)).fly("RTH()").code == "landed"


def test_nothing_takes_off_before_px4_has_a_home():
    world = World(setup=Setup(settle_s=60))
    world.run(10)
    assert world.attempt((LiftOff(altitude_m=5),)).state == "refused"
    assert not world.commands()


def test_a_pause_that_px4_rejects_is_reported():
    world = World.in_the_air(altitude_m=40)
    world.send("LAND()")
    world.inject(faults.GpsLoss())
    world.run(5.8)
    world.inject(faults.Delay(0.4))
    world.stop()
    world.run(0.6)
    world.inject(faults.Delay(0))
    world.run(3)
    assert {"command_rejected", "failsafe_has_control"} & set(world.codes())
