"""A configuration as it is typed on a Japanese keyboard: read rightly, or refused with the line and the cure."""

import pytest

from nllm_ros.config.load import SHIPPED, load_config
from nllm_ros.domain.errors import UserError

PLACE = "site:\n  places:\n    納屋: {north_m: 5, east_m: 5, aliases: %s}"
PERMIT = "permits:\n  - number: 甲1\n    valid_from: %s\n    valid_until: 2028-03-31\n    relaxes: {night: true}"


def test_the_path_may_be_text():
    assert load_config(str(SHIPPED / "demo.yaml")) == load_config(SHIPPED / "demo.yaml")


@pytest.mark.parametrize(
    ("written", "aliases"),
    [
        ("[なや、物置]", ["なや", "物置"]),
        ("[なや，物置, 小屋]", ["なや", "物置", "小屋"]),
        ('["なや、物置"]', ["なや、物置"]),
    ],
)
def test_a_japanese_comma_parts_aliases_unless_it_is_quoted(bench, written, aliases):
    assert load_config(bench.write("a.yaml", "version: 1\n" + PLACE % written)).site.places["納屋"].aliases == aliases


@pytest.mark.parametrize(
    ("body", "line", "character", "cure"),
    [
        ("limits：\n  max_range_m: 90", 2, "U+FF1A", '": "'),
        ("limits:\n  max_altitude_m：40\n  max_range_m: 90", 3, "U+FF1A", '": "'),
        ("limits:\n  max_range_m:　90", 3, "U+3000", "an ordinary space"),
        ("limits:\n  max_range_m: ９０", 3, "U+FF19", '"90"'),
        ("limits:\n  max_range_m: 90　# 敷地内", 3, "U+3000", '" #"'),
        ("limits:\n  max_range_m: 90\n＃ 敷地内\nproposer: auto", 4, "U+FF03", '"#"'),
        ("limits:\n　max_range_m: 90", 3, "U+3000", "2 ordinary spaces"),
        ("limits:\n\tmax_range_m: 90", 3, "U+0009", "2 ordinary spaces"),
        ("limits: {max_range_m: 90、max_altitude_m: 40}", 2, "U+3001", '", "'),
        ("site:\n  places:\n    納屋: {north_m: ー5, east_m: 5}", 4, "U+30FC", '"-5"'),
        (PLACE % "［なや］", 4, "U+FF3B", '"["'),
        (PERMIT % "2027/10/5", 4, "2027/10/5", '"2027-10-05"'),
        (PERMIT % "令和9年10月5日", 4, "令和9年10月5日", '"2027-10-05"'),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_slip_is_named_with_its_line_and_its_cure(bench, body, line, character, cure, newline):
    path = bench.write("a.yaml", f"version: 1\n{body}\n".replace("\n", newline))
    with pytest.raises(UserError) as refusal:
        load_config(path)
    checked = bench.run("check", path)
    assert checked.code
    for said in (str(refusal.value), checked.said):
        assert f"line {line}: in place of" in said
        assert character in said
        assert "Input should" not in said
        assert f"write {cure}" in said


def test_full_width_characters_in_a_name_are_no_slip(bench):
    text = "version: 1\nlimits: {max_range: 9}\nsite:\n  places:\n    第１倉庫（北）: {north_m: 5, east_m: 5}\n"
    with pytest.raises(UserError, match=r"a.yaml: line 2: limits.max_range: unknown key$"):
        load_config(bench.write("a.yaml", text))


def test_an_escape_in_a_key_is_shown_as_text(bench):
    with pytest.raises(UserError, match=r"\\x1b\[2J"):
        load_config(bench.write("a.yaml", 'version: 1\n"\\e[2J": 1\n'))
