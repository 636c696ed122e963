"""The server engines against the replies that Ollama, llama-server and vLLM document, the bad ones above all."""

import pytest

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.result import Err, Ok
from nllm_ros.inference.notation import TERSE
from nllm_ros.inference.prompt import SiteNames, task_for
from nllm_ros.inference.proposer import expand, open_engine

TASK = task_for(TERSE, SiteNames())
BOTH = pytest.mark.parametrize("engine", ["ollama", "openai"])


def said(engine, text, reason="stop"):
    if engine == "ollama":
        return {"message": {"role": "assistant", "content": f'"{text}"'}, "done": True, "done_reason": reason}
    return {"choices": [{"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": reason}]}


class Server:
    def __init__(self, serve):
        self.url = serve(self._answer)
        self.obeys, self.reply, self.request = True, None, None
        self.listing = {"models": [{"name": "swallow:latest", "digest": "ab12"}], "data": [{"id": "swallow"}]}

    def open(self, engine, **settings):
        self.engine = engine
        name = "swallow" if engine == "ollama" else None
        return open_engine(ModelConfig(engine=engine, url=self.url, name=name, **settings), TASK)

    def ask(self, engine, *reply, **headers):
        self.reply = lambda request: request.reply(*reply, **headers)
        return expand(self.open(engine).complete("着陸して", "", lambda: False), TERSE)

    def _answer(self, request):
        self.request, body = request, request.body
        if body is None:
            request.reply(self.listing)
        elif body["messages"][-1]["content"]:
            self.reply(request)
        else:
            word = body["format"]["pattern"][1:-1] if self.engine == "ollama" else body["grammar"].split('"')[1]
            request.reply(said(self.engine, word if self.obeys else "How can I help?"))


@pytest.fixture
def server(serve):
    return Server(serve)


@BOTH
def test_a_whole_answer_is_expanded(server, engine):
    assert server.ask(engine, said(engine, "land; home")) == Ok("LAND(); RTH()")


@BOTH
@pytest.mark.parametrize("reason", ["length", "abort", None])
def test_an_answer_that_parses_but_was_cut_off_is_refused(server, engine, reason):
    assert server.ask(engine, said(engine, "land", reason)) == Err("cut_off")


def test_a_stop_string_of_ollamas_is_not_taken_for_the_end(server):
    assert server.ask("ollama", {"message": {"content": '"up100'}, "done_reason": "stop"}) == Err("cut_off")


@BOTH
def test_a_grammar_dropped_for_one_answer_is_a_refusal(server, engine):
    assert server.ask(engine, said(engine, "Sure: land")) == Err("unavailable")


@BOTH
def test_a_server_that_ignores_grammars_is_not_used(server, engine):
    server.obeys = False
    with pytest.raises(UserError, match="ignores the grammar"):
        server.open(engine)


@pytest.mark.parametrize(
    ("engine", "error"),
    [
        ("ollama", "the input length exceeds the context length"),
        ("openai", {"code": 400, "message": "the request exceeds the available context size"}),
        ("openai", {"code": 400, "message": "This model's maximum context length is 2048 tokens."}),
    ],
)
def test_an_overflowing_context_is_a_refusal(server, engine, error):
    assert server.ask(engine, {"error": error}, 400) == Err("overflow")


@BOTH
@pytest.mark.parametrize(
    "reply", [(b"<html>",), ({"choices": []},), (b"[" * 5_000_000,), ({"error": "busy"}, 503)], ids=range(4)
)
def test_any_other_reply_is_a_refusal(server, engine, reply):
    assert server.ask(engine, *reply) == Err("unavailable")


def test_a_sentence_follows_no_redirect_and_no_proxy(server, serve, monkeypatch):
    strayed = []
    elsewhere = serve(strayed.append)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", elsewhere)
    assert server.ask("openai", b"", 307, Location=elsewhere) == Err("unavailable")
    assert strayed == []


def test_the_grammar_goes_under_the_keys_of_both_llama_server_and_vllm(server, monkeypatch):
    monkeypatch.setenv("NLLM_MODEL_KEY", "made-up")
    server.ask("openai", said("openai", "land"))
    body = server.request.body
    assert body["grammar"] == body["structured_outputs"]["grammar"] == TASK.grammar.gbnf
    assert (body["model"], body["temperature"]) == ("swallow", 0)
    assert server.request.headers["Authorization"] == "Bearer made-up"


def test_a_key_that_cannot_be_sent_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("NLLM_MODEL_KEY", "made\nup")
    with pytest.raises(UserError, match="the key") as raised:
        server.open("openai")
    assert "made" not in str(raised.value)


def test_ollama_is_told_to_keep_the_model_and_all_of_the_prompt(server):
    server.ask("ollama", said("ollama", "land"))
    body = server.request.body
    assert (body["keep_alive"], body["truncate"], body["shift"]) == (-1, False, False)


def test_a_model_that_ollama_runs_elsewhere_needs_leave(server):
    server.listing["models"][0]["remote_host"] = "https://models.example"
    with pytest.raises(UserError, match=r"models\.example"):
        server.open("ollama")
    assert server.open("ollama", allow_remote=True).identity == "swallow:latest ollama:ab12"


@pytest.mark.parametrize(("engine", "cure"), [("ollama", "ollama list"), ("openai", "model.name")])
def test_a_server_without_the_model_says_what_to_do(server, engine, cure):
    server.listing = {}
    with pytest.raises(UserError, match=cure):
        server.open(engine)


def test_a_server_that_is_not_running_is_named(dead_url):
    with pytest.raises(UserError, match=f"{dead_url} cannot be used: no answer"):
        open_engine(ModelConfig(engine="openai", url=dead_url), TASK)
