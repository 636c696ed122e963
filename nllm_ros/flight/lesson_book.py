"""What the executor knows of teaching: what is in force, what is on its way to the disk, and the trail."""

from dataclasses import dataclass, field

from nllm_ros.domain.config import Config
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.taught import Lesson, Taught
from nllm_ros.jobs.trail import Trail


@dataclass(frozen=True, slots=True)
class Draft:
    """A lesson whose step waits for the disk."""

    plan_id: str
    lesson: Lesson
    write: int  # the first write that holds it
    said: Refusal  # once it is there


@dataclass(frozen=True)  # no slots, for ``copying``
class LessonBook:
    config: Config  # the file's own
    taught: Taught | None = None  # in force and published: what is on the disk, and every zone
    drafts: tuple[Draft, ...] = ()
    asked: int = 0  # writes are numbered, and each holds all that is in force and every draft
    written: int = 0
    failed: int = 0
    trail: Trail = field(default_factory=Trail)

    @property
    def in_force(self) -> tuple[Lesson, ...]:
        return self.taught.lessons if self.taught else ()

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        """With the drafts."""
        return tuple(dict.fromkeys((*self.in_force, *(draft.lesson for draft in self.drafts))))
