"""A job's summary, how far it has got, and the moves about a structure."""

import math
from collections import Counter

from nllm_ros.domain import actions as a
from nllm_ros.domain.codes.chain import ChainCode
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.judgement import Estimate, Judgement, Part
from nllm_ros.domain.steps import FlyTo, LiftOff, marks_of
from nllm_ros.domain.table import spec_of
from nllm_ros.japanese.speak import names
from nllm_ros.japanese.speak.refusals import figure
from nllm_ros.jobs import surface, survey
from nllm_ros.safety import risk, structures, surveying
from nllm_ros.safety.situation import Situation

GO_ON = "続きから"

_DAY = (ChainCode.DAY_DISTANCE_SPENT, ChainCode.DAY_TIME_SPENT)
_HOURS = (ChainCode.NIGHT, ChainCode.OUTSIDE_HOURS)


def subject(action: a.Action) -> tuple[a.JobKind, str]:
    match action:
        case a.Survey(area=name):
            return "survey", name
        case a.Inspect(place=name):
            return "inspection", name
        case a.SavedJob(name=name):
            return "round", name
        case _:
            return "route", action.location if isinstance(action, a.Patrol) else ""


def title(kind: a.JobKind, name: str) -> str:
    return name if kind == "round" else f"{name}の{names.KINDS[kind]}" if name else names.KINDS[kind]


def sentence(action: a.Survey | a.Inspect | a.SavedJob | a.Continue, part: Part, situation: Situation) -> str:
    lifting = "離陸して、" * isinstance(part.steps[0], LiftOff)
    match action:
        case a.Survey():
            said = _survey(action, part, situation)
        case a.Inspect():
            said = _inspection(action, situation)
        case a.SavedJob():
            said = f"{action.name}を行います。"
        case a.Continue():
            said = _going_on(action, part) + _level_kept(part.marks.rise_m)
    return lifting + said + _begun_again(action, situation) + _left_out(part) + _unseen(part)


def figures(judgement: Judgement) -> str:
    """Of the whole job, and then of this flight if it does only a part."""
    if (estimate := judgement.estimate) is None:
        return ""
    lines = f"測線{estimate.lines}本、" * bool(estimate.lines)
    photos = f"写真{estimate.photos}枚、" * bool(estimate.photos)
    whole = f"{lines}{photos}約{math.ceil(estimate.seconds / 60)}分、バッテリー{estimate.flights}本の見込みです。"
    if estimate.cut_by is None:
        return whole + "終わったら、その場で待機します。" * spec_of(judgement.plan[-1]).is_a_job
    part = judgement.parts[-1]
    share = 100 * sum(marks_of(part.steps[index]) for index, _ in part.marks.done) // estimate.marks
    return f"{whole}{_limit(estimate)}ため、今回は約{share}%まで進めて帰還し、着陸します。残りは「{GO_ON}」で再開できます。"


def progress(situation: Situation) -> str:
    """Of the latest job, and of one that it interrupted."""
    if not (jobs := situation.vehicle.jobs):
        return "作業の記録はありません。"
    unfinished = [job for job in jobs[:-1] if not job.is_finished][-1:] if jobs[-1].is_finished else []
    told = "".join(map(how_far, [jobs[-1], *unfinished]))
    is_paused = situation.vehicle.busy is None and (unfinished or not jobs[-1].is_finished)
    return told + f"「{GO_ON}」で再開できます。" * bool(is_paused)


def endurance(situation: Situation) -> str:
    vehicle = situation.vehicle
    if vehicle.battery_pct is None:
        return "バッテリー残量が分からないため、お答えできません。"
    needed_pct = max(risk.battery_to_come_home_pct(situation), situation.config.limits.min_battery_pct)
    minutes = math.floor((vehicle.battery_pct - needed_pct) / risk.battery_cost_pct(60, situation))
    level = f"（バッテリー残量{figure(vehicle.battery_pct, 0)}%）"
    if minutes >= 1:
        return f"帰還の分と予備を残して、あと約{minutes}分飛べます{level}。"
    advice = "帰還してください" if situation.start.airborne else "バッテリーを交換してください"
    return f"飛べる時間は残っていません{level}。{advice}。"


def about_a_structure(action: a.Around | a.Standoff, part: Part, situation: Situation) -> str:
    name = str(structures.structure_meant(action.place, part.start, situation))
    gap_m = surface.gap_m(situation.site.places[name], (part.end.north_m, part.end.east_m))
    gap = f"離隔{figure(gap_m)}メートル"
    if isinstance(action, a.Around):
        spin = {"cw": "時計回りに", "ccw": "反時計回りに", None: ""}[action.direction]
        goal = f"{names.DIRECTIONS[action.face]}面へ" if action.face else f"{figure(action.angle or 0)}度"
        return f"機首を{name}に向けたまま、{gap}で{spin}{goal}回り込み、そこで止まります。"
    if action.distance is not None:
        return f"機首を{name}に向けて、{gap}の位置へ移動します。"
    move = (
        f"に{figure(action.closer)}メートル寄ります"
        if action.closer
        else f"から{figure(action.further or 0)}メートル離れます"
    )
    return f"{name}{move}（{gap}）。"


def _survey(action: a.Survey, part: Part, situation: Situation) -> str:
    assert situation.config.camera is not None
    settings = survey.settings_of(action, situation.config.camera)
    is_following = surveying.follows_the_ground(action, situation)
    height = "対地高度" if is_following else "高度"
    uneven = "地面の高さによって、解像度と重なりは変わります。" * bool(situation.site.terrain and not is_following)
    legs = [step for step in part.steps if isinstance(step, FlyTo) and step.pictures]
    course = (
        f"測線は方位{figure(legs[0].heading_deg % 180, 0)}度、秒速{figure(legs[0].speed_mps)}メートルで飛びます。"
        if legs
        else ""
    )
    slowed = "カメラが追いつく速さに落としています。" * ((action.speed or 0) > settings.fastest_mps)
    return (
        f"{action.area}を{height}{figure(settings.height_m)}メートルで測量します"
        f"（地上解像度{figure(settings.gsd_cm, 2)}センチ、オーバーラップ{figure(settings.overlap_pct, 0)}%、"
        f"サイドラップ{figure(settings.sidelap_pct, 0)}%、測線の間隔{figure(settings.spacing_m)}メートル）。{uneven}{course}{slowed}"
    )


def _inspection(action: a.Inspect, situation: Situation) -> str:
    settings = structures.settings_of(action, situation)
    face = f"の{names.DIRECTIONS[action.face]}面" if action.face else "の全周"
    heights = f"高さ{figure(settings.bottom_m)}メートル"
    if settings.layers > 1:
        heights += (
            f"から{figure(settings.top_m)}メートルまで{figure(settings.every_m)}メートルごとの{settings.layers}段"
        )
    return f"{action.place}{face}を、離隔{figure(settings.standoff_m)}メートル、{heights}で点検します。"


def _going_on(action: a.Continue, part: Part) -> str:
    job = part.marks.resumes
    assert job is not None
    if action.skip:
        return f"{job.title}で、{'今の測線の残り' if job.kind == 'survey' else '今の1か所'}を飛ばして、次から続けます。"
    return f"{job.title}を、続きから行います（{job.done}{_unit(job)}は済んでいます）。"


def _begun_again(action: a.Action, situation: Situation) -> str:
    """After a battery change it is easy to give the whole order again, which loses what was done."""
    kin = [job for job in situation.vehicle.jobs if (job.kind, job.name) == subject(action)]
    if isinstance(action, a.Continue) or not kin or (job := kin[-1]).is_finished or not job.done:
        return ""
    return f"前回は{job.done}{_unit(job)}まで済んでいますが、最初からやり直します。途中から続けるときは「{GO_ON}」と指示してください。"


def _level_kept(rise_m: float) -> str:
    if not rise_m:
        return ""
    ground, altitude = ("低い", "上げ") if rise_m > 0 else ("高い", "下げ")
    return f"離陸地点が始めたときより{figure(abs(rise_m))}メートル{ground}ため、高度をその分{altitude}て、同じ高さを飛びます。"


def _left_out(part: Part) -> str:
    counts = Counter[str]()
    for _, count, cause in part.marks.missed:
        counts[names.obstruction(cause)] += count
    causes = "、".join(list(counts)[:3]) + "など" * (len(counts) > 3)
    return f"{counts.total()}か所は除きます（{causes}）。" if counts else ""


def _unseen(part: Part) -> str:
    area_m2 = int(float(f"{part.marks.unseen_m2:.2g}"))
    return f"区域のうち約{area_m2}平方メートルは写りません。" * bool(area_m2)


def _limit(estimate: Estimate) -> str:
    if estimate.cut_by in _DAY:
        return "今日の飛行の上限を超える"
    if estimate.cut_by in _HOURS:
        return "飛行できる時間帯のうちに終わらない"
    return "今のバッテリーでは終わらない" if estimate.cut_by is ChainCode.BATTERY_RESERVE else "1回の飛行の上限を超える"


def how_far(job: JobProgress) -> str:
    if job.is_finished:
        omitted = f"ほかの{job.marks - job.done}{_unit(job)}は、除いたか飛ばした分です。" * (job.marks > job.done)
        return f"{job.title}は、{job.done}{_unit(job)}{'で' if omitted else 'すべて'}終わりました。{omitted}"
    unit = _unit(job)
    return f"{job.title}は、{job.planned}{unit}のうち{job.done}{unit}（{100 * job.done // job.planned}%）まで終わりました。"


def _unit(job: JobProgress) -> str:
    return "枚" if job.kind in ("survey", "inspection") else "か所"
