"""Turns an engine's raw answers into the command language, and picks the engine."""

from pathlib import Path

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.result import Err, Ok
from nllm_ros.inference.engine import Completion, InferenceEngine, Task
from nllm_ros.inference.notation import FULL, Notation


def open_engine(settings: ModelConfig, task: Task) -> InferenceEngine:
    """Imports only the engine that is asked for, since llama-cpp-python is optional."""
    if settings.path is not None:
        from nllm_ros.inference.llama.engine import open_llama

        return open_llama(Path(settings.path), settings, task)
    from nllm_ros.inference.servers import OllamaEngine, OpenAiEngine

    return OllamaEngine(settings, task) if settings.engine == "ollama" else OpenAiEngine(settings, task)


def expand(completion: Completion, notation: Notation) -> Completion:
    """Text outside the notation means that the engine dropped the grammar, so none of it is used."""
    if isinstance(completion, Err):
        return completion
    calls = notation.read(completion.value)
    return Err("unavailable") if calls is None else Ok(FULL.write(calls))
