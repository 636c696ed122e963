"""Reads what one vehicle's commander heard and said from a rosbag2 bag. It needs no ROS and decides nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_typestore

from nllm_ros.domain.errors import UserError
from nllm_ros.replay.bag.parts import METADATA, Contents, contents_of
from nllm_ros.replay.bag.storage import readable, uncompressed
from nllm_ros.replay.bag.writer import CONFIG_TOPIC, STRING, TERRAIN_TOPIC

_TOPICS = ("text", "approval", "decision", "vehicle", "progress", CONFIG_TOPIC, TERRAIN_TOPIC)


@dataclass(frozen=True, slots=True)
class BagMessage:
    topic: str  # without the namespace
    time_s: float  # since 1970, by the recorder's clock
    data: str


def read_bag(path: Path, namespace: str | None = None, warn: Callable[[str], None] | None = None) -> list[BagMessage]:
    """The whole of a folder or a file, or ``UserError``. With no ``namespace``, the only one that holds decisions."""
    contents = contents_of(path)
    by_namespace: dict[str, list[BagMessage]] = {}
    for found_in, message in _whole(path, contents):
        by_namespace.setdefault(found_in, []).append(message)
    if warn and contents.may_go_on:
        warn(f"with no {METADATA}, nothing shows that the recording ended with {contents.parts[-1].name}")
    deciding = [name for name, messages in by_namespace.items() if any(m.topic == "decision" for m in messages)]
    if not deciding:
        raise UserError(f"{path}: no message on any `decision` topic, so there is nothing to compare")
    wanted = deciding if namespace is None else [name for name in deciding if name == namespace.strip("/")]
    if len(wanted) != 1:
        names = ", ".join(f"/{name}" for name in sorted(deciding))
        raise UserError(f"{path}: the bag holds decisions under {names}; choose one with --namespace")
    return sorted(by_namespace[wanted[0]], key=lambda message: message.time_s)


def _whole(path: Path, contents: Contents) -> list[tuple[str, BagMessage]]:
    found: list[tuple[str, BagMessage]] = []
    faults = []
    for part in contents.parts:
        try:
            found += _messages(part)
        except Exception as error:  # a damaged file raises whatever rosbags' parsers and their libraries do
            faults.append(f"{part.name} ({' '.join(str(error).split()) or type(error).__name__})")
    if faults:
        raise UserError(f"{path}: cannot read the bag: {'; '.join(faults)}")
    counts = Counter(f"{namespace}/{message.topic}".strip("/") for namespace, message in found)
    for topic, listed in contents.counts.items():
        if _is_ours(topic) and (count := counts[topic.strip("/")]) < listed:
            raise UserError(f"{path}: the bag lists {listed} messages on {topic}, but only {count} could be read")
    # Our recorder writes the configuration first, so with it the bag has its beginning, however it was named.
    if contents.before and not any(message.topic == CONFIG_TOPIC for _, message in found):
        raise UserError(f"{path}: the bag's beginning is missing: {contents.before}")
    return found


def _messages(part: Path) -> Iterator[tuple[str, BagMessage]]:
    """Each file is read alone: through the folder, rosbags skips a topic whose QoS the metadata spells differently."""
    types = get_typestore(Stores.ROS2_JAZZY)
    with readable(part) as file, Reader(file) as reader:
        ours = [each for each in reader.connections if each.msgtype == STRING and _is_ours(each.topic)]
        count, listed = 0, sum(connection.msgcount for connection in ours)
        for connection, time_ns, serialised in reader.messages(ours) if ours else ():
            count += 1
            namespace, _, topic = connection.topic.rpartition("/")
            data = vars(types.deserialize_cdr(uncompressed(serialised), STRING))["data"]
            yield namespace.strip("/"), BagMessage(topic, time_ns / 1e9, data)
    if count < listed:
        raise UserError(f"it lists {listed} messages on our topics, but only {count} could be read")


def _is_ours(topic: str) -> bool:
    return topic.rpartition("/")[2] in _TOPICS
