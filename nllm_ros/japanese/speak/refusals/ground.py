"""The Japanese for ``GroundCode``."""

import math

from nllm_ros.domain.codes.ground import GroundCode as C
from nllm_ros.domain.refusal import Code, Refusal
from nllm_ros.domain.render import plain_number

POINTS = ("北", "北東", "東", "南東", "南", "南西", "西", "北西")
_AT_HOME_M = 3.0

WORDING: dict[Code, str] = {
    C.NO_TERRAIN: "実行しません。地形データがないため、対地高度が分かりません。高度で指示してください。",
    C.TERRAIN_TOO_COARSE: "実行しません。地形データが{value}メートル間隔と粗く、飛行には使えません。30メートル間隔以下のデータを取り込んでください。",
    C.TAKE_OFF_GROUND_UNKNOWN: "実行しません。ホームか離陸地点の地形データがないため、地面からの高さが分かりません。",
    C.NO_ROOM_OVER_THE_TAKE_OFF: "離陸しません。この場所の上空には、地面との間隔と高さの上限を両方守れる高さがなく、帰還できません。崖や急斜面のそばなら、機体を平らな所へ移してください。",
    C.GROUND_UNKNOWN: "実行しません。経路の下（{at}）に、地形データのない所があります。",
    C.TOO_NEAR_THE_GROUND: "実行しません。地面に近づきすぎます（地形の誤差を含め、{limit}メートル空けます）。{at}では、地面が{rise}なっています。",
    C.TOO_FAR_ABOVE_THE_GROUND: "実行しません。{at}で、対地高度が最大{value}メートルになります。飛行できるのは対地{limit}メートル未満です。",
    C.ASKED_TOO_NEAR_THE_GROUND: "実行しません。対地{value}メートルでは地面に近すぎます。対地{limit}メートル以上で指示してください。",
    C.ALREADY_HIGHER: "上昇しません。すでに対地{limit}メートルで、対地{value}メートルより高い所にいます。<下げるときは「対地{value}mまで下降して」と指示してください。>",
    C.ALREADY_LOWER: "下降しません。すでに対地{limit}メートルで、対地{value}メートルより低い所にいます。<上げるときは「対地{value}mまで上昇して」と指示してください。>",
    C.TOO_WINDY: "実行しません。風が秒速{value}メートルで、上限の秒速{limit}メートルを超えています。着陸と帰還はできます。",
    C.ALTITUDE_THAT_WORKS: "高度{value}メートルなら飛べます。",
    C.HEIGHT_THAT_WORKS: "対地{value}メートルで地面に沿えば飛べます。",
    C.OVER_UNKNOWN_GROUND: "機体が、地形データのない所の上にいます。地面との間隔は目で確かめてください。",
    C.WIND_OVER_THE_LIMIT: "風が秒速{value}メートルになり、上限の秒速{limit}メートルを超えました。帰還か着陸をしてください。",
}


def fields(refusal: Refusal) -> dict[str, str]:
    """``at`` is where it is, and ``rise`` reads the value as a height of ground."""
    north_m, east_m = refusal.at or (0, 0)
    distance_m, rise_m = math.hypot(north_m, east_m), round(refusal.value or 0, 1)
    towards = POINTS[round(math.degrees(math.atan2(east_m, north_m)) / 45) % 8]
    rise = f"離陸地点より{plain_number(abs(rise_m))}メートル{'高く' if rise_m > 0 else '低く'}"
    return {
        "at": f"ホームの{towards}{round(distance_m)}メートル" if distance_m >= _AT_HOME_M else "ホーム付近",
        "rise": rise if rise_m else "離陸地点と同じ高さに",
    }
