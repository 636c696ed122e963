"""Judges a sentence before a reply offers it, since the operator may well send it back word for word."""

from nllm_ros.commander.state import State
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Err
from nllm_ros.japanese.facts.fidelity import alters_an_amount, as_a_whole_order
from nllm_ros.safety import chain
from nllm_ros.safety.sanitizer import sanitise
from nllm_ros.safety.situation import Situation


def vet(state: State, situation: Situation, said: str, offer: str) -> str | None:
    """The sentence to offer, unless it alters an amount that was said, or would be refused from where the vehicle is."""
    clean = sanitise(as_a_whole_order(offer, said))
    if state.vehicle is None or isinstance(clean, Err) or alters_an_amount(text := clean.value, said):
        return None
    reading = state.language.read(text, situation.vehicle.start)
    if not isinstance(reading, Understood):
        return None
    judgement = chain.judge(render(reading.plan), reading, Facts(text), state.known, situation)
    return None if judgement.verdict == "refused" else text
