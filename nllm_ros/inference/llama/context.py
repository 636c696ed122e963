"""A model's working memory: tokens go in, scores for the next token come out."""

import ctypes
from collections.abc import Sequence
from typing import Any, TypeAlias

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from nllm_ros.domain.errors import UserError
from nllm_ros.inference.engine import Cancelled
from nllm_ros.inference.llama.model import Model, logged_error

Scores: TypeAlias = NDArray[np.float32]

BATCH_TOKENS = 512
_ABORTED = 2


class Context:
    def __init__(self, model: Model, capacity: int, threads: int) -> None:
        self.capacity = capacity
        self.length = 0
        self._vocabulary_size = model.size
        self._batch_start = 0
        self._cancelled: Cancelled = lambda: False
        self._abort = llama_cpp.ggml_abort_callback(lambda _data: self._cancelled())
        parameters = llama_cpp.llama_context_default_params()
        parameters.n_ctx = capacity
        parameters.n_batch = parameters.n_ubatch = BATCH_TOKENS
        parameters.n_threads = parameters.n_threads_batch = threads
        if not model.on_gpu:
            # On a CPU it adds half to the time of a batch as small as a sentence.
            parameters.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        parameters.abort_callback = self._abort
        self._pointer: Any = llama_cpp.llama_init_from_model(model.pointer, parameters)
        if not self._pointer:
            raise UserError(f"cannot make a context of {capacity} tokens: {logged_error()}")
        self._batch = llama_cpp.llama_batch_init(BATCH_TOKENS, 0, 1)

    def feed(self, tokens: Sequence[int], scored: int, cancelled: Cancelled) -> bool:
        """Append ``tokens``, keeping the scores after each of the last ``scored``. False if cancelled."""
        self._cancelled = cancelled
        # Cut from the end, so that the scored tokens share the last batch.
        for end in reversed(range(len(tokens), 0, -BATCH_TOKENS)):
            chunk = tokens[max(0, end - BATCH_TOKENS) : end]
            if cancelled() or not self._forward(chunk, scored if end == len(tokens) else 0):
                return False
        return True

    def scores(self, length: int) -> Scores:
        """For the token that follows the first ``length``. Valid until the next ``feed``."""
        row = llama_cpp.llama_get_logits_ith(self._pointer, length - 1 - self._batch_start)
        return np.ctypeslib.as_array(row, (self._vocabulary_size,))  # type: ignore[arg-type,unused-ignore]

    def rewind(self, length: int) -> None:
        memory: Any = llama_cpp.llama_get_memory(self._pointer)
        llama_cpp.llama_memory_seq_rm(memory, 0, length, -1)
        self.length = length

    def snapshot(self) -> bytearray:
        state = bytearray(llama_cpp.llama_state_seq_get_size(self._pointer, llama_cpp.llama_seq_id(0)))
        llama_cpp.llama_state_seq_get_data(self._pointer, _array(state), len(state), llama_cpp.llama_seq_id(0))
        return state

    def restore(self, state: bytearray, length: int) -> bool:
        taken = llama_cpp.llama_state_seq_set_data(self._pointer, _array(state), len(state), llama_cpp.llama_seq_id(0))
        self.rewind(length if taken else 0)
        return bool(taken)

    def _forward(self, tokens: Sequence[int], scored: int) -> bool:
        batch = self._batch
        batch.n_tokens = len(tokens)
        for index, token in enumerate(tokens):
            batch.token[index] = token
            batch.pos[index] = self.length + index
            batch.n_seq_id[index] = 1
            batch.seq_id[index][0] = 0
            batch.logits[index] = index >= len(tokens) - scored
        status = llama_cpp.llama_decode(self._pointer, batch)
        if status == _ABORTED:
            return False
        if status:
            raise RuntimeError(f"llama.cpp could not decode (status {status}): {logged_error()}")
        self._batch_start = self.length
        self.length += len(tokens)
        return True


def _array(state: bytearray) -> Any:
    return (ctypes.c_uint8 * len(state)).from_buffer(state)
