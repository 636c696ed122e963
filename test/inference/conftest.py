import json
import socket
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nllm_ros.domain.config import Config
from nllm_ros.inference.worker import open_worker


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    """The folder of pulled models, which is never the user's own."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for variable in ("HF_TOKEN", "NLLM_MODEL_KEY"):
        monkeypatch.delenv(variable, raising=False)
    return tmp_path / "data" / "nllm_ros" / "models"


@pytest.fixture
def until():
    def wait(condition, timeout_s=120):
        deadline = time.monotonic() + timeout_s
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.02)

    return wait


@pytest.fixture
def start_worker():
    """Opens a worker with the given keys of the ``model`` section."""
    with ExitStack() as workers:

        def start(proposer="model", **model):
            worker = open_worker(Config.model_validate({"version": 1, "proposer": proposer, "model": model}))
            if worker:
                workers.callback(worker.close)
            return worker

        yield start


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        with suppress(ConnectionError):
            self.server.answer(self)

    do_POST = do_GET

    def reply(self, content, status=200, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in ({"Content_Length": len(data)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Starts an HTTP server on loopback that hands each request to a function. Returns its URL."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as servers:

        def start(answer):
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Request))
            server.answer = answer
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}"

        yield start


@pytest.fixture
def dead_url(monkeypatch):
    """A port that is ours, and on which nothing listens."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
