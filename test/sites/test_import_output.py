import pytest
from hypothesis import given
from hypothesis import strategies as st

from nllm_ros.config.load import load_config, read_document
from nllm_ros.sites.items import MOST_BYTES, MOST_MARKS, printable
from nllm_ros.sites.yaml_text import to_yaml

GATE = "名前,緯度,経度\n北門,33.501,130.4\n"
MINE = """# 第二農場
version: 1
site:
    home: {lat: 33.5, lon: 130.4}
    places:
        北門:   # 古い方
            north_m: 10
            east_m: 0

    # 畦の外は飛ばない
    no_fly: {}  # まだ無い
limits: {max_speed_mps: 3}"""


def test_an_existing_file_is_replaced_only_with_force(bench):
    bench.output.write_text("大事なメモ")
    run = bench.run("import", bench.write("a.csv", GATE), "--output", bench.output)
    assert (run.code, bench.output.read_text()) == (2, "大事なメモ")
    assert "--force" in run.said
    assert list(bench.imports("a.csv", GATE, "--force")[0].places) == ["北門"]


def test_the_source_is_never_the_output(bench):
    source = bench.write("a.csv", GATE)
    assert bench.run("import", source, "--output", source, "--force").code == 2
    assert source.read_text() == GATE


def test_merging_keeps_every_setting_name_and_comment(bench):
    bench.output.write_text(MINE)
    table = "名前,緯度,経度,種別,半径\n北門,33.501,130.4,,\n池,33.502,130.4,飛行禁止,9\n畑,33.5,130.4,飛行範囲,250\n"
    site, said = bench.imports("a.csv", table, "--into", bench.output)
    assert (site.places["北門"].north_m, site.places["北門その2"].lat) == (10, 33.501)
    assert (list(site.no_fly), list(site.fence)) == (["池"], ["畑"])
    assert load_config(bench.output).limits.max_speed_mps == 3
    assert all(
        comment in bench.output.read_text()
        for comment in ("# 第二農場", "# 古い方", "# 畦の外は飛ばない", "# まだ無い")
    )
    assert "北門 is now called 北門その2" in said


@pytest.mark.parametrize(
    "base", ["version: 1", '{"version": 1}', "\ufeffversion: 1\r\nsite: {margin_m: 5}\r\n", MINE], ids=range(4)
)
def test_merging_the_same_file_twice_adds_it_once(bench, base):
    bench.write("out.yaml", base)
    first, _ = bench.imports("a.csv", GATE, "--into", bench.output)
    second, said = bench.imports("a.csv", GATE, "--into", bench.output)
    assert 33.501 in [place.lat for place in first.places.values()]
    assert second == first
    assert "nothing new" in said


def test_a_merge_that_would_drop_a_comment_asks_first(bench):
    mine = "version: 1\nsite: {  # 仮\n  margin_m: 9}\n"
    bench.output.write_text(mine)
    run = bench.run("import", bench.write("a.csv", GATE), "--into", bench.output, "--output", bench.output)
    assert (run.code, bench.output.read_text()) == (2, mine)


def test_merging_never_moves_what_is_measured_from_home(bench):
    assert "another home" in bench.refuses("a.csv", GATE, "--into", bench.write("mine.yaml", MINE), "--home", "34,131")
    homeless = bench.write("mine.yaml", "version: 1\nsite:\n  places:\n    畝: {north_m: 5, east_m: 5}\n")
    site, said = bench.imports("a.csv", "名前,緯度,経度,種別\n基地,34,131,home\n", "--into", homeless)
    assert site.home is None
    assert "left out: 基地" in said


def test_a_name_loses_only_what_cannot_be_seen(bench):
    point = {
        "type": "Feature",
        "properties": {"name": "東\n\x1b棟\u202e"},
        "geometry": {"type": "Point", "coordinates": [130, 33]},
    }
    site, said = bench.imports("a.geojson", point)
    assert list(site.places) == ["東 棟"]
    assert "\x1b" not in said


AWKWARD = st.sampled_from(
    ["NO", "null", "1", "010", "1:30", "2026-01-01", "<<", "~", "*a", "a: b", "# x", "lat", "outline"]
)


@given(st.lists(AWKWARD | st.text(max_size=20).map(printable), min_size=1, max_size=4))
def test_any_name_is_read_back_as_the_same_text(tmp_path_factory, names):
    site = {
        "places": {name: {"lat": 1e-07, "lon": 2.5, "aliases": names} for name in names},
        "routes": {names[0]: names},
    }
    path = tmp_path_factory.getbasetemp() / "names.yaml"
    path.write_text(to_yaml({"site": site}), encoding="utf-8")
    assert read_document(path) == {"site": site}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.geojson", " " * (MOST_BYTES + 1), "larger than 32 MiB"),
        ("a.geojson", '{"type": "LineString", "coordinates": [' + "[1,2]," * MOST_MARKS, "values and tags"),
        ("a.csv", GATE + "\n" * 200_000, "more than 200,000 rows"),
        ("a.csv", "名前,緯度,経度,別名\n北門,33.5,130.4," + "あ、" * 200, "aliases are longer"),
        ("a.xlsx", "PK", "save a workbook as CSV"),
    ],
    ids=range(5),
)
def test_a_file_past_a_limit_is_refused_with_that_limit(bench, name, content, cause):
    assert cause in bench.refuses(name, content)
