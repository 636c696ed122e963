"""The one check of a new name that needs the dictionary: it may be no word that an order could use."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.teaching import TeachingCode
from nllm_ros.domain.judgement import Judgement, refused
from nllm_ros.domain.refusal import Refusal
from nllm_ros.japanese.language import Language


def vet(judgement: Judgement, language: Language) -> Judgement:
    for action in judgement.plan if judgement.verdict != "refused" else ():
        name = action.name if isinstance(action, a.Teach | a.SaveJob | a.Forbid) else None
        if name and language.knows(name):
            return refused("validator", Refusal(TeachingCode.NAME_IS_A_WORD, name=name), judgement.plan)
    return judgement
