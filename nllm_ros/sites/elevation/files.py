"""Finds the rasters in a file, a folder or a zip of zips, and hands each on while it is open."""

import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from nllm_ros.domain.errors import UserError
from nllm_ros.sites.elevation import gsi_xml
from nllm_ros.sites.elevation.geotiff import open_geotiff
from nllm_ros.sites.elevation.raster import NotElevation, Raster
from nllm_ros.sites.elevation.tiles import looks_like_text_tile, read_tile
from nllm_ros.sites.items import naming

SUFFIXES = (".xml", ".gml", ".zip", ".png", ".tif", ".tiff")
MOST_FILES = 200_000
DEEPEST_ZIP = 3
MOST_ZIPPED_TIFF_BYTES = 2 << 30  # unpacked, in one file that is given
_MOST_SWELLING = 4  # zips hardly compress, so all those inside one are about as large as it is
_PACKAGING = re.compile(r"(^|/)(__MACOSX/|\.[^/]*$)|/$")


def is_elevation(path: Path) -> bool:
    if path.suffix.lower() == ".txt" and path.is_file() and os.access(path, os.R_OK):
        with path.open("rb") as file:
            return looks_like_text_tile(file.read(4096))
    return path.is_dir() or path.suffix.lower() in SUFFIXES


def each_raster(path: Path, take: Callable[[Raster], None]) -> list[str]:
    """Return why each file that was passed over was. One that is damaged refuses them all."""
    search = _Search(take)
    with naming(str(path)):
        try:
            search.folder(path) if path.is_dir() else search.file(path)
        except OSError as error:
            raise UserError(f"cannot be read: {error.strerror or error}") from None
        if not search.rasters:
            holds = "holds no DEM of 基盤地図情報, 標高タイル or GeoTIFF"
            raise UserError(": ".join([holds, *sorted(search.passed_over, key=lambda why: "基本項目" not in why)[:1]]))
    return search.passed_over


class _Search:
    def __init__(self, take: Callable[[Raster], None]) -> None:
        self._take = take
        self._files = self._room = self._tiff_room = self.rasters = 0
        self.passed_over: list[str] = []

    def folder(self, path: Path) -> None:
        for parent, folders, names in os.walk(path):
            folders.sort()
            self._count(len(folders) + len(names))
            for file in (Path(parent, name) for name in sorted(names)):
                if not _PACKAGING.search(file.as_posix()):
                    with self._member(str(file.relative_to(path))):
                        self.file(file)

    def file(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise NotElevation("not a plain file")
        if not (size := path.stat().st_size) and path.suffix.lower() in SUFFIXES:
            raise UserError("the file is empty")
        if path.suffix.lower() in (".tif", ".tiff"):
            self._geotiff(path)
            return
        self._room, self._tiff_room = gsi_xml.MOST_BYTES + _MOST_SWELLING * size, MOST_ZIPPED_TIFF_BYTES
        with path.open("rb") as file:
            self._stream(os.path.abspath(path), file, size, 0)

    def _stream(self, name: str, file: IO[bytes], size: int, depth: int) -> None:
        match PurePath(name).suffix.lower():
            case ".xml" | ".gml":
                raster = gsi_xml.read_gsi_xml(name, file)
                if size > gsi_xml.MOST_BYTES:
                    raise UserError(f"larger than {gsi_xml.MOST_BYTES >> 20} MiB, which no DEM of 基盤地図情報 is")
                self._found(raster)
            case ".png" | ".txt":
                self._found(read_tile(name, file))
            case ".zip" if not depth:
                self._archive(name, file, 1)
            case ".zip":
                self._inner_archive(name, file, size, depth + 1)
            case ".tif" | ".tiff":
                self._zipped_geotiff(name, file, size)
            case ".json" | ".geojson" | ".kml" | ".kmz" | ".plan" | ".csv":
                raise NotElevation("a site file is not read inside a zip or a folder; give the file itself")
            case _:
                raise NotElevation("it is no kind of elevation file")

    def _geotiff(self, path: Path) -> None:
        with open_geotiff(path) as raster:
            self._found(raster)

    def _zipped_geotiff(self, name: str, file: IO[bytes], size: int) -> None:
        self._tiff_room -= size
        if self._tiff_room < 0:
            raise UserError(f"the zip holds more than {MOST_ZIPPED_TIFF_BYTES >> 30} GiB of GeoTIFF; unpack it")
        with TemporaryDirectory() as folder:
            with (path := Path(folder, PurePath(name).name)).open("wb") as copy:  # its name is its credit
                shutil.copyfileobj(file, copy)
            self._geotiff(path)

    def _inner_archive(self, name: str, file: IO[bytes], size: int, depth: int) -> None:
        if depth > DEEPEST_ZIP:
            raise UserError(f"zips are nested deeper than {DEEPEST_ZIP}")
        self._room -= size
        if self._room < 0:
            raise UserError(
                "the zips inside it are far larger than it is when unpacked; unpack it yourself if you trust it"
            )
        with TemporaryFile() as copy:  # a zip is read from its end, and a packed member cannot seek
            shutil.copyfileobj(file, copy)
            self._archive(name, copy, depth)

    def _archive(self, name: str, file: IO[bytes], depth: int) -> None:
        try:
            with zipfile.ZipFile(file) as archive:
                self._count(len(archive.infolist()))
                for member in archive.infolist():
                    if _PACKAGING.search(member.filename):
                        continue
                    # Only for these two does a bounded read bound the memory.
                    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
                        raise UserError("the zip is encrypted, or compressed in an unusual way; unpack it")
                    with self._member(member.filename), archive.open(member) as inner:
                        self._stream(f"{name}/{member.filename}", inner, member.file_size, depth)
        except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError) as error:
            raise UserError(f"not a readable zip, so it may be truncated: {error}") from None

    @contextmanager
    def _member(self, name: str) -> Iterator[None]:
        with naming(name):
            try:
                yield
            except NotElevation as why:
                self.passed_over.append(f"{name[:200]}: {why}")

    def _found(self, raster: Raster) -> None:
        self.rasters += 1
        self._take(raster)

    def _count(self, files: int) -> None:
        self._files += files
        if self._files > MOST_FILES:
            raise UserError(f"more than {MOST_FILES:,} files; give only those round the site")
