"""Writes configuration as YAML text. Adding to an existing file keeps its comments, order and layout."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from nllm_ros.domain.render import plain_number

_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def to_yaml(mapping: dict[str, Any], indent: int = 0) -> str:
    """One place or corner a line. PyYAML's emitter would take many seconds over a prefecture's boundaries."""
    return "".join(f"{line}\n" for line in _block(mapping, " " * indent))


def _block(value: dict[str, Any] | list[Any], indent: str) -> Iterator[str]:
    heads = [f"{_flow(key)}:" for key in value] if isinstance(value, dict) else ["-"] * len(value)
    for head, member in zip(heads, value.values() if isinstance(value, dict) else value, strict=True):
        if _fits_a_line(member):
            yield f"{indent}{head} {_flow(member)}"
        else:
            yield f"{indent}{head}"
            yield from _block(member, indent + "  ")


def _fits_a_line(value: Any) -> bool:
    if isinstance(value, dict):
        return not value or isinstance(value.get("lat", value.get("north_m")), int | float)
    return not isinstance(value, list) or not any(isinstance(member, dict | list) for member in value)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, float):
        return plain_number(value)
    if isinstance(value, str) and value.isidentifier() and value.lower() not in _RESERVED:
        return value
    return json.dumps(value, ensure_ascii=False, default=str)


def merged(base: Any, additions: Any) -> Any:
    if not isinstance(base, dict):
        return additions
    return base | {key: merged(base.get(key), value) for key, value in additions.items()}


@dataclass(frozen=True, slots=True)
class _Edit:
    start: int
    end: int
    text: str


def add_to_yaml(text: str, document: dict[str, Any], additions: dict[str, Any]) -> str:
    """``text``, which reads as ``document``, with ``additions`` written into its mappings."""
    text = text if text.endswith("\n") else text + "\n"
    root = yaml.compose(text, yaml.CSafeLoader)
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        return to_yaml(merged(document, additions))
    edits = sorted(_edits(text, root, document, additions), key=lambda edit: edit.start)
    for edit in reversed(edits):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


def _edits(text: str, node: yaml.MappingNode, present: dict[str, Any], additions: dict[str, Any]) -> Iterator[_Edit]:
    """Inner mappings come first, so that their additions stay first where two end on one line."""
    indent = node.value[0][0].start_mark.column
    for key, value in node.value:
        if key.value not in additions:
            continue
        if isinstance(value, yaml.MappingNode) and not value.flow_style:
            yield from _edits(text, value, present[key.value], additions[key.value])
        else:
            rewritten = to_yaml({key.value: merged(present[key.value], additions[key.value])}, indent)
            end = _end_of_line(text, value)
            yield _Edit(
                key.start_mark.index - indent, end, _comment(text[value.end_mark.index : end], indent) + rewritten
            )
    if absent := {key: value for key, value in additions.items() if key not in present}:
        end = _end_of_line(text, node)
        yield _Edit(end, end, to_yaml(absent, indent))


def _comment(rest_of_line: str, indent: int) -> str:
    return " " * indent + rest_of_line.lstrip() if rest_of_line.strip() else ""


def _end_of_line(text: str, node: Any) -> int:
    """Just past the line on which the node's last value ends; its own end mark lies beyond any comments."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", node.end_mark.index - 1) + 1
