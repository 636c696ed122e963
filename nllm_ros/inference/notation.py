"""The two ways in which a model may spell a plan, both laid out from the table of actions.

``FULL`` is the command language. ``TERSE`` says the same in about a third of the tokens, and each
of its answers expands to exactly one plan. Neither knows a limit or a site: a number or a name
that is not allowed must be spellable, so that it is refused and not bent to one that is.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import TypeAlias

from nllm_ros.domain.actions import Action, Plan
from nllm_ros.domain.config.model import NotationName
from nllm_ros.domain.render import plain_number
from nllm_ros.domain.table import TABLE, Form, Number, PlaceList, Spec, spec_of
from nllm_ros.inference.engine import Grammar
from nllm_ros.inference.terminals import Terminal, literal, spellable, terminal

SEPARATOR = "; "
Value: TypeAlias = str | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Call:
    """One step, apart from its spelling."""

    action: str
    values: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Slot:
    argument: str
    before: str
    value: Terminal
    after: str
    optional: bool


@dataclass(frozen=True, slots=True)
class Layout:
    """The spelling of one form of one action."""

    action: str
    head: str
    slots: tuple[Slot, ...]
    tail: str

    def fits(self, call: Call) -> bool:
        required = {slot.argument for slot in self.slots if not slot.optional}
        return call.action == self.action and required <= set(call.values) <= {slot.argument for slot in self.slots}

    def write(self, values: Mapping[str, Value]) -> str:
        given = [(slot, values[slot.argument]) for slot in self.slots if slot.argument in values]
        return self.head + "".join(s.before + s.value.write(value) + s.after for s, value in given) + self.tail

    def regex(self, *, named: bool) -> str:
        def part(slot: Slot) -> str:
            value = f"(?P<{slot.argument}>{slot.value.regex})" if named else slot.value.regex
            whole = literal(slot.before) + value + literal(slot.after)
            return f"({whole})?" if slot.optional else whole

        return literal(self.head) + "".join(map(part, self.slots)) + literal(self.tail)

    def gbnf(self) -> str:
        def part(slot: Slot) -> str:
            whole = f'"{slot.before}" {slot.value.gbnf} "{slot.after}"'
            return f"({whole})?" if slot.optional else whole

        return " ".join([f'"{self.head}"', *map(part, self.slots), f'"{self.tail}"']).replace('""', "").strip()


class Notation:
    def __init__(self, layouts: tuple[Layout, ...]) -> None:
        self.layouts = layouts
        self._readers = [(layout, re.compile(layout.regex(named=True))) for layout in layouts]

    @property
    def grammar(self) -> Grammar:
        rules = [f'root ::= step ("{SEPARATOR}" step)*', "step ::= " + " | ".join(map(Layout.gbnf, self.layouts))]
        step = "(" + "|".join(layout.regex(named=False) for layout in self.layouts) + ")"
        return Grammar("\n".join(rules) + "\n", f"{step}({SEPARATOR}{step})*")

    def write(self, calls: tuple[Call, ...]) -> str:
        """Leaves out a call that is in no valid form, as a step of a partial draft may be."""
        layouts = ((next((layout for layout in self.layouts if layout.fits(call)), None), call) for call in calls)
        return SEPARATOR.join(layout.write(call.values) for layout, call in layouts if layout)

    def read(self, text: str) -> tuple[Call, ...] | None:
        """None unless all of the text is in this notation, with one reading."""
        readings = [list(self._read_step(step)) for step in text.split(SEPARATOR)]
        return tuple(calls[0] for calls in readings) if all(len(calls) == 1 for calls in readings) else None

    def _read_step(self, step: str) -> Iterator[Call]:
        for layout, reader in self._readers:
            if match := reader.fullmatch(step):
                found = (slot for slot in layout.slots if match[slot.argument] is not None)
                yield Call(layout.action, {slot.argument: slot.value.read(match[slot.argument]) for slot in found})


def calls_of(plan: Plan) -> tuple[Call, ...]:
    return tuple(Call(spec_of(action).name, dict(_values(action))) for action in plan)


def _values(action: Action) -> Iterator[tuple[str, Value]]:
    for field in fields(action):
        value = getattr(action, field.name)
        if isinstance(value, tuple):
            yield field.name, tuple(map(spellable, value))
        elif isinstance(value, str):
            yield field.name, value.replace(" ", "") if field.name == "condition" else spellable(value)
        elif value is not None:
            yield field.name, plain_number(value)


def _arguments(spec: Spec, form: Form) -> list[str]:
    """``unit`` is accepted by the parser but says nothing, so the model is not offered it."""
    kept = {field.name for field in fields(spec.type)}
    return [name for name in (*form.required, *form.optional) if name in kept]


def _full(spec: Spec, form: Form) -> Layout:
    slots = []
    for index, name in enumerate(_arguments(spec, form)):
        kind = spec.arguments[name]
        opening, closing = {Number: ("", ""), PlaceList: ("['", "']")}.get(type(kind), ("'", "'"))
        before = f"{', ' if index else ''}{name}={opening}"
        slots.append(Slot(name, before, terminal(kind, "', '"), closing, name in form.optional))
    return Layout(spec.name, f"{spec.name}(", tuple(slots), ")")


def _terse(spec: Spec, form: Form) -> Layout:
    slots = (
        Slot(name, spec.terse.labels[name], terminal(spec.arguments[name], ", "), "", name in form.optional)
        for name in _arguments(spec, form)
    )
    return Layout(spec.name, spec.terse.verb, tuple(slots), "")


FULL = Notation(tuple(_full(spec, form) for spec in TABLE for form in spec.forms))
TERSE = Notation(tuple(_terse(spec, form) for spec in TABLE for form in spec.forms))
NOTATIONS: Mapping[NotationName, Notation] = {"full": FULL, "terse": TERSE}
