"""``nllm-ros doctor``: check this machine and the vehicle before a flight."""

import argparse
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timezone

from nllm_ros.cli import options
from nllm_ros.config.load import load_config
from nllm_ros.console.background.painter import check_background
from nllm_ros.doctor import computer, ground, parameters, reach, vehicle
from nllm_ros.doctor.findings import Finding, fail, ok
from nllm_ros.doctor.interview import interview_vehicle, is_in_use
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.flight.link.connection import check_url

_LONGEST_WAIT_S = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    add = parser.add_argument
    add("--vehicle", default="udpin:127.0.0.1:14540", metavar="URL", help="any pymavlink URL (default: %(default)s)")
    add("--system-id", type=int, default=0, metavar="ID", help="the vehicle's (default: the first PX4 heard)")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="how long to wait for PX4 (default: %(default)s)")
    options.add_proposer(parser)
    options.add_state_dir(parser)
    options.add_namespace(parser)


def run(arguments: argparse.Namespace) -> int:
    check_url(arguments.vehicle)
    if not 0 <= arguments.system_id <= 255:
        raise UserError("--system-id must be from 0 to 255")
    if not 0 < arguments.timeout <= _LONGEST_WAIT_S:
        raise UserError(f"--timeout must be above 0 and at most {_LONGEST_WAIT_S}")
    levels: Counter[str] = Counter()
    for finding in _examine(arguments):
        print(finding, flush=True)
        levels[finding.level] += 1
    print(f"\n{levels['FAIL']} to put right, {levels['warn']} to weigh.")
    return 1 if levels["FAIL"] else 0


def _examine(arguments: argparse.Namespace) -> Iterator[Finding]:
    yield (ros := computer.check_ros())
    if ros.level == "ok":
        yield from reach.check_stock_publisher()
    yield from reach.check_boot_service()
    yield computer.check_dictionary()
    try:
        config = options.config_from(arguments)
    except UserError as error:
        config = load_config(None)
        yield fail("configuration", str(error), "correct it and run this again; the checks below use the default")
    else:
        sizes = f"{len(config.site.places)} places, {len(config.site.no_fly)} no-fly zones"
        yield ok("configuration", f"{arguments.config or 'the shipped default'}: {sizes}")
        yield computer.check_model(config)
        yield from _examine_map(config)
    yield computer.check_state_dir(arguments.state_dir or options.default_state_dir(arguments.namespace))
    yield from _examine_vehicle(arguments.vehicle, arguments.system_id, arguments.timeout, config)


def _examine_map(config: Config) -> Iterator[Finding]:
    if config.map:
        try:
            check_background(config)
            yield ok("map", config.map.background)
        except UserError as error:
            yield fail("map", str(error), "correct it, or take `map` out; until then the console has no background")


def _examine_vehicle(url: str, system_id: int, patience_s: float, config: Config) -> Iterator[Finding]:
    names = parameters.NAMES + ((ground.DRAG_FUSION,),) * (config.limits.max_wind_mps is not None)
    interview = None if is_in_use(url) else interview_vehicle(url, system_id, names, patience_s)
    yield computer.check_clock(config, datetime.now(timezone.utc), interview.utc_ahead_s if interview else None)
    if interview is None:
        cure = "on the ground, stop the bridge or whatever else has it; or give a second link to the vehicle"
        yield fail("link", f"another program is reading {url}, so it was left alone", cure)
        return
    link = vehicle.check_link(url, system_id, interview)
    yield link
    if link.level != "FAIL":
        yield from vehicle.check_telemetry(interview, config)
        yield from parameters.check_parameters(interview.parameters, config)
        yield from ground.check_site(interview.parameters, config, hears_wind="WIND_COV" in interview.messages)
