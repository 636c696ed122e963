"""Engines that ask a server: Ollama, and anything in the style of OpenAI, such as llama-server or vLLM.

A server may ignore a grammar and still report success, so each must first show that it obeys one.
"""

import json
import os
from abc import ABC, abstractmethod
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Err, Ok
from nllm_ros.inference.engine import MOST_ANSWER_TOKENS, Cancelled, Completion, Grammar, Message, Task
from nllm_ros.inference.transport import Fault, request

KEY_VARIABLE = "NLLM_MODEL_KEY"
_PROBE_WORD = "qzx7"
_PROBE = Grammar(f'root ::= "{_PROBE_WORD}"\n', _PROBE_WORD)


class _Content(BaseModel):
    content: str | None = None


class _OllamaReply(BaseModel):
    message: _Content
    done_reason: str | None = None


class _Choice(BaseModel):
    message: _Content
    finish_reason: str | None = None


class _OpenAiReply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Listed(BaseModel):
    name: str = ""
    digest: str = ""
    id: str = ""
    remote_host: str = ""


class _Listing(BaseModel):
    models: list[_Listed] = []
    data: list[_Listed] = []


class _ServerEngine(ABC):
    def __init__(self, settings: ModelConfig, task: Task) -> None:
        self._settings = settings
        self._task = task
        self._name = settings.name or ""
        try:
            self.identity = self._identify()
            # The probe carries the real prompt, which leaves it in the server's cache.
            if self._ask("", _PROBE, MOST_ANSWER_TOKENS, lambda: False) != _PROBE_WORD:
                raise Fault("it ignores the grammar")
            self._ask("", task.grammar, 1, lambda: False)
        except Fault as fault:
            raise UserError(f"the model server at {settings.server_url} cannot be used: {fault}") from None
        except ValidationError:
            raise UserError(f"{settings.server_url} does not answer as an {settings.engine} server does") from None

    def complete(self, sentence: str, draft: str, cancelled: Cancelled) -> Completion:
        """Neither protocol has a place for the draft."""
        try:
            text = self._ask(sentence, self._task.grammar, MOST_ANSWER_TOKENS, cancelled)
        except (Fault, ValidationError) as fault:
            return Err("overflow" if isinstance(fault, Fault) and fault.is_overflow else "unavailable")
        return Err("cut_off") if text is None else Ok(text)

    def _request(self, path: str, body: Any = None, cancelled: Cancelled = lambda: False) -> bytes:
        return request(self._settings.server_url + path, body, os.environ.get(KEY_VARIABLE), cancelled)

    def _conversation(self, sentence: str) -> list[dict[str, str]]:
        messages = (*self._task.messages, Message("user", sentence))
        return [{"role": message.role, "content": message.content} for message in messages]

    @abstractmethod
    def _identify(self) -> str: ...

    @abstractmethod
    def _ask(self, sentence: str, grammar: Grammar, most_tokens: int, cancelled: Cancelled) -> str | None:
        """None if the model did not end the answer itself."""


class OllamaEngine(_ServerEngine):
    """Ollama takes no GBNF. It is asked for a JSON string that matches a pattern, so answers are in quotes."""

    def _identify(self) -> str:
        names = (self._name.lower(), f"{self._name.lower()}:latest")
        for model in _Listing.model_validate_json(self._request("/api/tags")).models:
            if model.name.lower() in names:
                if model.remote_host and not self._settings.allow_remote:
                    raise Fault(f"it would pass sentences on to {model.remote_host}; choose a local model")
                return f"{model.name} ollama:{model.digest}"
        raise Fault(f"it has no model called {self._name}; see `ollama list`")

    def _ask(self, sentence: str, grammar: Grammar, most_tokens: int, cancelled: Cancelled) -> str | None:
        messages = self._conversation(sentence)
        for message in messages:
            if message["role"] == "assistant":
                message["content"] = json.dumps(message["content"], ensure_ascii=False)
        options = {"temperature": 0, "repeat_penalty": 1, "num_predict": most_tokens}
        options["num_ctx"] = self._settings.context_size
        if self._settings.threads:
            options["num_thread"] = self._settings.threads
        body = {
            "model": self._name,
            "messages": messages,
            "format": {"type": "string", "pattern": f"^{grammar.regex}$"},
            "options": options,
            "stream": False,
            "think": False,
            "keep_alive": -1,
            # Otherwise a long prompt silently loses its beginning.
            "truncate": False,
            "shift": False,
        }
        reply = _OllamaReply.model_validate_json(self._request("/api/chat", body, cancelled))
        text = (reply.message.content or "").strip()
        # It also says "stop" for a stop string of the model's own, which leaves the quotes open.
        return text[1:-1] if reply.done_reason == "stop" and text[:1] == text[-1:] == '"' else None


class OpenAiEngine(_ServerEngine):
    def _identify(self) -> str:
        if not self._name:
            served = _Listing.model_validate_json(self._request("/models")).data
            if len(served) != 1:
                raise Fault(f"it serves {len(served)} models; set model.name")
            self._name = served[0].id
        return f"{self._name} at {self._settings.server_url}"

    def _ask(self, sentence: str, grammar: Grammar, most_tokens: int, cancelled: Cancelled) -> str | None:
        body = {
            "model": self._name,
            "messages": self._conversation(sentence),
            "temperature": 0,
            "max_tokens": most_tokens,
            "grammar": grammar.gbnf,  # llama-server
            "structured_outputs": {"grammar": grammar.gbnf},  # vLLM
            "chat_template_kwargs": {"enable_thinking": False},
        }
        choice = _OpenAiReply.model_validate_json(self._request("/chat/completions", body, cancelled)).choices[0]
        return choice.message.content if choice.finish_reason == "stop" else None
