import re
from pathlib import Path

from importlinter.cli import lint_imports

ROOT = Path(__file__).parent.parent


def test_the_import_contracts_hold():
    assert lint_imports(str(ROOT / "setup.cfg"), no_cache=True) == 0


def test_safety_reads_no_clock_and_no_file_by_a_name_that_needs_no_import():
    sources = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "nllm_ros" / "safety").glob("*.py")}
    assert "chain.py" in sources
    assert [
        name for name, text in sources.items() if re.search(r"\.(now|utcnow|today)\(|\b(open|eval|exec)\(", text)
    ] == []
