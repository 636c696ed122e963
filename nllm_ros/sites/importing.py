"""Makes a whole configuration of a site file: the shipped default or the user's own, with the site added."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nllm_ros.config.load import MOST_BYTES, SHIPPED, load_config, read_document, read_text
from nllm_ros.domain.config import Config
from nllm_ros.domain.errors import UserError, describe
from nllm_ros.sites.assemble import Assembly, Choices, assemble
from nllm_ros.sites.items import SECTIONS, naming, printable
from nllm_ros.sites.sources import read_source
from nllm_ros.sites.yaml_text import add_to_yaml, merged

_LONGEST_MENTION = 500


@dataclass(frozen=True, slots=True)
class Imported:
    document: dict[str, Any]
    text: str
    account: list[str]  # what was taken, assumed and left out; the text carries it too, as comments
    keeps_comments: bool


def import_site(source: Path, choices: Choices, into: Path | None = None) -> Imported:
    items = read_source(source)
    base_path = into or SHIPPED / "default.yaml"
    load_config(base_path)
    base = read_document(base_path)
    with naming(str(source)):
        assembly = assemble(items, choices, base.get("site", {}))
    account = _account(source, assembly)
    if not (assembly.additions or (into and items)):
        raise UserError("\n".join([f"{source}: holds no place, area or home", *_left_out(assembly)]))
    additions = {"site": assembly.additions} if assembly.additions else {}
    document = merged(base, additions)
    _require_valid(document, source)

    base_text = read_text(base_path).replace("\r\n", "\n").replace("\r", "\n")
    text = add_to_yaml(base_text, base, additions)
    comments = "".join(f"# {line}\n" for line in account)
    text = f"{text}\n{comments}" if into else comments + re.sub(r"\A(#.*\n)*", "", text)
    if len(text.encode()) > MOST_BYTES:
        raise UserError(
            f"{source}: the configuration would be larger than {MOST_BYTES >> 20} MiB; cut it down to the site"
        )
    return Imported(document, text, account, _comments(base_text) <= _comments(text))


def _require_valid(document: dict[str, Any], path: Path) -> None:
    try:
        Config.model_validate(document)
    except ValidationError as error:
        raise UserError(f"{path}: {describe(error)}") from None


def _comments(text: str) -> set[str]:
    return set(re.findall(r"#.*", text))


def _account(source: Path, assembly: Assembly) -> list[str]:
    counts = {noun: len(assembly.additions.get(section, ())) for section, noun in SECTIONS.items()}
    taken = ["home"] * ("home" in assembly.additions)
    taken += [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    lines = [f"imported from {source.name}: {', '.join(taken) or 'nothing new'}"]
    lines += [f"note: {note}" for note in dict.fromkeys(assembly.notes)]
    return [*map(printable, lines), *_left_out(assembly)]


def _left_out(assembly: Assembly) -> list[str]:
    return [
        printable(f"left out: {each.what.strip()[:_LONGEST_MENTION]}{f' ({times} times)' * (times > 1)}: {each.why}")
        for each, times in Counter(assembly.left_out).items()
    ]
