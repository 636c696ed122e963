"""Finds the configuration that a flight was flown under, so that a place is named as it was on the day."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json

from nllm_ros.audit.format import AuditRecord, folder_of, is_intact, snapshot_path, terrain_path
from nllm_ros.audit.reader import salvage
from nllm_ros.config.terrain_file import on_terrain, read_terrain
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.names import name_key
from nllm_ros.domain.taught import Lesson, Taught
from nllm_ros.logbook.flights import Flight


def as_flown(state_dir: Path, otherwise: Config) -> Callable[[Flight], Config]:
    """Only the commander keeps copies. Its digest is not the bridge's if an option chose the proposer or the model."""
    digest_by_plan: dict[str, str] = {}
    for record in salvage(state_dir, "commander"):
        match record.data:
            case {"decision": {"id": str(plan_id), "verdict": "approved"}, "config": str(digest)}:
                digest_by_plan[plan_id] = digest

    @lru_cache(maxsize=4)
    def kept(digest: str) -> Config | None:
        if digest.isalnum():
            with suppress(OSError, ValidationError):
                path = snapshot_path(folder_of(state_dir, "commander"), digest)
                if is_intact(path):
                    return _on_kept_terrain(Config.model_validate_json(path.read_bytes()), path.parent)
        return None

    def config_of(flight: Flight) -> Config:
        digests = [*(digest_by_plan.get(plan_id, "") for plan_id in flight.plans_s), flight.config_digest]
        return next(filter(None, map(kept, digests)), otherwise)

    return config_of


def _on_kept_terrain(config: Config, folder: Path) -> Config:
    """If the copy is missing or damaged, no height of the ground is known."""
    if terrain := config.site.terrain:
        with suppress(UserError):
            return on_terrain(config, read_terrain(terrain, terrain_path(folder, terrain.sha256 or "")))
    return config


def taught_by_the_end(flight: Flight, commander: Iterable[AuditRecord]) -> Taught:
    """What the flight's last plan was judged with, and what was taught in the flight. Later forgetting leaves it be."""
    plans_s, before = flight.plans_s, None
    for record in commander:
        match record.data:
            case {"decision": {"id": str(plan_id)}, "vehicle": {"taught": dict(taught)}} if plan_id in plans_s:
                before = taught
    lessons: dict[str, Lesson] = {}
    for data in (before or {}, *(event.data for event in flight.events if event.kind == "taught")):
        with suppress(ValidationError):
            drawn = Taught.model_validate_json(to_json({key: data.get(key, []) for key in ("places", "zones")}))
            lessons |= {name_key(lesson.name): lesson for lesson in drawn.lessons}
    with suppress(ValidationError):
        return Taught.of(*lessons.values())
    return Taught()
