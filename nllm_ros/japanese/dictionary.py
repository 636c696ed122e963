"""Sudachi's view of the words that the vocabulary lacks: their bounds, part of speech and conjugation."""

from dataclasses import dataclass

from sudachipy import Dictionary, SplitMode

_GODAN = dict(zip("ワカガサタナバマラ", "うくぐすつぬぶむる", strict=True))


@dataclass(frozen=True, slots=True)
class Morpheme:
    """``conjugation`` is a state of endings.yaml, entered after ``stem``; both are empty if it does not conjugate."""

    start: int
    end: int
    part_of_speech: str
    stem: str = ""
    conjugation: str = ""


class Sudachi:
    def __init__(self) -> None:
        self._tokenizer = Dictionary().tokenizer(SplitMode.C)

    def morphemes(self, text: str) -> list[Morpheme]:
        found = []
        for morpheme in self._tokenizer.tokenize(text):
            tags = morpheme.part_of_speech()
            stem, conjugation = _conjugation(tags[0], tags[4], morpheme.dictionary_form())
            start, end = morpheme.begin(), morpheme.end()
            as_adverb = tags[2] == "形状詞可能" and text.startswith("に", end)  # 優雅に
            part_of_speech = "quality" if as_adverb else _part_of_speech(tags, end - start)
            found.append(Morpheme(start, end, part_of_speech, stem, conjugation))
        return found

    def reading(self, text: str) -> str:
        return "".join(morpheme.reading_form() for morpheme in self._tokenizer.tokenize(text))


def _part_of_speech(tags: tuple[str, ...], length: int) -> str:
    if tags[2] == "人名" and length > 1:
        return "listener"
    kinds = {
        "名詞": "noun",
        "接尾辞": "noun",
        "接頭辞": "noun",
        "代名詞": "pronoun",
        "副詞": "adverb",
        "形状詞": "quality",
    }
    return (kinds | {"形容詞": "quality", "感動詞": "interjection", "接続詞": "conjunction"}).get(tags[0], "other")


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
