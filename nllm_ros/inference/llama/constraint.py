"""Greedy choice under a GBNF grammar."""

import ctypes
from typing import Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from nllm_ros.domain.errors import UserError
from nllm_ros.inference.llama.context import Scores
from nllm_ros.inference.llama.model import Model, logged_error

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_SHORTLIST = 256


class Constraint:
    def __init__(self, model: Model, gbnf: str) -> None:
        self._sampler: Any = llama_cpp.llama_sampler_init_grammar(model.vocabulary, gbnf.encode(), b"root")
        if not self._sampler:  # sampling with it would be a segmentation fault
            raise UserError(f"llama.cpp rejects the grammar: {logged_error()}")

    def restart(self) -> None:
        llama_cpp.llama_sampler_reset(self._sampler)

    def choose(self, scores: Scores) -> int | None:
        """Take the best token that the grammar allows; None if it allows none.

        Testing a token costs far more than ranking it, and the best is nearly always allowed.
        """
        token = self._best_allowed(scores, np.array([scores.argmax()]))
        if token is None and len(scores) > _SHORTLIST:
            token = self._best_allowed(scores, np.argpartition(scores, -_SHORTLIST)[-_SHORTLIST:])
        if token is None:
            token = self._best_allowed(scores, np.arange(len(scores)))
        if token is not None:
            llama_cpp.llama_sampler_accept(self._sampler, token)
        return token

    def _best_allowed(self, scores: Scores, tokens: NDArray[np.intp]) -> int | None:
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"], candidates["logit"] = tokens, scores[tokens]
        data = candidates.ctypes.data_as(llama_cpp.llama_token_data_p)
        array = llama_cpp.llama_token_data_array(data=data, size=len(tokens), selected=-1, sorted=False)
        llama_cpp.llama_sampler_apply(self._sampler, ctypes.byref(array))  # type: ignore[arg-type,unused-ignore]
        best = candidates[candidates["logit"].argmax()]
        return int(best["id"]) if np.isfinite(best["logit"]) else None
