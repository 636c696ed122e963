"""The Japanese for ``CameraCode``."""

from nllm_ros.domain.codes.camera import CameraCode as C
from nllm_ros.domain.refusal import Code

WORDING: dict[Code, str] = {
    C.CAMERA_ABSENT: "カメラからの信号が届いていないため、撮影する作業は始められません。カメラの電源と接続を確認してください。",
    C.INTERVAL_TOO_SHORT: "{value}秒ごとの撮影には、カメラが追いつきません。間隔は{limit}秒以上にしてください。",
    C.PICTURES_OFF_THE_LEG: "撮影する位置が、飛行する区間からはみ出しています。",
    C.CAMERA_IS_SURVEYING: "測量中は、カメラの向きを変えられません。測量は続けています。",
    C.PICTURE_OUT_OF_PLACE: "撮影する位置に機体を合わせられず、撮影できませんでした。",
    C.TILT_NOT_CONFIRMED: "ジンバルから報告がなく、カメラの向きは確認できていません。このまま作業を続けます。",
    C.INTERVAL_STARTED: "{value}秒ごとの撮影を始めました。",
    C.INTERVAL_ENDED: "一定間隔の撮影を終了しました（{value}枚）。",
    C.NO_INTERVAL: "一定間隔の撮影はしていません。",
    C.NOTE_KEPT: "写真{value}番にメモを付けました。",
    C.NOTE_KEPT_ALONE: "この飛行の写真はまだないため、メモだけを記録しました。",
    C.JOB_DONE: "完了しました。{name}",
    C.JOB_UNFINISHED: "{name}残りは「続きから」で再開できます。",
    C.JOB_PHOTOGRAPHS: "今回の写真は{value}枚です。",
    C.JOB_UNCONFIRMED: "今回の写真のうち{value}枚は、撮れたという報告がカメラから届いていません。",
    C.BATTERY_ENDS_JOB: "バッテリー残量は{value}%です。次の区切りまで進むには{limit}%必要なため、作業をここで中断します。",
    C.JOB_RETURNS: "帰還します。",
    C.JOB_AWAITS_RETURN: "帰還して、バッテリーを交換してください。",
}
