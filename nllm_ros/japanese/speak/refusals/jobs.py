"""The Japanese for ``JobCode``."""

from collections.abc import Mapping

from nllm_ros.domain.codes.jobs import JobCode as C
from nllm_ros.domain.refusal import Code

WORDING: Mapping[Code, str] = {
    C.UNKNOWN_AREA: "「{name}」は登録されていない区域です。",
    C.UNKNOWN_JOB: "「{name}」という作業は保存されていません。",
    C.JOB_UNREADABLE: "実行しません。作業の中の「{name}」は、今の設定では実行できません。設定ファイルを確かめてください。",
    C.ONE_JOB_AT_A_TIME: "実行しません。作業は、ひとつずつ指示してください。",
    C.CAMERA_NOT_CONFIGURED: "実行しません。カメラの仕様が設定されていないため、撮影の間隔を決められません。"
    "設定ファイルにcameraを書いてください。",
    C.AREA_OUT_OF_RANGE: "実行しません。{name}の端はホームから{value}メートルあり、飛行範囲の上限の{limit}メートルを超えます。",
    C.AREA_IS_EMPTY: "実行しません。{name}の輪郭には面積がありません。設定ファイルを確かめてください。",
    C.SPACING_LEAVES_GAPS: "実行しません。測線の間隔{value}メートルが写真の幅{limit}メートルより広く、写らない所が残ります。",
    C.TOO_MANY_PHOTOGRAPHS: "実行しません。写真が{limit}枚の上限を超えます。間隔を広げるか、作業を分けてください。",
    C.TOO_MANY_LINES: "実行しません。測線が{limit}本の上限を超えます。高度を上げるか、区域を分けてください。",
    C.JOB_TOO_LONG: "実行しません。作業の手順が{limit}個の上限を超えます。作業を分けてください。",
    C.TOO_MANY_DETOURS: "実行しません。迂回する所が{limit}か所の上限を超えます。間隔を広げるか、作業を分けてください。",
    C.NOT_A_STRUCTURE: "実行しません。{name}には高さと形が登録されていないため、構造物として扱えません。",
    C.NO_STRUCTURE_NEAR: "実行しません。機体から{limit}メートル以内に、登録された構造物がありません。名前を付けて指示してください。",
    C.WHICH_STRUCTURE: "{name}のどちらか分かりません。名前を付けて指示してください。",
    C.NO_SUCH_FACE: "実行しません。{name}には、その向きから離隔を保って見られる面がありません。",
    C.STANDOFF_INSIDE_MARGIN: "実行しません。{name}との離隔が{value}メートルになります。障害物からは{limit}メートル以上離れます。",
    C.HEIGHTS_REVERSED: "実行しません。下端の高さ{value}メートルが、上端の{limit}メートルより上です。",
    C.ABOVE_THE_STRUCTURE: "実行しません。高さ{value}メートルからは、高さ{limit}メートルの{name}が写りません。",
    C.OVER_THE_STRUCTURE: "実行しません。機体は{name}の真上にいます。先に横へ離れてください。",
    C.NOWHERE_TO_WORK: "実行しません。撮影できる位置がひとつもありません（{name}）。",
    C.NOTHING_TO_CONTINUE: "途中になっている{name}はありません。",
    C.NOTHING_LEFT: "{name}に、飛べる所はもう残っていません。",
    C.JOB_HAS_CHANGED: "実行しません。{name}を始めたときから、設定かホームの位置が変わっています。最初からやり直してください。",
    C.JOB_SUMMARY: "作業の確認です。",
}
