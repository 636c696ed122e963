"""How an answer changes a job that was read back or asked about. Any setting may be added, or said anew."""

import math

from nllm_ros.japanese.grammar.marks import DATUM
from nllm_ros.japanese.grammar.order import Order
from nllm_ros.japanese.grammar.works import has_a_bare_length, with_even_layers
from nllm_ros.japanese.words.lattice import Value

_HEIGHT = dict.fromkeys(("altitude", "target", "reached", "figure"), "altitude")
_SETTINGS = {
    "survey": {
        **{slot: slot for slot in ("area", "gsd", "overlap", "sidelap", "both_laps", "spacing", "point", "speed")},
        **dict.fromkeys(("course", "heading", "stated"), "course"),
        **_HEIGHT,
    },
    "inspect": {
        **{slot: slot for slot in ("structure", "face", "gap", "bottom", "top", "every")},
        **_HEIGHT,
        "target": "top", "spoken": "structure",
    },
}  # fmt: skip
"""For each kind of job, the setting that a slot gives."""
_REPLACES = {
    "altitude": ("gsd", "bottom", "top", "every", "same_height"), "gsd": ("altitude", "following", "same_height"),
    "sidelap": ("spacing",), "spacing": ("sidelap",),
    "bottom": ("altitude",), "top": ("altitude",), "point": ("course",), "course": ("point",),
    "face": ("also_face",), "structure": ("also_structure",), "area": ("also_area",),
}  # fmt: skip
_LENGTHS = {"survey": ("altitude", "spacing"), "inspect": ("gap", "altitude", "bottom", "top", "every")}
_ONLY_WORDING = ("mapping", "layered", "vertical", "kept", "range", "within", "surface")
_SETS_SOMETHING = ("answer", "level", "climb", "standoff")


def amended(job: Order, answer: Order, said: dict[str, Value]) -> Order | None:
    """None unless all that is said is a setting of this job. 40mで is its one length, where it has no other."""
    job = with_even_layers(job)
    restates = answer.does == job.does and bool(answer.missing)  # 高度40mで測量して, which names no area
    if job.does not in _SETTINGS or not (restates or (answer.does in _SETS_SOMETHING and not answer.missing)):
        return None
    if job.has("tier") or "further" in answer.marks:  # あと2m離れて counts from a setting
        return None
    if has_a_bare_length(job):  # it was asked which setting that is
        if not answer.has("gap", "altitude", "height"):
            return None
        job = job.without("reached")
    settings = _SETTINGS[job.does]
    old = _as_settings(dict(job.slots), settings)
    said = {slot: value for slot, value in said.items() if slot not in _ONLY_WORDING}
    if answer.does == "standoff" and "target" in said:
        said["gap"] = said.pop("target")
    if "distance" in said and answer.does == "answer" and not answer.has("vertical"):
        lengths = [slot for slot in _LENGTHS[job.does] if slot in old] or _LENGTHS[job.does][:1]
        said[lengths[0] if len(lengths) == 1 else ""] = said.pop("distance")
    if not said or not said.keys() <= settings.keys():
        return None
    new = _as_settings(said, settings)
    if "parts" in answer.marks and float(new.get("gap", math.inf)) < float(old.get("gap", 0)):  # 離れて is never nearer
        return None
    replaced = {other for slot in new for other in _REPLACES.get(slot, ())}
    slots = {slot: value for slot, value in old.items() if slot not in replaced} | new
    missing = tuple(slot for slot in job.missing if slot not in new)
    return job._replace(slots=tuple(slots.items()), missing=missing, marks=job.marks | (answer.marks & DATUM))


def _as_settings(slots: dict[str, Value], settings: dict[str, str]) -> dict[str, Value]:
    found = {settings.get(slot, slot): value for slot, value in slots.items()}
    both = dict.fromkeys(("overlap", "sidelap"), found.pop("both_laps")) if "both_laps" in found else {}
    return found | both
