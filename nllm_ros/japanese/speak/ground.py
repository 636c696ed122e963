"""What is said of the ground and the wind."""

from nllm_ros.safety.situation import Situation


def height(situation: Situation) -> str:
    return "対地高度は分かりません。"


def wind(situation: Situation) -> str:
    return "風は分かりません。"
