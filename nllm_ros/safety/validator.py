"""The validator layer: known actions, arguments, types, values and places, all from the table."""

from typing import Any

from typing_extensions import assert_never

from nllm_ros.domain import actions as a
from nllm_ros.domain import table
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.config.site import SiteConfig
from nllm_ros.domain.names import name_key
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Err, Ok, Result
from nllm_ros.safety.schema import Call, Value, parse

SMALLEST = 0.01  # of any amount that must be positive
_CAMERA_NEEDS = {"gimbal": {"pitch"}, "interval_start": {"interval"}}
_FULL_SCALE = {"battery": 100, "heading": 360}


def read_plan(text: str, site: SiteConfig) -> Result[a.Plan, Refusal]:
    """Both layers, for a plan that was written down. The chain runs them apart, to name the one that refuses."""
    calls = parse(text)
    return validate(calls.value, site) if isinstance(calls, Ok) else calls


def validate(calls: tuple[Call, ...], site: SiteConfig) -> Result[a.Plan, Refusal]:
    plan = []
    for call in calls:
        action = _action(call, site)
        if isinstance(action, Err):
            return action
        plan.append(action.value)
    return Ok(tuple(plan))


def _action(call: Call, site: SiteConfig) -> Result[a.Action, Refusal]:
    spec = table.BY_NAME.get(call.name)
    if spec is None:
        return Err(Refusal(ChainCode.UNKNOWN_ACTION, name=call.name))
    values: dict[str, Any] = {}
    for keyword, value in call.arguments.items():
        if keyword not in spec.arguments:
            return Err(Refusal(ChainCode.UNKNOWN_ARGUMENT, name=keyword))
        checked = _checked(keyword, value, spec.arguments[keyword], site)
        if isinstance(checked, Err):
            return checked
        values[keyword] = checked.value
    fits = any(set(form.required) <= values.keys() <= {*form.required, *form.optional} for form in spec.forms)
    if not fits or any(len(rivals & values.keys()) > 1 for rivals in table.RIVALS):
        return Err(Refusal(ChainCode.WRONG_ARGUMENTS, name=spec.name))
    values.pop("unit", None)  # it has one value
    action = spec.type(**values)
    if isinstance(action, a.Camera) and values.keys() - {"action"} != _CAMERA_NEEDS.get(action.action, set()):
        return Err(Refusal(ChainCode.WRONG_ARGUMENTS, name=spec.name))
    if isinstance(action, a.If) and action.threshold > _FULL_SCALE.get(action.sensor, table.LARGEST):
        return Err(Refusal(ChainCode.BAD_VALUE, name="condition"))
    return Ok(action)


def _checked(keyword: str, value: Value, kind: table.Kind, site: SiteConfig) -> Result[Value, Refusal]:
    match kind:
        case table.Number():
            low = kind.low if kind.low_included else kind.low + SMALLEST
            good = isinstance(value, float) and low <= value <= kind.high
        case table.Choice():
            good = value in kind.values
        case table.Condition():
            good = isinstance(value, str) and a.CONDITION.fullmatch(value) is not None
        case table.FreeText():
            good = isinstance(value, str)
        case table.Quoted():
            good = (
                isinstance(value, str) and len(value) <= kind.longest and bool(name_key(value)) and value.isprintable()
            )
        case table.PlaceName() | table.PlaceList() | table.RouteName() | table.AreaName() | table.JobName():
            return _named(keyword, value, kind, site)
        case _:  # pragma: no cover
            assert_never(kind)
    return Ok(value) if good else Err(Refusal(ChainCode.BAD_VALUE, name=keyword))


def _named(keyword: str, value: Value, kind: table.Kind, site: SiteConfig) -> Result[Value, Refusal]:
    match kind, value:
        case table.RouteName(), str(spelling):
            route = site.route_named(spelling)
            return Ok(route) if route else Err(Refusal(ChainCode.UNKNOWN_ROUTE, name=spelling))
        case table.AreaName(), str(spelling):
            area = site.area_named(spelling)
            return Ok(area) if area else Err(Refusal(JobCode.UNKNOWN_AREA, name=spelling))
        case table.JobName(), str(spelling):
            job = site.job_named(spelling)
            return Ok(job) if job else Err(Refusal(JobCode.UNKNOWN_JOB, name=spelling))
        case table.PlaceName(), str(spelling):
            place = site.place_named(spelling)
            return Ok(place) if place else Err(Refusal(ChainCode.UNKNOWN_PLACE, name=spelling))
        case table.PlaceList(), tuple(spellings) if 0 < len(spellings) <= table.MOST_WAYPOINTS:
            if unknown := [spelling for spelling in spellings if site.place_named(spelling) is None]:
                return Err(Refusal(ChainCode.UNKNOWN_PLACE, name=unknown[0]))
            return Ok(tuple(str(site.place_named(spelling)) for spelling in spellings))
        case _:
            return Err(Refusal(ChainCode.BAD_VALUE, name=keyword))
