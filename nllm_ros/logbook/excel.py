"""CSV as Japanese Excel needs it, in which no text is run as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from nllm_ros.sites.items import printable

Row: TypeAlias = Sequence[str | float | None]

_BOM = "\ufeff"  # without it, Japanese Excel reads the file as CP932


def csv_lines(rows: Iterable[Row], width: int) -> Iterator[str]:
    yield _BOM
    for row in rows:
        line = io.StringIO()
        cells = (_as_text(cell) if isinstance(cell, str) else cell for cell in row)
        csv.writer(line).writerow([*cells, *[""] * (width - len(row))])
        yield line.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins with one of these, in full width too."""
    cell = printable(cell)
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).startswith(("=", "+", "-", "−", "@")) else cell
