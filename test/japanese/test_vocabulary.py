import pytest
from support.reading import Listener, configured

from nllm_ros.domain.errors import UserError
from nllm_ros.japanese.words.vocabulary import outranked


def own(**vocabulary):
    return Listener(configured(vocabulary=vocabulary))


def test_a_site_s_verb_conjugates_like_any_other():
    listener = own(synonyms={"撤収する": "帰還する", "沈む": "下降する", "浮かべる": "上昇する"})
    assert listener.plan("撤収してください") == "RTH()"
    assert listener.plan("3m浮かべてくれへん？") == "ASCEND(distance=3)"
    assert listener.plan("撤収しないで") is None


def test_a_site_s_noun_and_filler_are_read():
    listener = own(synonyms={"山側": "北"}, fillers=["ご安全に"])
    assert listener.plan("ご安全に、山側へ12m移動して") == "MOVE(direction='north', distance=12)"


@pytest.mark.parametrize(
    ("vocabulary", "cause"),
    [
        ({"synonyms": {"山側": "山の手"}}, "not a known word"),
        ({"synonyms": {"右": "左"}}, "another meaning"),
        ({"synonyms": {"はい": "右"}}, "another meaning"),
        ({"reasons": ["ズーム"]}, "another meaning"),
        ({"fillers": ["いや"]}, "another meaning"),
        ({"synonyms": {"撤収": "帰還する"}}, "dictionary form"),
    ],
)
def test_a_word_that_cannot_be_added_is_named(vocabulary, cause):
    with pytest.raises(UserError, match=cause):
        own(**vocabulary)


def test_a_site_s_reason_is_harmless():
    assert own().plan("畑が乾いているので西へ9m進んで") is None
    assert (
        own(reasons=["畑が乾いているので"]).plan("畑が乾いているので西へ9m進んで")
        == "MOVE(direction='west', distance=9)"
    )


def test_a_site_s_word_outranks_one_built_in_after_the_first_release():
    vocabulary = {"synonyms": {"背後": "後ろ", "スローで": "北"}}
    assert own().plan("スローで西へ9m") == "MOVE(direction='west', distance=9, pace='slow')"
    assert own(**vocabulary).plan("スローで9m進んで") == "MOVE(direction='north', distance=9)"
    assert outranked(configured(vocabulary=vocabulary).vocabulary) == ["スローで"]


def test_a_synonym_of_any_word_of_the_first_release_still_loads():
    assert own(synonyms={"ドボンする": "アセンドする", "山手": "北", "山側": "山手"}).plan("山側へ9m") is not None


NAMES = [
    "北",
    "着陸",
    "10m上昇",
    "明日の丘",
    "禁止区域",
    "しないで",
    "2号機置場",
    "「門」",
    "No.3 Gate",
    "ホーム",
    "いや",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_place_s_name_decides_nothing(name):
    listener = Listener(configured(site={"places": {name: {"north_m": 9, "east_m": 9}}}))
    assert listener.plan(f"{name}まで飛んで") == f"GOTO(place='{name}')"
    assert listener.plan(f"{name}へは行かないで") is None
    assert listener.plan("10m上昇して、北に5m進んで着陸して") == (
        "ASCEND(distance=10); MOVE(direction='north', distance=5); LAND()"
    )
    assert listener.plan("10m上昇しないで") is None


def test_a_name_is_heard_in_kana_unless_two_names_share_the_reading():
    here = {"north_m": 9, "east_m": 9}
    listener = Listener(configured(site={"places": {"水門": here, "公園": here, "講演": here}}))
    assert listener.plan("すいもんへ行って") == "GOTO(place='水門')"
    assert listener.plan("こうえんへ行って") is None


def test_a_name_is_not_found_inside_a_longer_one():
    listener = Listener(configured(site={"places": {"P1": {"north_m": 9, "east_m": 9}}}))
    assert listener.plan("p1へ") == "GOTO(place='P1')"
    assert [listener.plan(text) for text in ("P12へ", "AP1へ", "P1-2へ")] == [None] * 3
