"""Sudachi's view of the words that the vocabulary lacks: their bounds, sound, part of speech and conjugation."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from sudachipy import Dictionary, SplitMode

Part: TypeAlias = Literal["noun", "person", "numeral", "other"]
_NOUNS = ("名詞", "代名詞", "接尾辞", "接頭辞", "形状詞")
_IN_A_NAME = ("名詞", "接尾辞", "接頭辞", "形状詞", "記号", "補助記号", "空白")
_FORMS_IN_A_NAME = ("連体形", "連用形-一般", "語幹")
_GODAN = dict(zip("ワカガサタナバマラ", "うくぐすつぬぶむる", strict=True))


class Morpheme(NamedTuple):
    """``conjugation`` is a state of endings.yaml, entered after ``stem``; both are empty if it does not conjugate."""

    start: int
    end: int
    part: Part
    reading: str
    stem: str
    conjugation: str


@cache
def _dictionary() -> Dictionary:
    return Dictionary()


class Sudachi:
    def __init__(self) -> None:
        self._tokenizer = _dictionary().tokenizer(SplitMode.C)

    def morphemes(self, text: str) -> list[Morpheme]:
        found = []
        for morpheme in self._tokenizer.tokenize(text):
            tags = morpheme.part_of_speech()
            stem, conjugation = _conjugation(tags[0], tags[4], morpheme.dictionary_form())
            start, end = morpheme.begin(), morpheme.end()
            found.append(Morpheme(start, end, _part(tags, end - start), morpheme.reading_form(), stem, conjugation))
        return found

    def is_a_noun_phrase(self, text: str) -> bool:
        """Nouns, with の and what describes them: 北の赤い見張り台, and not 手動で水門 or 水門です."""
        return all(_may_be_in_a_name(each.surface(), each.part_of_speech()) for each in self._tokenizer.tokenize(text))

    def reading(self, text: str) -> str:
        return "".join(morpheme.reading_form() for morpheme in self._tokenizer.tokenize(text))


def _may_be_in_a_name(word: str, tags: tuple[str, ...]) -> bool:
    describes = tags[0] in ("動詞", "形容詞") and tags[5].startswith(_FORMS_IN_A_NAME)
    return tags[0] in _IN_A_NAME or word == "の" or describes


def _part(tags: tuple[str, ...], length: int) -> Part:
    if tags[2] == "人名" and length > 1:
        return "person"
    return "numeral" if tags[1] == "数詞" else "noun" if tags[0] in _NOUNS else "other"


def _conjugation(part_of_speech: str, kind: str, form: str) -> tuple[str, str]:
    if part_of_speech == "形容詞":
        return form[:-1], "adjective"
    if part_of_speech != "動詞":
        return "", ""
    if kind.startswith("五段"):
        return form[:-1], "godan-行く" if form.endswith(("行く", "いく")) else f"godan-{_GODAN.get(kind[3], 'る')}"
    if kind == "カ行変格":
        return form[:-2], "come"
    return (form[:-2], "suru") if kind == "サ行変格" else (form[:-1], "ichidan")
