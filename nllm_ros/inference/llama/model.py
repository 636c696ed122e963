"""A loaded GGUF file: its weights and its vocabulary. It holds no conversation."""

import ctypes
from pathlib import Path
from typing import Any

import llama_cpp

from nllm_ros.domain.errors import UserError

_LOG_ERROR = 4
_errors: list[str] = []


def _log(level: int, text: bytes, _data: object) -> None:
    if level == _LOG_ERROR and not _errors:
        _errors.append(text.decode(errors="replace").strip())


_LOG_CALLBACK = llama_cpp.llama_log_callback(_log)


def silence_log() -> None:
    """llama.cpp gives the cause of a failure only in its log, so the first error is kept."""
    _errors.clear()
    llama_cpp.llama_log_set(_LOG_CALLBACK, ctypes.c_void_p())


def logged_error() -> str:
    return _errors.pop() if _errors else "llama.cpp gave no reason"


class Model:
    def __init__(self, pointer: Any, gpu_layers: int) -> None:
        self.pointer = pointer
        self.on_gpu: bool = gpu_layers != 0 and llama_cpp.llama_supports_gpu_offload()
        self.vocabulary: Any = llama_cpp.llama_model_get_vocab(pointer)
        self.size: int = llama_cpp.llama_vocab_n_tokens(self.vocabulary)
        self.bos: int = llama_cpp.llama_vocab_bos(self.vocabulary)
        self.eos: int = llama_cpp.llama_vocab_eos(self.vocabulary)
        self.adds_bos: bool = llama_cpp.llama_vocab_get_add_bos(self.vocabulary)

    @staticmethod
    def load(path: Path, gpu_layers: int) -> "Model":
        silence_log()
        llama_cpp.llama_backend_init()
        parameters = llama_cpp.llama_model_default_params()
        parameters.n_gpu_layers = gpu_layers
        pointer = llama_cpp.llama_model_load_from_file(bytes(path), parameters)
        if not pointer:
            raise UserError(f"{path}: cannot load the model: {logged_error()}")
        if llama_cpp.llama_model_is_recurrent(pointer) or llama_cpp.llama_model_is_hybrid(pointer):
            raise UserError(f"{path}: a recurrent model cannot take back a draft; serve it with llama-server instead")
        return Model(pointer, gpu_layers)

    @property
    def chat_template(self) -> str | None:
        template = llama_cpp.llama_model_chat_template(self.pointer, None)
        return template.decode(errors="replace") if template else None

    def tokenise(self, text: str, *, control: bool = False) -> list[int]:
        """Without ``control``, the spelling of a control token is ordinary text."""
        data = text.encode()
        room = (llama_cpp.llama_token * (len(data) + 2))()
        count = llama_cpp.llama_tokenize(self.vocabulary, data, len(data), room, len(room), False, control)
        return list(room[:count])

    def piece(self, token: int) -> bytes:
        if token < 0:
            return b""
        room = ctypes.create_string_buffer(1024)
        return room[: llama_cpp.llama_token_to_piece(self.vocabulary, token, room, len(room), 0, True)]  # type: ignore[return-value,unused-ignore]

    def ends_answer(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.vocabulary, token))
