"""Reads a configuration file, strictly."""

import gc
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe

SHIPPED = Path(__file__).parent
MOST_BYTES = 32 * 1024 * 1024
DEEPEST = 16


class _Loader(yaml.CSafeLoader):
    """Keys stay the text that was written, so a place may be called 1 or NO, and none may repeat."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping: dict[Hashable, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.MarkedYAMLError(problem="a key must be plain text", problem_mark=key.start_mark)
            if key.value in mapping:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value} is repeated", problem_mark=key.start_mark)
            mapping[key.value] = self.construct_object(value, deep=deep)  # type: ignore[no-untyped-call,unused-ignore]
        return mapping

    def construct_decimal(self, node: yaml.ScalarNode) -> int:
        """YAML 1.1 would read 050 as octal 40, and 1:30 as 90."""
        try:
            return int(node.value, 10)
        except ValueError:
            problem = f"{node.value[:40]} is not a decimal number; quote it if it is text"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_decimal)


def load_config(path: Path | None) -> Config:
    """Read ``path``, or the shipped default."""
    path = path or SHIPPED / "default.yaml"
    try:
        return Config.model_validate(read_document(path))
    except ValidationError as error:
        raise UserError(f"{path}: {describe(error)}") from None


def with_proposer(config: Config, proposer: str | None, model: str | None) -> Config:
    """Apply ``--proposer`` and ``--model``, which outrank the file."""
    fields, settings = {name: getattr(config, name) for name in Config.model_fields}, config.model
    if model:
        settings = settings.model_copy(update={"engine": "llama_cpp", "path": model, "url": None, "name": None})
    try:
        return Config.model_validate({**fields, "proposer": proposer or config.proposer, "model": settings})
    except ValidationError as error:
        raise UserError(describe(error)) from None


def read_document(path: Path) -> dict[str, Any]:
    """The file's YAML, before its meaning is checked."""
    collecting = gc.isenabled()
    gc.disable()  # on a large site, collections would take twice as long as the parsing
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UserError(f"{path}: larger than {MOST_BYTES >> 20} MiB")
        _check_shape(data)
        document = yaml.load(data, _Loader)
    except OSError as error:
        raise UserError(f"{path}: cannot read the configuration: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f" line {error.problem_mark.line + 1}:" if error.problem_mark else ""
        raise UserError(f"{path}:{line} {error.problem}") from None
    except yaml.YAMLError:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
    finally:
        if collecting:
            gc.enable()
    if not isinstance(document, dict):
        raise UserError(f"{path}: expected keys and values, beginning with `version: 1`")
    return document


def _check_shape(data: bytes) -> None:
    """Deep nesting overflows libyaml's stack, and aliases can multiply a small file without limit."""
    depth = 0
    for event in yaml.parse(data, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST or isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            unused = "YAML aliases (*name) and tags (!!type) are not accepted"
            problem = f"nested deeper than {DEEPEST}" if depth > DEEPEST else unused
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type,unused-ignore]
