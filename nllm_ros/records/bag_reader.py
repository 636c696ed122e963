"""Reads what one vehicle's commander heard and said from a rosbag2 bag. It needs no ROS and decides nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rosbags.interfaces import Connection
from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_typestore

from nllm_ros.domain.errors import UserError
from nllm_ros.records.bag_writer import CONFIG_TOPIC, STRING

SUFFIXES = (".db3", ".mcap")
_COMPRESSED = ".zstd"
_METADATA = "metadata.yaml"
_TOPICS = ("text", "approval", "decision", "vehicle", "progress", CONFIG_TOPIC)


@dataclass(frozen=True, slots=True)
class Message:
    topic: str  # without the namespace
    time_s: float  # since 1970, by the recorder's clock
    data: str


def is_bag(path: Path) -> bool:
    is_part = path.suffix in (*SUFFIXES, _COMPRESSED) or path.name == _METADATA
    return is_part or (path / _METADATA).exists() or bool(_storage_files(path))


def read_bag(path: Path, namespace: str | None = None) -> list[Message]:
    """Read a folder or one of its files. With no ``namespace``, the only one that holds decisions."""
    if path.suffix == _COMPRESSED and path.is_file():
        raise UserError(f"{path}: a compressed file is read through its {_METADATA}; give the bag's folder")
    try:
        by_namespace: dict[str, list[Message]] = {}
        for found_in, message in _messages(path):
            by_namespace.setdefault(found_in, []).append(message)
    except UserError:
        raise
    except Exception as error:  # a damaged file raises whatever rosbags' parsers and their libraries do
        raise UserError(f"{path}: cannot read the bag: {error or type(error).__name__}") from None
    deciding = [name for name, messages in by_namespace.items() if any(m.topic == "decision" for m in messages)]
    if not deciding:
        raise UserError(f"{path}: no message on any `decision` topic, so there is nothing to compare")
    wanted = deciding if namespace is None else [name for name in deciding if name == namespace.strip("/")]
    if len(wanted) != 1:
        names = ", ".join(f"/{name}" for name in sorted(deciding))
        raise UserError(f"{path}: the bag holds decisions under {names}; choose one with --namespace")
    return sorted(by_namespace[wanted[0]], key=lambda message: message.time_s)


def _messages(path: Path) -> Iterator[tuple[str, Message]]:
    types = get_typestore(Stores.ROS2_JAZZY)
    sources, promised = _sources(path.parent if path.name == _METADATA else path)
    count = 0
    for source in sources:
        with Reader(source) as reader:
            ours = _ours(reader)
            for connection, time_ns, serialised in reader.messages(ours) if ours else ():
                count += 1
                namespace, _, topic = connection.topic.rpartition("/")
                data = vars(types.deserialize_cdr(serialised, STRING))["data"]
                yield namespace.strip("/"), Message(topic, time_ns / 1e9, data)
    if count < promised:
        raise UserError(f"{path}: the bag lists {promised} messages on our topics, but only {count} could be read")


def _sources(path: Path) -> tuple[list[Path], int]:
    """What to open, and how many of our messages the bag says that it holds."""
    if (path / _METADATA).exists():
        with Reader(path) as folder:
            # Through the folder, rosbags silently skips a topic whose QoS the metadata spells differently.
            return [path] if folder.compression_mode else _storage_files(path), _count(folder)
    files = _storage_files(path) or [path]  # a recorder that was killed leaves no metadata
    promised = 0
    for file in files:
        with Reader(file) as reader:
            promised += _count(reader)
    return files, promised


def _ours(reader: Reader) -> list[Connection]:
    return [each for each in reader.connections if each.msgtype == STRING and each.topic.rpartition("/")[2] in _TOPICS]


def _count(reader: Reader) -> int:
    return sum(connection.msgcount for connection in _ours(reader))


def _storage_files(folder: Path) -> list[Path]:
    return sorted(file for suffix in SUFFIXES for file in folder.glob(f"*{suffix}"))
