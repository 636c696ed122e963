"""What is said of teaching."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.safety.situation import Situation


def sentence(action: a.Teach | a.SaveJob | a.Forbid, part: Part, situation: Situation) -> str:
    return "登録します。"


def listing(situation: Situation) -> str:
    return "登録したものはありません。"
