"""A few words for each action, to show while it runs. They follow what was said, where the read-back explains."""

from nllm_ros.domain import actions as a
from nllm_ros.domain.judgement import Part
from nllm_ros.domain.table import spec_of
from nllm_ros.japanese.speak import jobs, names
from nllm_ros.japanese.speak.refusals import figure

_SHOTS = {
    "photo": "撮影", "video_start": "録画の開始", "video_stop": "録画の停止", "gimbal": "カメラの向きの変更",
    "interval_start": "連続撮影の開始", "interval_stop": "連続撮影の停止",
}  # fmt: skip


def caption(part: Part) -> str:
    height = f"高度{figure(part.end.altitude_m)}m"
    match action := part.action:
        case a.Takeoff():
            return f"{height}まで離陸"
        case a.Land():
            return "着陸"
        case a.Rth():
            return "帰還"
        case a.Hover():
            return "停止" if action.duration is None else f"{figure(action.duration)}秒待機"
        case a.Ascend() | a.Descend():
            verb = "上昇" if isinstance(action, a.Ascend) else "下降"
            return f"{height}まで{verb}" if action.distance is None else f"{figure(action.distance)}m{verb}"
        case a.Move():
            return f"{names.DIRECTIONS[action.direction]}へ{figure(action.distance)}m移動"
        case a.Goto():
            return f"{action.place or ('離陸地点の上空' if action.above else '指定の位置')}へ移動"
        case a.WaypointNav():
            return f"{action.waypoints[0]}から{len(action.waypoints)}地点を巡回"
        case a.Rotate(direction=str(side)):
            return f"{names.DIRECTIONS[side]}に{figure(action.angle or 0)}度回転"
        case a.Rotate():
            return f"機首を{action.place or f'方位{figure(part.end.heading_deg, 0)}度'}に向ける"
        case a.Orbit():
            return f"{action.place or '現在地'}の周りを{figure(action.laps)}周"
        case a.Around(face=str(face)):
            return f"{names.DIRECTIONS[face]}面へ回り込む"
        case a.Standoff():
            return "離隔の調整"
        case a.Patrol() | a.Survey() | a.Inspect() | a.SavedJob() | a.Continue():
            return job_title(part)
        case a.Camera():
            return _SHOTS[action.action]
        case _:
            return spec_of(action).meaning_ja.partition("（")[0]


def job_title(part: Part) -> str:
    return part.marks.resumes.title if part.marks.resumes else jobs.title(*jobs.subject(part.action))
