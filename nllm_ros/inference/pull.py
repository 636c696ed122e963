"""Brings a model from the Hugging Face hub into the store. Only ``nllm-ros model pull`` imports this."""

import fcntl
import fnmatch
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from huggingface_hub import HfApi, RepoFile, constants, hf_hub_url, set_client_factory
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers, httpx
from tqdm import tqdm

from nllm_ros.domain.errors import UserError
from nllm_ros.inference import checksums, store
from nllm_ros.inference.catalogue import BY_NAME

USUAL_ENDPOINT = "https://huggingface.co"
SILENCE_S = 30.0
_SOURCE = re.compile(r"(\w[\w.-]*/(\w[\w.-]*))/((?:\w[\w.-]*/)*[\w*][\w.*+-]*)", re.ASCII)
_SPLIT = re.compile(r"-\d{5}-of-\d{5}\.gguf$", re.IGNORECASE)
_GATED = "if the model is gated, accept its terms on the hub and set HF_TOKEN"


@dataclass(frozen=True, slots=True)
class Offer:
    """One file on the hub, and the name that it is to go by here."""

    model: str
    file: str
    url: str
    size: int
    sha256: str


def find(source: str) -> Offer:
    """``source`` is a name in the catalogue, or OWNER/REPOSITORY/FILE, where FILE may hold a ``*``."""
    if entry := BY_NAME.get(source):
        model, repository, pattern = entry.name, entry.repository, entry.file
    elif parts := _SOURCE.fullmatch(source):
        repository, model, pattern = parts.groups()
    else:
        raise UserError(f"{source}: give one of {', '.join(BY_NAME)}, or OWNER/REPOSITORY/FILE.gguf")
    with _hub(f"cannot reach the model hub at {_endpoint()}"):
        listing = HfApi(_endpoint()).list_repo_tree(repository, recursive=True)
        stored = {file.path: file.lfs for file in listing if isinstance(file, RepoFile) and file.lfs}
    models = [path for path in stored if path.lower().endswith(".gguf")]
    found = [path for path in models if fnmatch.fnmatch(path.lower(), pattern.lower())]
    if len(found) != 1:
        choices = ", ".join((found or models)[:20]) or "no GGUF file"
        raise UserError(f"{len(found)} models in {repository} match {pattern}; it has {choices}")
    path, content = found[0], stored[found[0]]
    if _SPLIT.search(path):
        raise UserError(f"{path} is one part of a split model: put all the parts in a folder, and give that to --model")
    if not checksums.SHA256.fullmatch(content.sha256):  # a gated repository lists asterisks
        raise UserError(f"the hub does not give the checksum of {path}; {_GATED}")
    url = hf_hub_url(repository, path, endpoint=_endpoint())
    return Offer(model, PurePosixPath(path).name, url, content.size, content.sha256)


def download(offer: Offer) -> Path:
    """The file gets its real name only once its checksum is right."""
    target = store.models_folder() / offer.model / offer.file
    if not (target.is_file() and checksums.sha256(target) == offer.sha256):
        target.parent.mkdir(parents=True, exist_ok=True)
        # Named by content, so that the halves of two versions are never joined.
        part = target.with_name(f"{offer.sha256}.part")
        with part.open("ab") as file:
            _claim(file, part, offer.size)
            _fill(file, offer)
            if checksums.sha256(part) != offer.sha256:
                part.unlink()
                raise UserError(f"{offer.file} arrived with the wrong checksum and was discarded; pull it again")
            part.replace(target)
    checksums.record(target, offer.sha256)
    return target


def _claim(file: BinaryIO, part: Path, size: int) -> None:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise UserError("another `nllm-ros model pull` is fetching this model") from None
    needed, free = size - file.tell(), shutil.disk_usage(part).free
    if needed > free:
        raise UserError(f"{part.parent} has {free / 1e9:.1f} GB free, and the model needs {needed / 1e9:.1f} GB more")


def _fill(file: BinaryIO, offer: Offer) -> None:
    """Not by ``hf_hub_download``, which throws away what it has when it is interrupted."""
    meter: Any = partial(tqdm, mininterval=0.5 if os.isatty(2) else 10)
    if (had := file.tell()) < offer.size:
        with _hub("the download stopped; pull again to resume"):
            http_get(
                offer.url,
                file,
                resume_size=had,
                headers=build_hf_headers(),
                expected_size=offer.size,
                displayed_filename=offer.file,
                tqdm_class=meter,
            )
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _hub(failure: str) -> Iterator[None]:
    """Sets the library up, and turns each of its failures into one line."""
    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # or each retry is two more lines
    set_client_factory(lambda: httpx.Client(follow_redirects=True, event_hooks={"request": [_limit_silence]}))
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        refusal = f"{error.response.url.copy_with(query=None)}: HTTP {status} {error.response.reason_phrase}"
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise UserError(f"{refusal}; {_GATED}") from None
        raise UserError(refusal if status == HTTPStatus.NOT_FOUND else f"{failure}: {refusal}") from None
    except (httpx.LocalProtocolError, httpx.UnsupportedProtocol, httpx.InvalidURL, UnicodeError):
        # Its own message could show the token.
        raise UserError("HF_ENDPOINT is not a URL, or HF_TOKEN is not a token") from None
    except httpx.HTTPError as error:
        raise UserError(f"{failure}: {error}") from None
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{_endpoint()} did not answer with a list of files; is a log-in page in the way?") from None


def _limit_silence(request: httpx.Request) -> None:
    """The library would wait for a listing for ever."""
    request.extensions["timeout"] = httpx.Timeout(SILENCE_S).as_dict()


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or USUAL_ENDPOINT).rstrip("/")
