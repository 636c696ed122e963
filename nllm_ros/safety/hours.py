"""The calendar: flying hours, daylight and permits. None of it is believed on a clock that was never set."""

from datetime import date, datetime, timedelta, timezone
from functools import lru_cache

from astral import Observer, sun

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.config import Config, Permit
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Anchor
from nllm_ros.safety.situation import Situation

EARLIEST = datetime(2026, 1, 1, tzinfo=timezone.utc)
"""Before this software existed. A companion computer boots in 1970, or at its image's build date."""

_STANDARD_MERIDIAN = Anchor(lat=35, lon=135)  # only `check` can be without an anchor


def trusted(wall: datetime) -> bool:
    return wall >= EARLIEST


def local_time(config: Config, wall: datetime) -> datetime:
    return wall.astimezone(timezone(timedelta(hours=config.budget.utc_offset_h)))


def permits_in_force(config: Config, wall: datetime) -> list[Permit]:
    if not (config.permits and trusted(wall)):
        return []
    return [p for p in config.permits if p.valid_from <= local_time(config, wall).date() <= p.valid_until]


def check_hours(situation: Situation, duration_s: float) -> Refusal | None:
    """The whole of the next ``duration_s`` must lie in permitted hours."""
    config, hours = situation.config, situation.config.budget.hours
    if hours == "any":
        return None
    if not trusted(situation.wall):
        return Refusal(ChainCode.CLOCK_NOT_SET)
    now = local_time(config, situation.wall)
    if hours != "daylight" and not _in_range(hours, now, duration_s):
        return Refusal(ChainCode.OUTSIDE_HOURS, name=hours)
    if any(permit.relaxes.night for permit in permits_in_force(config, now)):
        return None
    anchor = situation.site.anchor or _STANDARD_MERIDIAN
    solar_day = (now.astimezone(timezone.utc) + timedelta(hours=anchor.lon / 15)).date()
    sunrise, sunset = (local_time(config, t) for t in _daylight(anchor.lat, anchor.lon, solar_day))
    if sunrise <= now and duration_s <= (sunset - now).total_seconds():
        return None
    return Refusal(ChainCode.NIGHT, name=f"{sunrise:%H:%M}〜{sunset:%H:%M}")


def _in_range(hours: str, now: datetime, duration_s: float) -> bool:
    opens, closes = (int(h) * 3600 + int(m) * 60 for h, m in (time.split(":") for time in hours.split("-")))
    open_for_s = closes - opens if closes >= opens else closes - opens + 86400
    since_opening_s = (now.hour * 3600 + now.minute * 60 + now.second - opens) % 86400
    return since_opening_s + duration_s <= open_for_s


@lru_cache(maxsize=4)
def _daylight(lat: float, lon: float, solar_day: date) -> tuple[datetime, datetime]:
    observer, zone = Observer(lat, lon), timezone(timedelta(hours=lon / 15))
    try:
        return sun.daylight(observer, solar_day, zone)
    except ValueError:  # the sun neither rises nor sets
        noon = sun.noon(observer, solar_day, zone)
        half_day = timedelta(hours=12 if sun.elevation(observer, noon) > 0 else 0)
        return noon - half_day, noon + half_day
