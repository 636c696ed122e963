"""How fast the battery is going down in this flight. PX4 gives whole percents, so it times the steps between them."""

from dataclasses import dataclass

_SAG_S = 10.0  # after lift-off the level drops with the load, which is not drain
_SHORTEST_S = 50.0
_LONGEST_S = 180.0
_FEWEST_STEPS = 3
_JUMP_PCT = 3.0  # a change of more than this, and of more than any drain explains, is PX4 changing its mind
_FASTEST_PCT_PER_S = 2.0


@dataclass(frozen=True, slots=True)
class Drain:
    """Times are on the vehicle's clock."""

    began_s: float
    heard_s: float
    lowest_pct: float
    spent_pct: float = 0
    steps: tuple[tuple[float, float], ...] = ()  # when each recent step down was seen, and all that was spent by then

    @property
    def pct_per_s(self) -> float | None:
        """None until there is enough to go by. A level that stops falling bounds the drain, however fast it once was."""
        if len(self.steps) < _FEWEST_STEPS or self.heard_s - self.steps[0][0] < _SHORTEST_S:
            return None
        (first_s, first_pct), (last_s, last_pct) = self.steps[0], self.steps[-1]
        return min((last_pct - first_pct) / max(1, last_s - first_s), 2 / max(1, self.heard_s - last_s))


def hear(drain: Drain | None, battery_pct: float | None, now_s: float, *, airborne: bool) -> Drain | None:
    """A landing ends the measurement, so a new battery starts a new one."""
    if not airborne:
        return None
    if battery_pct is None:
        return drain
    if drain is None:
        return Drain(now_s, now_s, battery_pct)
    fall_pct, steps = drain.lowest_pct - battery_pct, drain.steps
    has_jumped = not -_JUMP_PCT <= fall_pct <= _JUMP_PCT + _FASTEST_PCT_PER_S * (now_s - drain.heard_s)
    if has_jumped or now_s - drain.began_s < _SAG_S:
        return Drain(drain.began_s, now_s, battery_pct, drain.spent_pct, steps)
    if fall_pct <= 0:
        return Drain(drain.began_s, now_s, drain.lowest_pct, drain.spent_pct, steps)
    spent_pct = drain.spent_pct + fall_pct
    recent = tuple(step for step in steps if now_s - step[0] <= _LONGEST_S)
    return Drain(drain.began_s, now_s, battery_pct, spent_pct, (*recent, (now_s, spent_pct)))
