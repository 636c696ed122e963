"""A real file system that is small enough to fill, mounted in a private namespace and reached through /proc."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

_INODES = 100
_MOUNT = f'mount -t tmpfs -o size=1m,nr_inodes={_INODES} small "$0" && echo mounted && exec cat'


class SmallDisk:
    def __init__(self, path):
        self.path = path

    def fill(self):
        """No block and no inode is left."""
        with pytest.raises(OSError, match="No space"):
            (self.path / "filler").write_bytes(bytes(2 << 20))
        with pytest.raises(OSError, match="No space"):
            self._use_up_inodes()

    def _use_up_inodes(self):
        for number in range(_INODES):
            (self.path / f"filler{number}").touch()

    def free(self):
        for path in self.path.glob("filler*"):
            path.unlink()


@contextmanager
def small_disk(folder):
    folder.mkdir()
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs the right to mount a tmpfs in a private namespace")
        yield SmallDisk(Path(f"/proc/{holder.pid}/root{folder}"))
