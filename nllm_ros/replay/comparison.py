"""A recorded decision beside the same one made again."""

from dataclasses import dataclass

from nllm_ros.domain.wire import Decision


@dataclass(frozen=True, slots=True)
class Comparison:
    """Either side is None where only the other run made such a decision."""

    recorded: Decision | None
    replayed: Decision | None

    @property
    def differs(self) -> bool:
        """Wording and the limits quoted in it are no difference."""
        return _outcome(self.recorded) != _outcome(self.replayed)

    def describe(self) -> str:
        either = self.recorded or self.replayed
        heading = f"{either.id} {either.text}" if either else ""
        return f"{heading}\n  recorded: {_line(self.recorded)}\n  replayed: {_line(self.replayed)}"


def _outcome(decision: Decision | None) -> tuple[str | None, ...] | None:
    return (decision.verdict, decision.layer, decision.code, decision.plan) if decision else None


def _line(decision: Decision | None) -> str:
    if decision is None:
        return "no decision"
    by = f" by {decision.layer} ({decision.code})" if decision.layer else ""
    return f"{decision.verdict}{by}: {decision.plan or '-'}  {decision.reply}"
