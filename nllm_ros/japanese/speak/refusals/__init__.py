"""The Japanese for every refusal. It needs no dictionary, so the bridge can use it.

In a wording, ``<…>`` is a passage that offers the sentences quoted in it. The rest must read well without it.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.codes.jobs import JobCode
from nllm_ros.domain.refusal import Code, Refusal
from nllm_ros.domain.render import plain_number
from nllm_ros.japanese.speak import names
from nllm_ros.japanese.speak.refusals import camera, chain, flight, ground, jobs, language, teaching

Vet: TypeAlias = Callable[[str], str | None]
"""Gives an offered sentence as it should stand, or None to leave it out."""

_WORDING = {
    code: wording
    for area in (chain, flight, language, jobs, camera, teaching, ground)
    for code, wording in area.WORDING.items()
}
_LONGEST_NAME = 100
_NAMED: dict[Code, Callable[[str], str]] = {
    ChainCode.BAD_VALUE: names.argument,
    ChainCode.REPEATED_ARGUMENT: names.argument,
    ChainCode.WRONG_ARGUMENTS: names.action,
    ChainCode.NOT_IN_DOMAIN: names.action,
    ChainCode.ALREADY_THERE: lambda place: place or "ホーム",
    ChainCode.HIGH: lambda datum: "対地" if datum else "",
    ChainCode.NO_ROUTE: lambda place: place or "目的地",
    JobCode.NOWHERE_TO_WORK: names.obstruction,
    JobCode.NOTHING_TO_CONTINUE: lambda job: names.KINDS.get(job, f"{job}の作業" if job else "作業"),
    FlightCode.ARRIVED: lambda place: f"{place}に到着しました" if place else "完了しました",
}
_QUOTATIONS = re.compile("「(.*)」")
_BETWEEN = re.compile("」か?「")


def word(refusal: Refusal, vet: Vet = str) -> str:
    value, limit = refusal.value or 0, refusal.limit or 0
    digits = 2 if round(value, 1) == round(limit, 1) else 1
    name = refusal.name if len(refusal.name) <= _LONGEST_NAME else refusal.name[:_LONGEST_NAME] + "…"
    fields = {
        "value": figure(value, digits),
        "limit": figure(limit, digits),
        "name": _NAMED.get(refusal.code, str)(name),
        **(ground.fields(refusal) if refusal.code in ground.WORDING else {}),
    }
    passages = (passage.format(**fields) for passage in re.split("[<>]", _WORDING[refusal.code]))
    return "".join(_offering(passage, vet) if index % 2 else passage for index, passage in enumerate(passages))


def figure(value: float, digits: int = 1) -> str:
    return plain_number(round(value, digits))


def _offering(passage: str, vet: Vet) -> str:
    before, quotations, after = _QUOTATIONS.split(passage)
    kept = list(filter(None, map(vet, _BETWEEN.split(quotations))))
    between = "」か「" if "」か「" in quotations else "」「"
    return f"{before}「{between.join(kept)}」{after}" if kept else ""
