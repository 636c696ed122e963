"""``nllm-ros model``, against a hub on loopback that lists files and redirects to storage as the real one does."""

import fcntl
import hashlib
import random
import shutil
import threading
import time
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download
from huggingface_hub.utils import _http

from nllm_ros.cli.main import main
from nllm_ros.inference import pull, store
from nllm_ros.inference.catalogue import CATALOGUE

CONTENT = b"GGUF" + random.Random(0).randbytes(1_000_000)
DIGEST = hashlib.sha256(CONTENT).hexdigest()
DEFAULT = CATALOGUE[0]


class Hub:
    def __init__(self, serve):
        self.files = [DEFAULT.file, "other-Q8_0.gguf", "big-00001-of-00002.gguf"]
        self.content, self.digest = CONTENT, DIGEST
        self.status, self.page, self.takes_ranges = 200, None, True
        self.cuts = []  # for each download in turn, how many bytes get through
        self.busy = []  # for each request to the hub in turn, whether it gets a 429
        self.offsets, self.tokens = [], {}
        self.url, self._storage = serve(self._front), serve(self._send)

    def _front(self, request):
        self.tokens["hub"] = request.headers["Authorization"]
        if self.busy and self.busy.pop(0):
            request.reply(b"", 429)
        elif self.page or self.status != 200:
            request.reply(self.page or b"", self.status)
        elif request.path.startswith("/api/models/"):
            readme = {"type": "file", "path": "README.md", "size": 10, "oid": "0" * 40}
            lfs = {"oid": self.digest, "size": len(CONTENT), "pointerSize": 130}
            if request.path.endswith("cursor=2"):
                request.reply([readme | {"path": name, "lfs": lfs} for name in self.files])
            else:
                request.reply([readme], Link=f'<{self.url}{request.path}&cursor=2>; rel="next"')
        else:
            assert request.path.partition("/resolve/main/")[2] in self.files
            request.reply(b"", 302, Location=f"{self._storage}/blob")

    def _send(self, request):
        self.tokens["storage"] = request.headers["Authorization"]
        self.offsets.append(int(request.headers.get("Range", "bytes=0-")[6:-1]))
        offset = self.offsets[-1] if self.takes_ranges else 0
        rest = self.content[offset:]
        request.reply(rest[: self.cuts.pop(0) if self.cuts else None], 206 if offset else 200, Content_Length=len(rest))


@pytest.fixture(autouse=True)
def hub(serve, monkeypatch, tmp_path):
    hub = Hub(serve)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100_000)
    for module in (file_download, _http):  # the library's pauses between tries
        monkeypatch.setattr(module, "time", SimpleNamespace(**{**vars(time), "sleep": lambda _: None}))
    return hub


@pytest.fixture
def model(capsys):
    def run(*words):
        status = main(["model", *map(str, words)])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def one_line(ran):
    (line,) = ran.err.splitlines()
    assert ran.status == 2
    return line


def test_a_pulled_model_is_whole_listed_verified_and_the_default(model, models):
    assert "None is installed" in model("list").out
    pulled = model("pull")
    path = models / DEFAULT.name / DEFAULT.file
    assert (pulled.status, pulled.out) == (0, f"{path}\n")
    assert DEFAULT.licence in pulled.err
    assert "100%" in pulled.err
    assert path.read_bytes() == CONTENT
    assert store.default_model() == path
    assert str(path) in model("list").out
    assert model("verify").out == f"{path}: OK\n"


def test_a_model_is_fetched_once(model, hub):
    assert [model("pull").status, model("pull").status] == [0, 0]
    assert hub.offsets == [0]


def test_a_download_carries_on_for_as_long_as_it_gets_further(model, hub):
    hub.cuts = [100_000, 0, 100_000, 0, 100_000, 0]
    assert model("pull").status == 0
    assert hub.offsets == [0, 100_000, 100_000, 200_000, 200_000, 300_000, 300_000]


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_failed_download_installs_nothing_and_is_resumed(model, hub, takes_ranges):
    hub.cuts, hub.takes_ranges = [400_000, *[0] * 5], takes_ranges
    failed = model("pull")
    assert failed.status == 2
    assert "pull again to resume" in failed.err
    assert store.installed() == []
    assert model("pull").status == 0
    assert hub.offsets[-1] == (400_000 if takes_ranges else 0)
    assert store.default_model().read_bytes() == CONTENT


def test_half_of_an_older_version_is_not_resumed(model, hub):
    hub.cuts = [400_000, *[0] * 5]
    assert model("pull").status == 2
    hub.content = CONTENT[:4] + CONTENT[:3:-1]
    hub.digest = hashlib.sha256(hub.content).hexdigest()
    assert model("pull").status == 0
    assert store.default_model().read_bytes() == hub.content


def test_a_download_with_the_wrong_checksum_is_discarded(model, hub, models):
    hub.content = CONTENT[:-1] + bytes([CONTENT[-1] ^ 1])
    assert "wrong checksum" in model("pull").err
    assert list((models / DEFAULT.name).iterdir()) == []


def test_a_pinned_checksum_is_held_against_the_hub(model, hub):
    assert "not the one given" in model("pull", "--sha256", "0" * 64).err
    assert hub.offsets == []
    assert model("pull", "--sha256", DIGEST.upper()).status == 0


def test_damage_is_found_and_another_pull_mends_it(model):
    model("pull")
    store.default_model().write_bytes(CONTENT[:-1])
    verified = model("verify", DEFAULT.name)
    assert verified.status == 1
    assert "DAMAGED" in verified.out
    assert [model("pull").status, model("verify").status] == [0, 0]


def test_a_file_with_no_checksum_is_not_called_sound(model, tmp_path):
    path = tmp_path / "own.gguf"
    path.write_bytes(CONTENT)
    assert model("verify", path).status == 1
    assert model("verify", path, "--sha256", DIGEST).status == 0
    assert model("verify").status == 2


def test_any_file_on_the_hub_can_be_pulled_and_goes_by_its_repositorys_name(model):
    assert model("pull", "someone/some-model/*q8_0.gguf").status == 0
    assert store.locate("some-model").name == "other-Q8_0.gguf"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("swallow", "swallow-8b"),
        ("someone/../file.gguf", "OWNER/REPOSITORY/FILE"),
        ("someone/model/missing.gguf", "other-Q8_0.gguf"),
        ("someone/model/*.gguf", "3 models"),
        ("someone/model/big*", "split model"),
    ],
)
def test_a_source_that_is_not_one_model_gets_the_choices(model, models, source, cause):
    assert cause in model("pull", source).err
    assert not models.exists()


def test_the_token_goes_to_the_hub_and_not_to_its_storage(model, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up\n")
    assert model("pull").status == 0
    assert hub.tokens == {"hub": "Bearer made-up", "storage": None}


@pytest.mark.parametrize(
    ("status", "page", "cause"),
    [(403, None, "HF_TOKEN"), (404, None, "HTTP 404"), (503, None, "cannot reach"), (200, b"<html>", "log-in page")],
)
def test_a_hub_that_will_not_answer_gives_one_line(model, hub, status, page, cause):
    hub.status, hub.page = status, page
    assert cause in one_line(model("pull"))


def test_a_gated_model_whose_checksum_is_hidden_gets_the_hint(model, hub):
    hub.digest = "*" * 64
    assert "set HF_TOKEN" in one_line(model("pull"))


def test_a_hub_that_asks_for_patience_is_asked_again(model, hub):
    hub.busy = [True, False, True, False, True, True]
    assert model("pull").status == 0
    assert hub.busy == []


def test_a_hub_that_says_nothing_is_given_up(model, serve, monkeypatch):
    over = threading.Event()
    monkeypatch.setenv("HF_ENDPOINT", serve(lambda _request: over.wait()))
    monkeypatch.setattr(pull, "SILENCE_S", 0.05)
    assert "cannot reach" in one_line(model("pull"))
    over.set()


@pytest.mark.parametrize(("name", "value"), [("HF_TOKEN", "made-upあ"), ("HF_ENDPOINT", "made-up")])
def test_a_bad_setting_is_named_and_not_shown(model, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    line = one_line(model("pull"))
    assert (name in line, "made-up" in line) == (True, False)


def test_being_offline_gives_one_line(model, dead_url, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", dead_url)
    assert "cannot reach the model hub" in one_line(model("pull"))


def test_a_full_disk_is_noticed_before_the_download(model, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    assert "GB free" in model("pull").err
    assert hub.offsets == []


def test_two_pulls_do_not_write_one_file(model, models):
    (models / DEFAULT.name).mkdir(parents=True)
    with (models / DEFAULT.name / f"{DIGEST}.part").open("ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert "another" in model("pull").err
