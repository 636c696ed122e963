"""A seeded stream of sentences for the demo's site. Amounts vary, so that no cache can answer for the reader."""

import random
from collections.abc import Iterator

_PLACES = ("A地点", "B地点", "C地点", "納屋", "給水塔")
_WAYS = ("北", "南", "東", "西", "前", "後ろ", "右", "左", "南西")
_PATTERNS = (
    "{way}へ{amount}メートル進んで",
    "{amount}メートル上昇してから、{way}に{other}m移動してください",
    "高度{amount}メートルまで上がって",
    "右に{amount}度回って、写真を撮って",
    "{place}へ行って、{amount}秒待ってから帰還して",
    "半径{amount}メートルで時計回りに1周して",
    "{place}までのルートを教えて",
    "バッテリーの残量は？",
    "止まって",
    "高度{amount}00メートルまで上昇して",
    "{way}へ{amount}メートルは進まないで",
    "今日は風速{amount}メートルだそうです",
)


def sentences(count: int) -> Iterator[str]:
    """Each pattern comes round in turn, so that every thousand is as hard as every other."""
    pick = random.Random(0)
    for index in range(count):
        yield _PATTERNS[index % len(_PATTERNS)].format(
            way=pick.choice(_WAYS), place=pick.choice(_PLACES), amount=pick.randint(3, 45), other=pick.randint(3, 45)
        )
