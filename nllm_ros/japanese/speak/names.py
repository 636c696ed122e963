"""What a reply calls the command language's actions and arguments."""

from nllm_ros.domain.table import BY_NAME

_ARGUMENTS = {
    "action": "動作", "altitude": "高度", "angle": "角度", "condition": "条件", "direction": "方向", "distance": "距離",
    "duration": "時間", "heading": "方位", "laps": "周回数", "lat": "緯度", "location": "経路", "lon": "経度",
    "max_altitude": "高度の上限", "max_range": "距離の上限", "max_speed": "速度の上限", "pitch": "カメラの角度", "place": "地点",
    "radius": "半径", "reason": "理由", "sensor": "調べる項目", "speed": "速度", "unit": "単位", "waypoints": "経由地",
    "above": "行き先", "east": "東西の距離", "facing": "向く先", "north": "南北の距離", "nose": "機首の向き", "offset": "離れる距離",
    "over": "上空の高さ", "pace": "速さ", "route": "経路の選び方", "side": "方角", "to": "向く先",
}  # fmt: skip


def argument(keyword: str) -> str:
    """A proposal may hold any keyword."""
    return _ARGUMENTS.get(keyword, "指定")


def action(name: str) -> str:
    return f"「{BY_NAME[name].meaning_ja.partition('（')[0]}」動作" if name in BY_NAME else name
