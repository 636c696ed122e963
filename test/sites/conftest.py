import json
from dataclasses import dataclass

import pytest

from nllm_ros.cli.main import main
from nllm_ros.config.load import load_config


@dataclass
class Run:
    code: int
    said: str


class Workbench:
    """Runs ``nllm-ros site`` on files in a scratch folder."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.output = folder / "out.yaml"

    def write(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content, ensure_ascii=False)
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *words):
        code = main(["site", *map(str, words)])
        return Run(code, "".join(self._capsys.readouterr()))

    def imports(self, name, content, *options):
        """The site as the commander loads it, and what the import said."""
        run = self.run("import", self.write(name, content), "--output", self.output, *options)
        assert run.code == 0, run.said
        return load_config(self.output).site, run.said

    def refuses(self, name, content, *options):
        run = self.run("import", self.write(name, content), "--output", self.output, *options)
        assert run.code == 2, run.said
        assert not self.output.exists()
        return run.said


@pytest.fixture
def bench(tmp_path, capsys):
    return Workbench(tmp_path, capsys)
