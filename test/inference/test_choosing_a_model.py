import pytest
from pydantic import ValidationError
from support.small_model import small_model

from nllm_ros.domain.config.model import ModelConfig
from nllm_ros.domain.errors import UserError
from nllm_ros.inference import store, worker


def put(path, content=b"GGUF"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_auto_works_without_a_model_and_does_not_find_the_test_model(start_worker):
    small_model()
    assert start_worker("auto") is None


def test_the_phrase_reader_never_looks_for_a_model(start_worker):
    assert start_worker("phrases", path="missing.gguf") is None


def test_the_model_proposer_says_how_to_get_a_model(start_worker):
    with pytest.raises(UserError, match="nllm-ros model pull"):
        start_worker()


def test_a_model_that_was_asked_for_is_never_silently_done_without(start_worker, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="no such model file"):
        start_worker("auto", path=str(tmp_path / "missing.gguf"))
    monkeypatch.setattr(worker, "find_spec", lambda name: None)
    with pytest.raises(UserError, match="pip install llama-cpp-python"):
        start_worker("auto", path=str(put(tmp_path / "model.gguf")))


def test_the_default_is_the_first_of_the_catalogue_that_is_installed(models):
    put(models / "another" / "a.gguf")
    put(models / "swallow-8b" / "0123.part")
    smaller = put(models / "swallow-2b" / "z.gguf")
    assert store.default_model() == smaller == store.locate("swallow-2b")
    with pytest.raises(UserError, match="model pull swallow-8b"):
        store.locate("swallow-8b")


def test_a_folder_stands_for_its_one_model(tmp_path):
    folder = tmp_path / "モデル [1]"
    first = put(folder / "big-00001-of-00002.GGUF")
    for name in ("big-00002-of-00002.GGUF", "mmproj-f16.gguf", "._big.gguf", "README.md"):
        put(folder / name)
    assert store.locate(str(folder)) == first
    put(folder / "other.gguf")
    with pytest.raises(UserError, match="holds 2 models"):
        store.locate(str(folder))


@pytest.mark.parametrize("content", [b"", b"<!DOCTYPE html>", b"version https://git-lfs.github.com/spec/v1\n"])
def test_a_file_that_is_no_model_is_named(tmp_path, content):
    with pytest.raises(UserError, match=r"model\.gguf: not a GGUF"):
        store.locate(str(put(tmp_path / "model.gguf", content)))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"engine": "openai", "url": "http://192.0.2.1:8080/v1"}, "allow_remote"),
        ({"engine": "openai", "url": "http://localhost.example/v1"}, "allow_remote"),
        ({"engine": "openai", "url": "http://me:word@127.0.0.1/v1"}, "password"),
        ({"engine": "openai", "url": "127.0.0.1:8080"}, "must look like"),
        ({"engine": "openai", "path": "a.gguf"}, "path is for"),
        ({"engine": "ollama"}, "name"),
        ({"name": "swallow"}, "for a server"),
    ],
)
def test_settings_that_do_not_suit_the_engine_are_refused(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        ModelConfig(**keys)


def test_a_server_elsewhere_can_be_allowed():
    assert (
        ModelConfig(engine="openai", url="http://192.0.2.1/v1/", allow_remote=True).server_url == "http://192.0.2.1/v1"
    )
