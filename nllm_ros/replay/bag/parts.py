"""Finds the files that make up a rosbag2 bag, and refuses a bag that lacks one. It opens none of them.

rosbag2 splits a recording into parts, ``NAME_0.db3``, ``NAME_1.db3``, and may compress each as it is closed.
``metadata.yaml`` lists them, but is written last, so a recorder that was killed leaves none.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path, PurePath

import yaml
from pydantic import AliasPath, BaseModel, Field, ValidationError

from nllm_ros.domain.errors import UserError
from nllm_ros.replay.bag.storage import COMPRESSED, JOURNALS
from nllm_ros.replay.bag.writer import STRING

METADATA = "metadata.yaml"
_PART = re.compile(r"(?!\._)(?P<name>(?P<bag>.+?)(?:_(?P<number>\d{1,9}))?\.(?:db3|mcap))(?P<rest>[-.~].*)?")


class _Topic(BaseModel):
    name: str = Field(validation_alias=AliasPath("topic_metadata", "name"))
    type: str = Field(validation_alias=AliasPath("topic_metadata", "type"))
    message_count: int


class _Metadata(BaseModel):
    files: list[str] = Field(validation_alias=AliasPath("rosbag2_bagfile_information", "relative_file_paths"))
    topics: list[_Topic] = Field(validation_alias=AliasPath("rosbag2_bagfile_information", "topics_with_message_count"))


@dataclass(frozen=True, slots=True, order=True)
class _Part:
    bag: str
    number: int  # -1 if it has none
    name: str  # as it was called before any compression
    path: Path


@dataclass(frozen=True, slots=True)
class Contents:
    parts: list[Path]
    counts: dict[str, int] = field(default_factory=dict)  # of each topic of strings, by the metadata
    before: str = ""  # the parts that, by their numbers, came before the first
    may_go_on: bool = False  # whether later parts could have been lost without a trace


def is_bag(path: Path) -> bool:
    if path.is_dir():
        return (path / METADATA).exists() or bool(_parts(path.iterdir()))
    return path.name == METADATA or bool(_parts([path]))


def contents_of(path: Path) -> Contents:
    """``path`` is the bag's folder, its metadata, or its only part."""
    folder = path if path.is_dir() else path.parent
    parts, metadata = _parts(folder.iterdir()), _metadata(folder)
    listed = _parts(folder / PurePath(name).name for name in metadata.files) if metadata else []
    if path.is_file() and path.name != METADATA:
        (given,) = _parts([path])
        _require_alone(given, parts, listed)
        parts = [given]
        if [each.name for each in listed] != [given.name]:
            metadata = None
    if unread := [part.path.name for part in parts if part.path.name.removeprefix(part.name) not in ("", *COMPRESSED)]:
        raise UserError(f"{path}: part of the bag is in a form that cannot be read: {', '.join(unread)}")
    present = {part.name for part in parts}
    missing = [part.path.name for part in listed if metadata and part.name not in present] or list(_skipped(parts))
    if missing:
        raise UserError(f"{path}: part of the bag is missing: {', '.join(missing)}")
    if metadata:
        counts = {topic.name: topic.message_count for topic in metadata.topics if topic.type == STRING}
        return Contents([part.path for part in parts], counts)
    return _unlisted(path, parts)


def _unlisted(path: Path, parts: list[_Part]) -> Contents:
    first, last = parts[0], parts[-1]
    if last.number >= 0 and last.path.name != last.name:  # the part that was being written is never compressed yet
        raise UserError(
            f"{path}: {METADATA} is missing, and so may be the parts after {last.path.name}; "
            "if that was the last, unpack it with `zstd -d`"
        )
    named_for_folder = first.path.resolve().parent.name == f"{first.bag}_{first.number}"
    before = _span(first, 0, first.number - 1) if first.number > 0 and not named_for_folder else ""
    return Contents([part.path for part in parts], before=before, may_go_on=first.number == 0)


def _parts(paths: Iterable[Path]) -> list[_Part]:
    """In order. Of a part that is there twice, as when compressing it was cut short, the plain one."""
    by_name: dict[str, _Part] = {}
    for path in sorted(paths, key=lambda path: (path.suffix not in (".db3", ".mcap"), path.suffix not in COMPRESSED)):
        if (found := _PART.fullmatch(path.name)) and found["rest"] not in JOURNALS:
            by_name.setdefault(found["name"], _Part(found["bag"], int(found["number"] or -1), found["name"], path))
    return sorted(by_name.values())


def _metadata(folder: Path) -> _Metadata | None:
    if not (path := folder / METADATA).exists():
        return None
    try:
        return _Metadata.model_validate(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError, ValueError, RecursionError):
        raise UserError(
            f"{path}: damaged, so nothing says what the bag should hold; move it away to replay the parts that are there"
        ) from None


def _require_alone(given: _Part, beside: list[_Part], listed: list[_Part]) -> None:
    if given.path.suffix in COMPRESSED:
        raise UserError(f"{given.path}: a compressed file is not read alone; give the bag's folder")
    numbered = [part for part in beside if part.bag == given.bag and part.number >= 0]
    for whole in (listed, numbered if numbered and numbered[0].number == 0 else []):
        if len(whole) > 1 and given.name in (part.name for part in whole):
            raise UserError(f"{given.path}: this is one of {len(whole)} parts; give the bag's folder")


def _skipped(parts: list[_Part]) -> Iterator[str]:
    for before, after in pairwise(parts):
        if before.bag == after.bag and 0 <= before.number < after.number - 1:
            yield _span(before, before.number + 1, after.number - 1)


def _span(like: _Part, first: int, last: int) -> str:
    return " to ".join(f"{like.bag}_{number}{PurePath(like.name).suffix}" for number in sorted({first, last}))
