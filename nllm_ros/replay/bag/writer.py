"""Writes a rosbag2 folder without rosbag2. It is given serialised messages and knows nothing of rclpy."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path

from rosbags.rosbag2 import CompressionMode, StoragePlugin, Writer, WriterError
from rosbags.rosbag2.storage_sqlite3 import Sqlite3Writer
from rosbags.typesys import Stores, get_typestore

from nllm_ros.domain.errors import UserError

STRING = "std_msgs/msg/String"
BOOL = "std_msgs/msg/Bool"
CONFIG_TOPIC = "config"
"""In the bag only, never published: the configuration that the flight ran under."""
TERRAIN_TOPIC = "config_terrain"
"""Likewise: its terrain file, in base64."""


class _FirstPart(Sqlite3Writer):
    """rosbags calls its file ``NAME.db3``. After a crash, ``ros2 bag reindex`` finds only a numbered one."""

    def __init__(self, path: Path, compression: CompressionMode) -> None:
        super().__init__(path, compression)
        self.conn.close()
        self.path = self.path.rename(path / f"{path.name}_0.db3")
        self.conn = sqlite3.connect(self.path)
        self.cursor = self.conn.cursor()


class BagWriter:
    """In sqlite3, not MCAP: what has been committed can be read after a power cut."""

    def __init__(self, folder: Path, types_by_topic: Mapping[str, str]) -> None:
        if set(str(folder)) & set("?#%"):  # rosbags opens the database by a URI, unescaped
            raise UserError(f"{folder}: a bag's path cannot contain ?, # or %")
        self._types = get_typestore(Stores.ROS2_JAZZY)
        try:
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()
            self._writer = Writer(folder, version=8)  # the last that Humble's tools read
            self._writer.STORAGE_PLUGINS = {StoragePlugin.SQLITE3: _FirstPart}
            self._writer.open()
        except WriterError:
            raise UserError(f"{folder} already exists; give a new folder for the bag") from None
        except (OSError, sqlite3.Error) as error:
            raise UserError(f"{folder}: cannot record there: {error}") from None
        self._connections = {
            topic: self._writer.add_connection(topic, kind, typestore=self._types)
            for topic, kind in types_by_topic.items()
        }
        self._latest_ns = 0
        self.commit()

    def write(self, topic: str, time_ns: int, serialised: bytes | memoryview) -> None:
        self._latest_ns = max(time_ns, self._latest_ns + 1)  # readers sort by time, and the clock may go back
        self._writer.write(self._connections[topic], self._latest_ns, serialised)

    def write_data(self, topic: str, time_ns: int, data: str | bool) -> None:
        kind = self._connections[topic].msgtype
        self.write(topic, time_ns, self._types.serialize_cdr(self._types.types[kind](data), kind))

    def commit(self) -> None:
        assert isinstance(self._writer.storage, Sqlite3Writer)
        self._writer.storage.conn.commit()

    def close(self) -> None:
        self._writer.close()
