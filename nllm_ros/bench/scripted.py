"""The tuned path and plain llama-cpp-python, on one copy of the weights, each steered to a given answer.

Every pass and every test against the grammar really runs. Only the winning score is planted, so
that both write the same plan whatever the model knows.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from llama_cpp.llama import Llama
from llama_cpp.llama_grammar import LlamaGrammar

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Ok
from nllm_ros.inference.engine import MOST_ANSWER_TOKENS, Cancelled, Completion
from nllm_ros.inference.llama.chat import frame
from nllm_ros.inference.llama.context import BATCH_TOKENS, Context, Scores
from nllm_ros.inference.llama.engine import LlamaEngine, usual_threads
from nllm_ros.inference.llama.model import Model, logged_error, silence_log
from nllm_ros.inference.notation import FULL, NOTATIONS
from nllm_ros.inference.prompt import SiteNames, task_for
from nllm_ros.inference.proposer import expand


@dataclass(frozen=True, slots=True)
class Cost:
    wall_s: float = 0
    cpu_s: float = 0
    passes: int = 0
    tokens: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.wall_s + other.wall_s, self.cpu_s + other.cpu_s, self.passes + other.passes, self.tokens + other.tokens
        )


class _Script:
    """Plants one answer, and counts the work done to write it."""

    def __init__(self) -> None:
        self._answer: deque[int] = deque()
        self._batches: list[int] = []

    def count(self, tokens: Sequence[int]) -> None:
        self._batches.append(len(tokens))

    def steer(self, scores: Scores) -> Scores:
        scores[self._answer.popleft()] = scores.max() + 1
        return scores

    def run(self, answer: list[int], write: Callable[[], Completion], plan: str) -> Cost:
        self._answer, self._batches = deque(answer), []
        wall, cpu = time.perf_counter(), time.process_time()
        written = write()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        if written != Ok(plan):
            raise UserError(f"this model cannot be steered to write {plan}")
        return Cost(wall, cpu, sum(math.ceil(size / BATCH_TOKENS) for size in self._batches), sum(self._batches))


class _ScriptedContext(Context):
    def __init__(self, model: Model, capacity: int, threads: int, script: _Script) -> None:
        super().__init__(model, capacity, threads)
        self._script = script

    def feed(self, tokens: Sequence[int], scored: int, cancelled: Cancelled) -> bool:
        self._script.count(tokens)
        return super().feed(tokens, scored, cancelled)

    def scores(self, length: int) -> Scores:
        return self._script.steer(super().scores(length))


class _CountingLlama(Llama):  # type: ignore[misc,unused-ignore]
    def __init__(self, script: _Script, path: str, **settings: Any) -> None:
        super().__init__(path, **settings)
        self._script = script

    def eval(self, tokens: Sequence[int]) -> None:
        self._script.count(tokens)
        super().eval(tokens)


class Plain:
    """``Llama(prompt)`` with a grammar, writing the command language. It reuses a common prefix by itself."""

    def __init__(self, path: Path, settings: ModelConfig, names: SiteNames) -> None:
        self.threads = settings.threads or usual_threads()
        self._script = _Script()
        silence_log()
        try:
            self._llama: Any = _CountingLlama(
                self._script,
                str(path),
                n_ctx=settings.context_size,
                n_threads=self.threads,
                n_threads_batch=self.threads,
                n_gpu_layers=settings.gpu_layers,
                verbose=False,
            )
        except ValueError:
            raise UserError(f"{path}: cannot load the model: {logged_error()}") from None
        self.model = Model(self._llama.model, settings.gpu_layers)
        task = task_for(FULL, names)
        self._frame = frame(self.model, task.messages)
        self._grammar = LlamaGrammar.from_string(task.grammar.gbnf)

    def answer(self, sentence: str, plan: str) -> Cost:
        def write() -> Completion:
            reply = self._llama(
                [*self._frame.prefix, *self.model.tokenise(sentence), *self._frame.suffix],
                grammar=self._grammar,
                temperature=0,
                max_tokens=MOST_ANSWER_TOKENS,
                logits_processor=[lambda _tokens, scores: self._script.steer(scores)],
            )
            return Ok(reply["choices"][0]["text"])

        return self._script.run([*self.model.tokenise(plan), self.model.eos], write, plan)


class Tuned:
    """The engine that flies. It is made on the first answer, which therefore bears the cost of a start."""

    def __init__(self, plain: Plain, settings: ModelConfig, names: SiteNames, identity: str) -> None:
        self._model = plain.model
        self._notation = NOTATIONS[settings.notation]
        self._task = task_for(self._notation, names)
        self._identity = identity
        self._script = _Script()
        self._context = _ScriptedContext(plain.model, settings.context_size, plain.threads, self._script)
        self._engine: LlamaEngine | None = None

    def restart(self) -> None:
        self._context.rewind(0)
        self._engine = None

    def answer(self, sentence: str, plan: str, draft: str) -> Cost:
        def write() -> Completion:
            self._engine = self._engine or LlamaEngine(self._model, self._context, self._task, self._identity)
            return expand(self._engine.complete(sentence, self._spell(draft), lambda: False), self._notation)

        return self._script.run([*self._model.tokenise(self._spell(plan)), self._model.eos], write, plan)

    def _spell(self, plan: str) -> str:
        return self._notation.write(FULL.read(plan) or ())
