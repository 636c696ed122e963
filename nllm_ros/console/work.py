"""What the vehicle is doing, in the words of the order, and how much of it is left."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.domain.wire import Decision, Progress
from nllm_ros.japanese.speak.jobs import GO_ON

_MOST_PLANS = 300


class Work:
    def __init__(self) -> None:
        self._plans: deque[Decision] = deque(maxlen=_MOST_PLANS)
        self._steps: dict[str | None, int] = {}

    def hear_approved(self, decision: Decision) -> None:
        """Photographs and notes by the hundred must not crowd out the job that they run beside."""
        if decision.path or (decision.outline and decision.outline.takes_the_helm):
            self._plans.append(decision)

    def hear_step(self, progress: Progress) -> None:
        self._steps.pop(progress.id, None)
        self._steps[progress.id] = progress.step
        if len(self._steps) > _MOST_PLANS:
            del self._steps[next(iter(self._steps))]

    def recall(self, approved: Iterable[Decision], steps: Iterable[Progress]) -> None:
        """These came before all that has been heard."""
        heard = {plan.id: plan for plan in self._plans}
        self._plans.clear()
        for decision in (*(decision for decision in approved if decision.id not in heard), *heard.values()):
            self.hear_approved(decision)
        self._steps = {progress.id: progress.step for progress in steps} | self._steps

    def view(self, vehicle: Vehicle) -> dict[str, Any]:
        flying = next((plan for plan in reversed(self._plans) if plan.id == vehicle.busy), None)
        return {
            "path": flying.path if flying else (),
            "doing": self._doing(flying) if flying else [],
            "job": self._job(vehicle, flying),
            "redone": self._redone(),
        }

    def _doing(self, flying: Decision) -> list[str]:
        """The action that is running, and those after it."""
        actions, step = flying.outline.actions if flying.outline else (), self._steps.get(flying.id, 0)
        ends = accumulate(steps for _, steps in actions)
        return [caption for (caption, _), end in zip(actions, ends, strict=True) if end >= step]

    def _job(self, vehicle: Vehicle, flying: Decision | None) -> dict[str, Any] | None:
        """The job that is running; or the one that 「続きから」 would take up; or the one that has just been finished."""
        latest_first = vehicle.jobs[::-1]
        running = [job for job in latest_first if flying and job.title == _title(flying)]
        finished = [job for job in latest_first[:1] if self._plans and job.title == _title(self._plans[-1])]
        job = next(iter([*running, *(job for job in latest_first if not job.is_finished), *finished]), None)
        if job is None:
            return None
        return {
            **job.model_dump(include={"title", "kind", "done", "planned"}),
            "running": bool(running),
            "minutes": self._minutes_left(job),
            "go_on": None if running or job.is_finished else GO_ON,
        }

    def _minutes_left(self, job: JobProgress) -> int | None:
        outline = next((plan.outline for plan in reversed(self._plans) if _title(plan) == job.title), None)
        if job.is_finished or outline is None or outline.mark_s is None:
            return None
        return math.ceil((job.planned - job.done) * outline.mark_s / 60)

    def _redone(self) -> list[str]:
        """The plans whose job has since been begun afresh, so that the ground that they covered is to do again."""
        begun: set[str] = set()
        redone = []
        for plan in reversed(self._plans):
            if (title := _title(plan)) in begun:
                redone.append(plan.id)
            elif title and "CONTINUE" not in plan.actions:
                begun.add(title)
        return redone


def _title(plan: Decision) -> str | None:
    return plan.outline.job if plan.outline else None
