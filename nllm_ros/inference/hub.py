"""Asks the Hugging Face hub about a file, and opens it. Only ``nllm-ros model pull`` imports this."""

import fnmatch
import os
import re
import urllib.request
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import PurePosixPath
from typing import Annotated
from urllib.error import HTTPError
from urllib.parse import quote

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from nllm_ros.domain.errors import UserError
from nllm_ros.inference.catalogue import BY_NAME

USUAL_ENDPOINT = "https://huggingface.co"
SILENCE_S = 30.0
_MOST_LISTING_BYTES = 8 << 20
_SOURCE = re.compile(r"(\w[\w.-]*/(\w[\w.-]*))/((?:\w[\w.-]*/)*[\w*][\w.*+-]*)", re.ASCII)
_SPLIT = re.compile(r"-\d{5}-of-\d{5}\.gguf$", re.IGNORECASE)
_GATED = "; if the model is gated, accept its terms on the hub and set HF_TOKEN"


class _Content(BaseModel):
    oid: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    size: Annotated[int, Field(gt=0)]


class _Listed(BaseModel):
    path: str
    lfs: _Content | None = None


_LISTING = TypeAdapter(list[_Listed])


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
    models = {file.path: file.lfs for file in _listing(repository) if file.lfs and file.path.lower().endswith(".gguf")}
    found = [path for path in models if fnmatch.fnmatch(path.lower(), pattern.lower())]
    if len(found) != 1:
        choices = ", ".join((found or list(models))[:20]) or "no GGUF file"
        raise UserError(f"{len(found)} models in {repository} match {pattern}; it has {choices}")
    path = found[0]
    if _SPLIT.search(path):
        raise UserError(f"{path} is one part of a split model: put all the parts in a folder, and give that to --model")
    url = f"{_endpoint()}/{repository}/resolve/main/{quote(path)}"
    return Offer(model, PurePosixPath(path).name, url, models[path].size, models[path].oid)


def open_url(url: str, offset: int = 0) -> HTTPResponse:
    """A refusal is a UserError. What may pass with another try is an OSError or an HTTPException."""
    try:
        request = urllib.request.Request(url, headers={"Range": f"bytes={offset}-"} if offset else {})
        if token := os.environ.get("HF_TOKEN", "").strip():
            # The hub sends us on to a storage host, which must not see it.
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        response: HTTPResponse = urllib.request.urlopen(request, timeout=SILENCE_S)
    except HTTPError as error:
        error.close()
        if error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        hint = _GATED if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) else ""
        raise UserError(f"{url}: HTTP {error.code} {error.reason}{hint}") from None
    except ValueError:  # its own message would show the token
        raise UserError("HF_ENDPOINT is not a URL, or HF_TOKEN is not a token") from None
    return response


def _listing(repository: str) -> list[_Listed]:
    try:
        with open_url(f"{_endpoint()}/api/models/{repository}/tree/main?recursive=true") as response:
            return _LISTING.validate_json(response.read(_MOST_LISTING_BYTES))
    except (OSError, HTTPException) as error:
        raise UserError(f"cannot reach the model hub at {_endpoint()}: {getattr(error, 'reason', error)}") from None
    except ValidationError:
        raise UserError(f"{_endpoint()} did not answer with a list of files; is a log-in page in the way?") from None


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or USUAL_ENDPOINT).rstrip("/")
