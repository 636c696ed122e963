"""The manual's examples run, its links lead somewhere, and it names every setting."""

import re
from pathlib import Path

import pytest

from nllm_ros.api import load_config
from nllm_ros.domain import config
from nllm_ros.domain.config import site as site_config

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(name), re.DOTALL)


@pytest.mark.parametrize("example", blocks("configuration.md", "yaml"), ids=len)
def test_each_example_configuration_loads(tmp_path, example):
    (tmp_path / "site.yaml").write_text(example, encoding="utf-8")
    assert load_config(tmp_path / "site.yaml").site.no_fly


def test_the_python_example_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    _, example = blocks("python.md", "python")  # test/client flies the first
    exec(example, names := {})
    assert "150" in names["decision"].reply


def test_every_setting_is_documented():
    sections = (config.Config, config.Limits, config.Budget, config.Risk, config.ApprovalPolicy, site_config.SiteConfig)
    assert [
        key for section in sections for key in section.model_fields if f"`{key}`" not in text_of("configuration.md")
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    text = page.read_text(encoding="utf-8")
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert [name for name in re.findall(r"`(test/[\w/*.]+)`", text) if not list(ROOT.glob(name))] == []
