"""The part of YAML that a configuration may use. No I/O."""

import gc
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import yaml

from nllm_ros.domain.errors import UserError
from nllm_ros.domain.names import name_key

DEEPEST = 16
_WIDE_COMMA = re.compile("[、，､；]")
_WIDE_COMMENT = re.compile(r"\u3000[#＃]\s.*")


class _Loader(yaml.CSafeLoader):
    """Keys stay the text that was written, so a place may be called 1 or NO, and none may repeat."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.quoted: set[str] = set()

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

    def construct_date(self, node: yaml.ScalarNode) -> Any:
        try:
            return self.construct_yaml_timestamp(node)
        except ValueError:
            problem = f"{node.value[:40]} is not in the calendar"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None

    def construct_text(self, node: yaml.ScalarNode) -> str:
        if node.style:
            self.quoted.add(node.value)
        return str(node.value)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_decimal)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_date)
_Loader.add_constructor("tag:yaml.org,2002:str", _Loader.construct_text)


def parse(text: str) -> dict[str, Any]:
    try:
        with _without_collections():
            _check_shape(text)
            loader = _Loader(text)
            document = loader.get_single_data()
    except yaml.MarkedYAMLError as error:
        raise UserError(_in_words(error)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise UserError(f"line {line}: U+{error.character:04X} is a control character; delete it") from None
    except ValueError as error:
        raise UserError(str(error)) from None
    if not isinstance(document, dict):
        raise UserError("expected keys and values, beginning with `version: 1`")
    _part_aliases(document, loader.quoted)
    return document


def line_finder(text: str) -> Callable[[Sequence[int | str]], int | None]:
    """For text that parses: the line of the deepest key or item that lies on a path."""
    with _without_collections():
        root = yaml.compose(text, yaml.CSafeLoader)

    def line_of(path: Sequence[int | str]) -> int | None:
        node, line = root, None
        for step in path:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == step:
                        node, line = value, key.start_mark.line + 1
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line + 1
        return line

    return line_of


@contextmanager
def _without_collections() -> Iterator[None]:
    """On a large site, the garbage collector would take twice as long as the parsing."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _check_shape(text: str) -> None:
    """Deep nesting overflows libyaml's stack, and aliases can multiply a small file without limit."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST or isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            unused = "YAML aliases (*name) and tags (!!type) are not accepted"
            problem = f"nested deeper than {DEEPEST}" if depth > DEEPEST else unused
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type,unused-ignore]


def _in_words(error: yaml.MarkedYAMLError) -> str:
    """The parser notices an unclosed bracket or a lost colon only on a later line."""
    noticed, begun = error.problem_mark, error.context_mark
    since = f" ({error.context} that begins on line {begun.line + 1})" if noticed and begun else ""
    if noticed is None:
        return str(error.problem)
    return f"line {noticed.line + 1}: {error.problem}" + (since if begun and begun.line != noticed.line else "")


def _part_aliases(document: dict[str, Any], quoted: set[str]) -> None:
    """``[なや、物置]`` is two aliases, though to YAML it is one. It stays one if a part is another's name."""
    match document:
        case {"site": {"places": dict(places)} as site}:
            routes = site["routes"] if isinstance(site.get("routes"), dict) else {}
        case _:
            return
    lists = {name: aliases for name, place in places.items() if (aliases := _aliases_of(place))}
    owners = {name_key(alias): name for name, aliases in lists.items() for alias in aliases}
    owners |= {name_key(name): name for name in (*places, *routes)}
    stops = {name_key(stop) for route in routes.values() if isinstance(route, list) for stop in map(str, route)}
    for name, aliases in lists.items():
        parted = []
        for alias in aliases:
            parts = [part.strip() for part in _WIDE_COMMA.split(_WIDE_COMMENT.sub("", alias)) if name_key(part)]
            is_meant = alias in quoted or name_key(alias) in stops or parts in ([], [alias])
            if is_meant or any(owners.setdefault(name_key(part), name) != name for part in parts):
                parts = [alias]
            parted += parts
        aliases[:] = parted


def _aliases_of(place: Any) -> list[str]:
    match place:
        case {"aliases": list(aliases)} if all(isinstance(alias, str) for alias in aliases):
            return aliases
    return []
