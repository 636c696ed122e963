"""Writes actions in the command language, in one canonical spelling."""

from nllm_ros.domain.actions import Action, Plan
from nllm_ros.domain.table import spec_of


def render(plan: Plan) -> str:
    return "; ".join(_call(action) for action in plan)


def plain_number(value: float) -> str:
    """A literal with no exponent and no trailing zeros."""
    return f"{value + 0.0:.9f}".rstrip("0").rstrip(".")


def _call(action: Action) -> str:
    spec = spec_of(action)
    given = [(name, value) for name in spec.arguments if (value := getattr(action, name, None)) is not None]
    arguments = ", ".join([f"{name}={_literal(value)}" for name, value in given])
    return f"{spec.name}({arguments})"


def _literal(value: float | str | tuple[str, ...]) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_literal(item) for item in value)}]"
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
    return plain_number(value)
