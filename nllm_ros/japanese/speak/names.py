"""What a reply calls the command language's actions and arguments."""

from nllm_ros.domain.table import BY_NAME

DIRECTIONS = {
    "forward": "前", "backward": "後ろ", "left": "左", "right": "右", "north": "北", "northeast": "北東", "east": "東",
    "southeast": "南東", "south": "南", "southwest": "南西", "west": "西", "northwest": "北西",
}  # fmt: skip
KINDS = {"survey": "測量", "inspection": "点検", "round": "作業", "route": "巡回"}
_OBSTRUCTIONS = {
    "range": "飛行範囲の外", "fence": "フェンスの外", "ceiling": "高度の上限より上", "floor": "高度の下限より下", "no_route": "行き着けない所",
    "too_near_the_ground": "地面に近すぎる所", "too_far_above_the_ground": "対地高度の上限より上", "ground_unknown": "地形データのない所",
}  # fmt: skip
_ARGUMENTS = {
    "action": "動作", "altitude": "高度", "angle": "角度", "condition": "条件", "direction": "方向", "distance": "距離",
    "duration": "時間", "heading": "方位", "laps": "周回数", "lat": "緯度", "location": "経路", "lon": "経度",
    "max_altitude": "高度の上限", "max_range": "距離の上限", "max_speed": "速度の上限", "pitch": "カメラの角度", "place": "地点",
    "radius": "半径", "reason": "理由", "sensor": "調べる項目", "speed": "速度", "unit": "単位", "waypoints": "経由地",
    "above": "行き先", "east": "東西の距離", "facing": "向く先", "north": "南北の距離", "nose": "機首の向き", "offset": "離れる距離",
    "over": "上空の高さ", "pace": "速さ", "route": "経路の選び方", "side": "方角", "to": "向く先",
    "agl": "対地高度", "photo": "撮影する地点", "face": "面", "standoff": "離隔", "closer": "寄る距離", "further": "離れる距離",
    "area": "区域", "gsd": "地上解像度", "overlap": "オーバーラップ", "sidelap": "サイドラップ", "spacing": "測線の間隔",
    "bearing": "測線の方位", "bottom": "下端の高さ", "top": "上端の高さ", "every": "高さの間隔", "name": "名前",
    "kind": "作業の種類", "skip": "飛ばす範囲", "text": "メモ", "interval": "撮影の間隔",
}  # fmt: skip


def argument(keyword: str) -> str:
    """A proposal may hold any keyword."""
    return _ARGUMENTS.get(keyword, "指定")


def obstruction(cause: str) -> str:
    """What keeps a job from a mark: a limit by its code, or a zone or an obstacle by its name."""
    return _OBSTRUCTIONS.get(cause, f"{cause}の付近")


def action(name: str) -> str:
    return f"「{BY_NAME[name].meaning_ja.partition('（')[0]}」動作" if name in BY_NAME else name
