"""The Japanese for ``GroundCode``."""

from nllm_ros.domain.codes.ground import GroundCode as C
from nllm_ros.domain.refusal import Code

WORDING: dict[Code, str] = {
    C.NO_TERRAIN: "実行しません。地形データがないため、対地高度が分かりません。高度で指示してください。",
    C.GROUND_UNKNOWN: "実行しません。経路の下に、地形データのない所があります。",
}
