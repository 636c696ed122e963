"""A number in a place's name matches in any script."""

from contextlib import closing

import pytest
from support import judging

from nllm_ros.api import Desk

NAMES = ["地点2", "地点12", "第3倉庫", "第四鉄塔", "二十五号柱", "105番ポール", "1号棟", "一号棟"]


@pytest.fixture(scope="module")
def desk():
    places = {name: judging.at(10 * number, 20) for number, name in enumerate(NAMES)}
    with closing(Desk(judging.config(proposer="phrases", site={"places": places, "routes": {}}))) as desk:
        yield desk


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("地点二", "地点2"),
        ("地点２", "地点2"),
        ("地点十二", "地点12"),
        ("第三倉庫", "第3倉庫"),
        ("第4鉄塔", "第四鉄塔"),
        ("第４鉄塔", "第四鉄塔"),
        ("第よん鉄塔", "第四鉄塔"),
        ("25号柱", "二十五号柱"),
        ("百五番ポール", "105番ポール"),
        ("一〇五番ポール", "105番ポール"),
        ("1号棟", "1号棟"),
        ("一号棟", "一号棟"),
    ],
)
def test_the_place_is_found_and_an_exact_name_comes_first(desk, said, name):
    decision = desk.judge({"text": f"{said}へ行って"})
    assert (decision.verdict, decision.plan) == ("approved", f"GOTO(place='{name}')")


@pytest.mark.parametrize(
    "said", ["地点二十", "地点二二", "地点20", "第十四鉄塔", "第14鉄塔", "125号柱", "百二十五号柱", "11号棟"]
)
def test_part_of_another_number_is_no_match(desk, said):
    assert desk.judge({"text": f"{said}へ行って"}).verdict == "refused"
