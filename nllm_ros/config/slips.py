"""Finds the slips that a Japanese keyboard makes in YAML, to explain a file that does not load. No I/O.

Full-width characters are right in a name, so each rule looks only where YAML wants its own punctuation, a key or
a number. The mended text is only ever tried: nothing flies on a guess at what a limit said.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

_Mend: TypeAlias = Callable[[re.Match[str]], str]

_LONGEST_LINE = 1000
_REIWA_0 = 2018
_HIDDEN = "\0"
_QUOTED_OR_COMMENT = re.compile(r"""(?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*'|(?<![^ \t])#.*)""")
_QUOTED_DATE = re.compile(r"""(valid_(?:from|until): )["']([^"']*)["']""")
_WORTH_A_LOOK = re.compile(r"[^ -~\r]|:\S|valid_")
_ASCII = str.maketrans("−ー‐–—―ｰ・。〜～、､“”‘’【】", "--------.--,,\"\"''[]")
_ODD_SPACE = "\u3000\xa0\u2002-\u200b\ufeff"
_WIDE = "０-９Ａ-Ｚａ-ｚ＿．＋－−ー‐–—―。：／〜～"
_VALUE_ENDS = r"(?=\s*(?:[,}\]]|:\s|:$|$)|\s+\0)"


def _narrow(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0].translate(_ASCII))


def _spaced(found: re.Match[str]) -> str:
    return _narrow(found).strip() + " "


def _indent(found: re.Match[str]) -> str:
    return re.sub("[^ ]", " ", re.sub("[\u200b\ufeff]", "", re.sub("[\u3000\t]", "  ", found[0])))


def _colon(found: re.Match[str]) -> str:
    """Only the first colon of an entry is YAML's. After it, one is part of the value."""
    entry = re.split(r"[{,]", found.string[: found.start()])[-1]
    rest = re.split(r"[{\[,]", found.string[found.end() :])[0]
    return found[0] if re.search(r": |：", entry) or re.search(r":(\s|$)", rest) else ": "


def _comma(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    return ", " if re.search(r"[\[{}]", before) or not after.strip() else found[0]


def _date(found: re.Match[str]) -> str:
    year = int(found["year"].replace("元", "1")) + _REIWA_0 * bool(found["era"])
    return f"{year}-{int(found['month']):02}-{int(found['day']):02}"


def _word(found: re.Match[str]) -> str:
    return narrow if (narrow := _narrow(found)).isascii() else found[0]


_RULES: tuple[tuple[str, _Mend], ...] = (
    (rf"^[ \t{_ODD_SPACE}]+", _indent),
    (rf"[{_ODD_SPACE}]+[#＃]|(?<=[\d}}\]])＃", lambda _: " #"),
    (r"(?<!\S)＃", _narrow),
    (r"[｛｝“”‘’]|(?<=[:：\s])[［【](?=.*[］】]\s*(?:[,、，}｝\0]|$))|[］】](?=\s*(?:[,、，}｝\0]|$))", _narrow),
    (rf"[、，､] *|(?<=[\d\]])[{_ODD_SPACE}]+(?=[a-z_]+[:：])", _comma),
    (r"： *|(?<=[a-z_]):(?=[-\d{\[])", _colon),
    (r"(?<![^ ])[－ー−・](?:\s+|(?=[a-z{]))", _spaced),
    (rf"(?<=[-:,\[{{ ])[{_ODD_SPACE}]+|[{_ODD_SPACE}]+(?=[:,\]}} ]|$)", lambda _: " "),
    (rf"(?<![^\s\[{{,])[-+.:/\w{_WIDE}]+?{_VALUE_ENDS}", _word),
    (
        r"(?:(?<=valid_from: )|(?<=valid_until: ))(?P<era>令和|R)?(?P<year>\d{4}|(?(era)(?:\d\d?|元)|(?!)))[-/.年]?"
        r"(?P<month>\d\d?)[-/.月]?(?P<day>\d\d?)日?(?!\d)",
        _date,
    ),
)


def mend(text: str) -> tuple[str, list[str]]:
    """The text without its slips, and each of them: the line, the characters, and what to write."""
    lines, slips = text.split("\n"), []
    for index, line in enumerate(lines):
        if len(line) <= _LONGEST_LINE and _WORTH_A_LOOK.search(line):
            lines[index], changes = _mend_line(line.removesuffix("\r"))
            slips += [f"line {index + 1}: {change}" for change in dict.fromkeys(changes)]
    return "\n".join(lines), slips


def _mend_line(line: str) -> tuple[str, list[str]]:
    line, changes = _QUOTED_DATE.sub(r"\1\2", line), []
    for pattern, mended in _RULES:
        code = _QUOTED_OR_COMMENT.sub(lambda found: _HIDDEN * len(found[0]), line)
        wanted = [(found, mended(found)) for found in re.finditer(pattern, code)]
        edits = [(found, right) for found, right in wanted if right != found[0]]
        changes += [f"in place of {_named(found[0])}, write {_named(right)}" for found, right in edits]
        for found, right in reversed(edits):
            line = line[: found.start()] + right + line[found.end() :]
    return line, changes


def _named(text: str) -> str:
    """A space cannot be seen, and a full-width mark is easily taken for the other."""
    if not text.strip(" "):
        return {0: "nothing", 1: "an ordinary space"}.get(len(text), f"{len(text)} ordinary spaces")
    odd = next((each for each in text if not " " <= each <= "~"), None)
    if odd is None or (odd.isalpha() and unicodedata.east_asian_width(odd) == "W" and odd != "ー"):
        return repr(text) if '"' in text else f'"{text}"'
    width = "full-width " * (unicodedata.east_asian_width(odd) in "FW")
    kind = "tab" if odd == "\t" else "space" if odd.isspace() else "character"
    return f'"{text}" ({width}{kind} U+{ord(odd):04X})'
