"""The tuned decoding path: a prefix that is read once, and a draft verified in the sentence's own batch."""

import os
from pathlib import Path

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Err, Ok
from nllm_ros.inference import checksums
from nllm_ros.inference.engine import MOST_ANSWER_TOKENS, Cancelled, Completion, Task
from nllm_ros.inference.llama.chat import frame
from nllm_ros.inference.llama.constraint import Constraint
from nllm_ros.inference.llama.context import Context
from nllm_ros.inference.llama.model import Model
from nllm_ros.inference.llama.prefix_cache import evaluate_prefix

MOST_DRAFT_TOKENS = 24
"""On a CPU a drafted token costs about half a pass, right or wrong, so the stake is bounded."""

_MOST_THREADS = 8


def usual_threads() -> int:
    """One core is left for the bridge: llama.cpp's threads wait for each other, so sharing one slows them all."""
    return max(1, min(_MOST_THREADS, len(os.sched_getaffinity(0)) - 1))


def identify(path: Path) -> str:
    digest = checksums.remembered_sha256(path)
    checksums.require_recorded(path, digest)
    return f"{path.name} sha256:{digest}"


def open_llama(path: Path, settings: ModelConfig, task: Task) -> "LlamaEngine":
    identity = identify(path)
    model = Model.load(path, settings.gpu_layers)
    try:
        context = Context(model, settings.context_size, settings.threads or usual_threads())
        return LlamaEngine(model, context, task, identity)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


class LlamaEngine:
    def __init__(self, model: Model, context: Context, task: Task, identity: str) -> None:
        self.identity = identity
        self._frame = frame(model, task.messages)
        self._model = model
        self._context = context
        self._constraint = Constraint(model, task.grammar.gbnf)
        needed = len(self._frame.prefix) + len(self._frame.suffix) + MOST_ANSWER_TOKENS
        if needed >= context.capacity:
            raise UserError(f"the prompt and an answer need over {needed} tokens; raise model.context_tokens")
        evaluate_prefix(context, self._frame.prefix, identity)
        # A restored prefix has touched no weights, and they are mapped lazily.
        context.feed(self._frame.suffix[:1], 1, lambda: False)

    def complete(self, sentence: str, draft: str, cancelled: Cancelled) -> Completion:
        context = self._context
        prompt = [*self._model.tokenise(sentence), *self._frame.suffix]
        answer_at = len(self._frame.prefix) + len(prompt)
        if answer_at + MOST_ANSWER_TOKENS > context.capacity:
            return Err("overflow")
        guess = self._model.tokenise(draft)[:MOST_DRAFT_TOKENS]
        context.rewind(len(self._frame.prefix))
        self._constraint.restart()
        if not context.feed(prompt + guess, 1 + len(guess), cancelled):
            return Err("cut_off")
        answer: list[int] = []
        while len(answer) < MOST_ANSWER_TOKENS:
            length = answer_at + len(answer)
            token = self._constraint.choose(context.scores(length))
            if token is None:
                break
            if self._model.ends_answer(token):
                return Ok(b"".join(map(self._model.piece, answer)).decode(errors="replace"))
            answer.append(token)
            # While the model has chosen what was drafted, its next scores are already there.
            if answer != guess[: len(answer)]:
                context.rewind(length)
                if not context.feed([token], 1, cancelled):
                    break
        return Err("cut_off")
