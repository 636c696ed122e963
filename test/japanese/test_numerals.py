"""A number is read at its value in every script and after every kind of word, or not at all."""

import re

import pytest

KANJI = dict(enumerate(["", *"一二三四五六七八九"])) | {"ten": "十", "hundred": "百"}
KANA = dict(enumerate(["", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう"])) | {"ten": "じゅう", "hundred": "ひゃく"}  # fmt: skip
VALUES = (2, 5, 10, 12, 15, 20, 22, 25, 50, 52, 100, 102, 120, 200)
FRAMES = [
    "前方に{m}進んで", "東側に{m}移動して", "北方向に{m}進んで", "右の方に{m}動いて", "西に{m}", "上方に{m}上がって", "南へ{m}進んで",
    "次に{m}前進して", "最初に{m}前進して", "最後に{m}上昇して", "すぐに{m}前進して", "さらに{m}上昇して", "あと{m}上昇して",
    "撮って、それから{m}前進して", "撮って、その後{m}前進して", "静かに{m}上昇して", "ゆっくり{m}前進して", "約{m}前進して", "{m}に高度を上げて",
    "高度を{m}にして", "高度{m}まで上昇して", "撮影後に{m}前進して", "撮影してから{m}前進して", "風車に行って{m}上昇して",
    "右に{n}度回って", "左方向に{n}度旋回して", "時計回りに{n}度回って", "次に{n}秒待って", "ここに{n}秒とどまって",
    "風車の上空に{n}秒とどまって", "北に秒速{m}で7m進んで",
]  # fmt: skip


def spelt(value, names):
    hundreds, tens, ones = value // 100, value // 10 % 10, value % 10
    powers = ((hundreds, names["hundred"]), (tens, names["ten"]))
    return "".join(names[digit] * (digit > 1) + power for digit, power in powers if digit) + names[ones]


@pytest.mark.parametrize("frame", FRAMES)
def test_kanji_and_kana_give_the_plan_that_digits_give(listener, frame):
    def plan(figure, unit="メートル"):
        return listener.plan(frame.format(m=figure + unit, n=figure))

    for value in VALUES:
        expected = plan(str(value))
        if expected is None:
            assert value < 20, "only a climb to below the vehicle may be refused"
            continue
        assert re.search(rf"={value}\b", expected)
        assert plan(spelt(value, KANJI)) == expected
        assert plan(spelt(value, KANA), "めーとる") in (expected, None)
