"""`nllm-ros sim`: the stand-in PX4 alone, on UDP."""

import argparse
import contextlib
import math
import queue
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from nllm_ros.domain.errors import UserError
from nllm_ros.sim import Origin, Setup, StandIn, Truth, faults
from nllm_ros.sim.settings import DEFAULT_HOME, Firmware
from nllm_ros.sim.streams import RATES_HZ
from nllm_ros.sim.udp import Port, serve

DEFAULT_LINK = "udpout:127.0.0.1:14540"
_FASTEST = 100.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    home = f"{DEFAULT_HOME.lat_deg},{DEFAULT_HOME.lon_deg},{DEFAULT_HOME.amsl_m:g}"
    add = parser.add_argument
    add(
        "--connect",
        action="append",
        metavar="URL",
        help=f"udpout:HOST:PORT or udpin:HOST:PORT; repeat for more ends (default {DEFAULT_LINK})",
    )
    add("--config", type=Path, metavar="FILE", help="a site, whose terrain it flies over and whose home it stands at")
    add("--home", metavar="LAT,LON,AMSL", help=f"where it stands (default: the site's home, or {home})")
    add("--speedup", type=float, default=1.0, metavar="N", help="simulated seconds a second")
    add("--system-id", type=int, default=1, metavar="ID", help="its MAVLink system id")
    add("--no-camera", action="store_true", help="leave the camera out")
    add("--no-gimbal", action="store_true", help="leave the gimbal out")
    add("--firmware", choices=get_args(Firmware), default="1.16", help="whose parameters and acks it has")
    add("--signing", action="store_true", help="obey only signed messages, as v1.18 can")
    add("--param", action="append", default=[], metavar="NAME=VALUE", help="set a PX4 parameter")
    add("--streams", choices=list(RATES_HZ), default="lean", help="telemetry rates at boot")
    add("--fault", action="append", default=[], metavar="FAULT[@SECONDS]", help="inject a fault")
    add("--stdin", action="store_true", help="also inject each fault typed on standard input")
    add("--seed", type=int, default=0, help="decides which packets are lost")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "faults (@SECONDS is simulated time since start):\n" + "\n".join(
        f"  {faults.usage(name)}\n      {kind.__doc__}" for name, kind in faults.KINDS.items()
    )


def run(arguments: argparse.Namespace) -> int:
    urls = arguments.connect or [DEFAULT_LINK]
    with contextlib.ExitStack() as stack:
        try:
            stand_in = StandIn(_setup(arguments))
            for text in arguments.fault:
                stand_in.inject(*faults.parse(text))
            ports = [stack.enter_context(contextlib.closing(Port(url))) for url in urls]
        except ValueError as error:
            raise UserError(str(error)) from error

        typed: queue.SimpleQueue[str] = queue.SimpleQueue()
        if arguments.stdin:
            threading.Thread(target=_read_lines, args=(typed,), daemon=True).start()
        signals: list[int] = []
        collisions: list[Truth] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: signals.append(received))

        def keep_going() -> bool:
            while not typed.empty():
                _inject(stand_in, typed.get())
            if stand_in.vehicle.body.collided and not collisions:
                collisions.append(truth := stand_in.truth)
                where = f"{truth.north_m:.1f} m north and {truth.east_m:.1f} m east of where it started"
                print(f"{stand_in.now_s:.1f} s: collision with the terrain, {where}", flush=True)
            return not signals

        print(f"stand-in PX4 {arguments.system_id} on {', '.join(urls)}", flush=True)
        serve(stand_in, ports, arguments.speedup, keep_going)
    return 0


def _setup(arguments: argparse.Namespace) -> Setup:
    if not 0 < arguments.speedup <= _FASTEST:
        raise ValueError(f"--speedup must be above 0 and at most {_FASTEST:g}")
    home, ground = _site(arguments.config) if arguments.config else (DEFAULT_HOME, None)
    if arguments.home:
        try:
            lat_deg, lon_deg, amsl_m = map(float, arguments.home.split(","))
        except ValueError:
            raise ValueError(f"cannot read --home {arguments.home!r}; write LAT,LON,AMSL") from None
        home = Origin(lat_deg, lon_deg, amsl_m)
    # Peers send by the real clock, so these time-outs stretch with the speed, as PX4 SITL's do.
    parameters: dict[str, float] = {}
    if arguments.speedup > 1:
        parameters = {
            "COM_DL_LOSS_T": round(10 * arguments.speedup),
            "COM_RC_LOSS_T": arguments.speedup,
        }
    for text in arguments.param:
        name, _, value = text.partition("=")
        try:
            parameters[name.upper()] = float(value)
        except ValueError:
            raise ValueError(f"cannot read --param {text!r}; write NAME=NUMBER") from None
    return Setup(
        home=home,
        ground=ground,
        system_id=arguments.system_id,
        camera=not arguments.no_camera,
        gimbal=not arguments.no_gimbal,
        parameters=parameters,
        streams=arguments.streams,
        seed=arguments.seed,
        firmware=arguments.firmware,
        signing=arguments.signing,
    )


def _site(path: Path) -> tuple[Origin, Callable[[float, float], float] | None]:
    """The imports are here since a stand-in with no site needs none of them."""
    from nllm_ros.config.load import load_config
    from nllm_ros.domain.geodesy import to_local

    site = load_config(path).site
    if (home := site.home) is None:
        return DEFAULT_HOME, None
    if site.terrain is None:
        return Origin(home.lat, home.lon, DEFAULT_HOME.amsl_m if home.amsl_m is None else home.amsl_m), None
    terrain = site.terrain.ground

    def ground(lat_deg: float, lon_deg: float) -> float:
        return terrain.elevation_m(*to_local(terrain.origin, lat_deg, lon_deg))

    if math.isnan(amsl_m := ground(home.lat, home.lon)):
        raise ValueError("the terrain has no height at site.home")
    return Origin(home.lat, home.lon, amsl_m if home.amsl_m is None else home.amsl_m), ground


def _read_lines(typed: "queue.SimpleQueue[str]") -> None:
    # Unbuffered, since a daemon thread that holds sys.stdin's lock aborts the interpreter's exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            if text := line.decode(errors="replace").strip():
                typed.put(text)


def _inject(stand_in: StandIn, text: str) -> None:
    try:
        stand_in.inject(*faults.parse(text))
    except ValueError as error:
        print(error, file=sys.stderr, flush=True)
    else:
        print(f"{stand_in.now_s:.1f} s: {text}", flush=True)
