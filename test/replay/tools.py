"""Reads and writes bags as another tool would, with none of the product's code."""

from pathlib import Path
from typing import NamedTuple

from rosbags.rosbag2 import CompressionFormat, CompressionMode, Reader, StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

KEPT = Path(__file__).parent / "flight"
STRING = "std_msgs/msg/String"
_TYPES = get_typestore(Stores.ROS2_HUMBLE)


class Row(NamedTuple):
    time_ns: int
    topic: str
    kind: str
    serialised: bytes

    @property
    def data(self):
        return _TYPES.deserialize_cdr(self.serialised, self.kind).data


def string(time_ns, topic, data):
    return Row(time_ns, topic, STRING, bytes(_TYPES.serialize_cdr(_TYPES.types[STRING](data), STRING)))


def read(path):
    with Reader(path) as reader:
        return [Row(at, each.topic, each.msgtype, bytes(data)) for each, at, data in reader.messages()]


def write(path, rows, storage=StoragePlugin.SQLITE3, compression=CompressionMode.NONE):
    writer = Writer(path, version=9, storage_plugin=storage)
    if compression != CompressionMode.NONE:
        writer.set_compression(compression, CompressionFormat.ZSTD)
    with writer:
        kinds = {row.topic: row.kind for row in rows}
        connections = {topic: writer.add_connection(topic, kind, typestore=_TYPES) for topic, kind in kinds.items()}
        for row in sorted(rows):
            writer.write(connections[row.topic], row.time_ns, row.serialised)
    return path
