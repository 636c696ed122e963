"""From a sentence to a judgement: stop words, answers, halting words, the sanitiser, a proposer, then the chain."""

from nllm_ros.commander import memory, naming, read_back
from nllm_ros.commander.deciding import OVERTAKEN, SUPERSEDED, conclude, turn_down, withdraw
from nllm_ros.commander.events import Heard, Infer, Proposed, Stop
from nllm_ros.commander.state import (
    TOO_OLD_S,
    Sentence,
    State,
    Stopping,
    emit,
    forget,
    moment_of,
    recall,
    situation_of,
    view,
)
from nllm_ros.domain.actions import Action, Camera, Continue, Hover, Move, Plan, Rotate
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.codes.language import LanguageCode
from nllm_ros.domain.conversation import Context
from nllm_ros.domain.copying import replace
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.judgement import Judgement, Part, refused
from nllm_ros.domain.reading import Declined, Reading, Several, Understood, Unread, awaits_an_answer, guess_in
from nllm_ros.domain.refusal import Layer, Refusal
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Err
from nllm_ros.domain.steps import Brake, is_aside, is_way_down, pre_empts
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import shortest_turn
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import ProposerName
from nllm_ros.inference.prompt import Briefing
from nllm_ros.japanese.answer_words import answer_in
from nllm_ros.japanese.facts.places import places_in
from nllm_ros.japanese.hanging import is_left_hanging
from nllm_ros.japanese.speak.refusals import word
from nllm_ros.japanese.stop_words import may_say_halt, says_halt, says_stop
from nllm_ros.safety import chain, sanitizer
from nllm_ros.safety.authority import check_authority, is_always_heard
from nllm_ros.safety.moves import FROM_NOSE
from nllm_ros.safety.situation import Situation

BRAKE_WITHIN_S = 20.0
_SAME_DEG = 10.0
_ASKS_FOR_NOTHING = (
    LanguageCode.NO_REQUEST,
    LanguageCode.NEGATED,
    LanguageCode.ONLY_A_QUESTION,
    LanguageCode.QUOTED,
    LanguageCode.TAKEN_BACK,
)


def hear(state: State, heard: Heard) -> State:
    stall = state.stall
    epoch = "" if heard.overtaken else stall.epoch if stall else state.epoch
    proposer: ProposerName = "phrases" if heard.proposal is None else "given"
    sentence = Sentence(heard.id, sanitizer.shown(heard.text), epoch, moment_of(state), proposer, heard.proposal)
    if says_stop(heard.text) or (heard.proposal is not None and chain.proposes_stop(heard.proposal)):
        return _stop(state, sentence)
    clean = sanitizer.sanitise(heard.text)
    if not isinstance(clean, Err) and (yes := answer_in(clean.value)) is not None:
        return read_back.answer(state, sentence, state.now - heard.waited_s, yes=yes)
    vehicle, context = view(state), heard.context or recall(state)
    read = state.language.read
    reading = Declined(clean.error) if isinstance(clean, Err) else read(clean.value, vehicle.start, context)
    sentence = replace(sentence, heard_from=vehicle.pose, context=context, reading=reading)
    state = read_back.pass_over(state)
    places, hangs = _places(state, sentence), not isinstance(reading, Understood) and is_left_hanging(sentence.text)
    state = replace(state, memory=memory.after_hearing(state.memory, reading, places, state.now, hangs=hangs))
    plain = reading.plan if isinstance(reading, Understood) else ()
    if _is_halt(heard.text, plain):
        unflown = state.pending or state.held
        state = withdraw(state, *SUPERSEDED, asides_too=False)
        # To answer that such a sentence was no order, or did nothing, would be untrue.
        only_halts = (
            heard.proposal is None and isinstance(reading, Declined) and reading.refusal.code in _ASKS_FOR_NOTHING
        )
        if _can_brake(state) and only_halts:
            return _brake(state, sentence)
        if unflown and only_halts:
            return turn_down(state, sentence, "proposer", Refusal(LanguageCode.TAKEN_BACK))
        if _can_brake(state) and not (plain == (Hover(),) and heard.proposal is None):
            state = _brake(state, replace(sentence, id=f"{sentence.id}.halt"))
            sentence = replace(sentence, after_braking=True)
    elif _skips_ahead(plain, vehicle) and _can_brake(state):
        state = _brake(withdraw(state, *SUPERSEDED, asides_too=False), replace(sentence, id=f"{sentence.id}.halt"))
        return replace(state, pending=replace(sentence, proposal=heard.proposal or render(plain), after_braking=True))
    if isinstance(clean, Err):
        whole = clean.error.code not in (ChainCode.TOO_LONG, ChainCode.ODD_NUMERAL)
        return conclude(state, sentence, refused("sanitizer", clean.error), "sentence" if whole else "history")
    if heard.proposal is not None:
        return _judge(state, sentence)
    return _propose(state, sentence, reading)


def receive_proposal(state: State, proposed: Proposed) -> State:
    answer, sentence = proposed.answer, state.pending
    if sentence is None or sentence.id != answer.id or sentence.proposal is not None:
        return state
    state, sentence = replace(state, pending=None), replace(sentence, proposal=answer.text, model=proposed.model)
    if answer.text is None:
        code = ChainCode.MODEL_TIMEOUT if answer.failure == "timeout" else ChainCode.MODEL_FAILED
        return turn_down(state, sentence, "proposer", Refusal(code))
    return _stop(state, sentence) if chain.proposes_stop(answer.text) else _judge(state, sentence)


def go_on_after_braking(state: State) -> State:
    sentence = state.pending
    if sentence is None or sentence.proposal is None:
        return state
    if view(state).moving and state.now - sentence.heard.monotonic < BRAKE_WITHIN_S:
        return state
    return _judge(replace(state, pending=None), replace(sentence, after_braking=False, waited=True))


def _places(state: State, sentence: Sentence) -> frozenset[str]:
    """The places that a sentence with no sure reading names, unless it was said before a stop."""
    if not state.converses or isinstance(sentence.reading, Understood) or sentence.epoch != state.epoch:
        return frozenset()
    return places_in(state.fact_finder.facts(sentence.text))


def _stop(state: State, sentence: Sentence) -> State:
    state = emit(replace(forget(state), stopping=Stopping(state.now, state.now, state.epoch), sent=None), Stop())
    return withdraw(conclude(state, sentence, chain.STOP, "history"), *OVERTAKEN)


def _is_halt(text: str, plain: Plan) -> bool:
    if not plain:
        return says_halt(text) or may_say_halt(text)
    return says_halt(text) and not all(isinstance(action, Camera) for action in plain)


def _skips_ahead(plain: Plan, vehicle: Vehicle) -> bool:
    """What is left of a job is known only once the vehicle has stopped working on it. A skip breaks off nothing else."""
    skips = len(plain) == 1 and isinstance(plain[0], Continue) and plain[0].skip is not None
    return skips and vehicle.at_work


def _can_brake(state: State) -> bool:
    vehicle = view(state)
    return vehicle.moving and vehicle.authority == "us"


def _brake(state: State, sentence: Sentence) -> State:
    pose = situation_of(state).start
    parts = (Part(Hover(), (Brake(),), pose, pose),)
    brake = Judgement("approved", plan=(Hover(),), parts=parts, end=view(state).start)
    proposer: ProposerName = "model" if sentence.proposer == "model" else "phrases"
    return conclude(state, replace(sentence, epoch=state.epoch, proposer=proposer), brake, "history")


def _propose(state: State, sentence: Sentence, reading: Reading) -> State:
    vehicle = view(state)
    draft = reading.plan if isinstance(reading, Understood) else guess_in(reading)
    barred = check_authority((), vehicle)
    insists = state.config.proposer == "model"
    wants_the_model = state.has_model and (insists or isinstance(reading, Unread | Several))
    # No model is asked while latched, nor to halt, nor to bring down a vehicle that is moving or kept waiting.
    exempt = barred or (is_always_heard(draft) and (state.pending or vehicle.moving or says_halt(sentence.text)))
    if draft and (exempt or not wants_the_model):
        return _judge(state, replace(sentence, proposal=render(draft)))
    if barred:
        return conclude(state, sentence, refused("kill_switch", barred), "sentence")
    if not isinstance(reading, Understood) and not wants_the_model:
        return conclude(state, sentence, refused("proposer", reading.refusal), "sentence")
    if state.pending:
        return turn_down(state, sentence, "proposer", Refusal(ChainCode.STILL_THINKING))
    during_a_plan = vehicle.busy is not None and not sentence.after_braking
    state = replace(state, pending=replace(sentence, proposer="model", during_a_plan=during_a_plan))
    return emit(
        state,
        Infer(sentence.id, sentence.text, draft, vehicle.start, _briefing(sentence.context, state.taught or Taught())),
    )


def _briefing(context: Context, taught: Taught) -> Briefing:
    last = context.trail[-1].plan if context.trail and context.trail[-1].finished else ()
    places, jobs = tuple(each.name for each in taught.places[::-1]), tuple(each.name for each in taught.jobs[::-1])
    return Briefing(last, context.waiting, word(context.question) if context.question else "", places, jobs)


def _judge(state: State, sentence: Sentence) -> State:
    situation = situation_of(state)
    judgement, moving = _judgement(state, sentence, situation), situation.vehicle.moving
    if sentence.after_braking and moving and judgement.layer in ("policy", "simulation", "risk"):
        return replace(state, pending=sentence)  # to be judged again from where the vehicle comes to rest
    if judgement.steps and (objection := _objection(state, sentence, judgement)):
        return turn_down(state, sentence, objection[0], Refusal(objection[1]), judgement.plan)
    if not (judgement.is_guess and pre_empts(judgement.steps) and _can_brake(state)):
        return conclude(state, sentence, judgement, "sentence", situation)
    if sentence.waited:
        return conclude(state, sentence, judgement, "history", situation)
    # A read-back lapses when the vehicle moves, so a guess at halting, landing or returning brakes first.
    if not sentence.after_braking:
        state = _brake(withdraw(state, *SUPERSEDED, asides_too=False), replace(sentence, id=f"{sentence.id}.halt"))
    return replace(state, pending=replace(sentence, after_braking=True))


def _judgement(state: State, sentence: Sentence, situation: Situation) -> Judgement:
    """Where a guess of ours or the model's comes to nothing, the reader's own question is the more useful reply."""
    reading, facts = state.language.read(sentence.text, situation.vehicle.start, sentence.context), Facts(sentence.text)
    if isinstance(reading, Unread):
        facts = replace(state.fact_finder.facts(sentence.text), context=sentence.context)
    judgement = naming.vet(chain.judge(sentence.proposal or "", reading, facts, state.known, situation), state.language)
    contradicted = (judgement.verdict, judgement.layer) == ("refused", "grounding")
    comes_to_nothing = judgement.layer == "proposer" or (contradicted and sentence.proposer == "model")
    if not isinstance(reading, Understood) and comes_to_nothing and _can_be_answered(reading):
        return refused("proposer", reading.refusal)
    if isinstance(reading, Unread) and contradicted and sentence.proposer == "phrases":
        return refused("proposer", reading.refusal)
    return judgement


def _can_be_answered(reading: Declined | Several | Unread) -> bool:
    return isinstance(reading, Several) or (awaits_an_answer(reading) and memory.is_a_question(reading.refusal))


def _objection(state: State, sentence: Sentence, judgement: Judgement) -> tuple[Layer, ChainCode] | None:
    """What the chain cannot know: when this was said, and what else is in hand."""
    if state.vehicle is None:
        return "validator", ChainCode.NO_BRIDGE
    if sentence.epoch != state.epoch:
        return OVERTAKEN
    if state.stall and state.stall.lasted_s > TOO_OLD_S and not is_way_down(judgement.steps):
        return "kill_switch", ChainCode.HEARD_LATE
    if is_aside(judgement.steps) or pre_empts(judgement.steps):
        return None
    if sentence.during_a_plan:
        return "policy", ChainCode.BUSY  # a slow model must not become a queue
    if any(map(_goes_by_the_nose, judgement.plan)) and _nose_has_turned(sentence.heard_from, view(state).pose):
        return "validator", ChainCode.NOSE_HAS_TURNED
    return ("proposer", ChainCode.STILL_THINKING) if state.pending else None


def _nose_has_turned(was: Pose | None, now: Pose | None) -> bool:
    """Braking may swing it, and the operator meant forward as it was when they spoke."""
    return was is not None and now is not None and abs(shortest_turn(was.heading_deg, now.heading_deg)) > _SAME_DEG


def _goes_by_the_nose(action: Action) -> bool:
    if isinstance(action, Move):
        return action.direction in FROM_NOSE
    return (isinstance(action, Rotate) and action.angle is not None) or getattr(action, "nose", None) is not None
