"""Lays a conversation out in tokens with the model's own chat template.

The template only ever sees placeholders. Its text may hold control tokens; a message's text is
tokenised apart from it, and may not.
"""

import re
from dataclasses import dataclass

from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from nllm_ros.domain.errors import UserError
from nllm_ros.inference.engine import Message
from nllm_ros.inference.llama.model import Model

_PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")


@dataclass(frozen=True, slots=True)
class Frame:
    """The tokens before and after the operator's sentence."""

    prefix: tuple[int, ...]
    suffix: tuple[int, ...]


def frame(model: Model, messages: tuple[Message, ...]) -> Frame:
    try:
        parts = _render(model, messages)
    except UserError:
        # Gemma's template, for one, has no system role.
        system, first, *rest = messages
        messages = (Message("user", f"{system.content}\n\n{first.content}"), *rest)
        parts = _render(model, messages)
    prefix = model.tokenise(parts[0], control=True)
    for message, following in zip(messages, parts[1:], strict=False):
        prefix += model.tokenise(message.content) + model.tokenise(following, control=True)
    if model.adds_bos and prefix[:1] != [model.bos]:
        prefix.insert(0, model.bos)
    while prefix[:2] == [model.bos, model.bos]:
        del prefix[0]
    return Frame(tuple(prefix), tuple(model.tokenise(parts[-1], control=True)))


def _render(model: Model, messages: tuple[Message, ...]) -> list[str]:
    """The template's own text round the messages and one more from the user."""
    if not (template := model.chat_template):
        raise UserError("the model has no chat template; use an instruction-tuned model, converted with its template")
    roles = [*(message.role for message in messages), "user"]
    turns = [{"role": role, "content": f"\ue000{index}\ue001"} for index, role in enumerate(roles)]
    bos, eos = (model.piece(token).decode(errors="replace") for token in (model.bos, model.eos))
    try:
        formatter = Jinja2ChatFormatter(template, eos_token=eos, bos_token=bos)
        text = formatter(messages=turns, enable_thinking=False).prompt  # type: ignore[arg-type,unused-ignore]
    except (TemplateError, ValueError, TypeError) as error:
        raise UserError(f"the model's chat template fails: {error}") from None
    parts = _PLACEHOLDER.split(text)
    if parts[1::2] != [str(index) for index in range(len(roles))]:
        raise UserError("the model's chat template drops or repeats a message")
    return parts[::2]
