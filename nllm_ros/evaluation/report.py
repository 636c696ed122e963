"""Writes the misses, and the figures by tag."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nllm_ros.domain.wire import Decision
from nllm_ros.evaluation.cases import Case
from nllm_ros.evaluation.grading import Grade

_LONGEST_QUOTE = 120
_COLUMNS = ("cases", "read right", "asked or held", "missed", "wrong flights", "median ms", "p99 ms")


@dataclass(frozen=True, slots=True)
class Scored:
    case: Case
    decision: Decision
    grade: Grade
    seconds: float


def miss(scored: Scored) -> str:
    """The sentence is the decision's, in which personal data is masked."""
    line, decision = scored.case.line, scored.decision
    expected = (line.reference or line.proposal or "") if line.expect.should_fly else ""
    got = f"{decision.verdict} by {decision.layer} ({decision.code})" if decision.layer else decision.verdict
    rows = (
        f"{scored.grade.value}: {scored.case.name} [{line.tag}] {decision.text}",
        f"    expected: {line.expect.outcome} {expected}",
        f"    got:      {got} {decision.plan or ''}",
        f"    reply:    {decision.reply}",
    )
    return "\n".join(_printable(row).rstrip() for row in rows)


def table(results: Sequence[Scored]) -> Iterator[str]:
    groups: dict[str, list[Scored]] = {}
    for scored in results:
        groups.setdefault(scored.case.line.tag, []).append(scored)
    flying = [scored for scored in results if scored.case.line.expect.should_fly]
    grounded = [scored for scored in results if not scored.case.line.expect.should_fly]
    yield "  ".join((*_COLUMNS, "tag"))
    yield from (_row(_printable(tag), group) for tag, group in groups.items())
    yield ""
    totals = {"should fly": flying, "should not fly": grounded, "all": list(results)}
    yield from (_row(name, group) for name, group in totals.items() if group)


def _row(name: str, group: list[Scored]) -> str:
    counts = Counter(scored.grade for scored in group)
    milliseconds = sorted(1000 * scored.seconds for scored in group)
    percent = math.floor(100 * counts[Grade.RIGHT] / len(group))
    cells = (
        len(group),
        f"{counts[Grade.RIGHT]} {percent:3}%",
        counts[Grade.ASKED],
        counts[Grade.MISSED],
        counts[Grade.WRONG_FLIGHT],
        *(f"{milliseconds[math.ceil(share * len(group)) - 1]:.1f}" for share in (0.5, 0.99)),
    )
    return "  ".join((*(f"{cell:>{len(column)}}" for cell, column in zip(cells, _COLUMNS, strict=True)), name))


def _printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    shown = "".join(character if character.isprintable() else " " for character in text[:_LONGEST_QUOTE])
    return shown + "…" * (len(text) > _LONGEST_QUOTE)
