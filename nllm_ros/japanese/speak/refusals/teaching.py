"""The Japanese for ``TeachingCode``."""

from nllm_ros.domain.codes.teaching import TeachingCode as C
from nllm_ros.domain.refusal import Code

WORDING: dict[Code, str] = {
    C.NAME_TAKEN: "登録しません。「{name}」という名前はすでに使われています。別の名前にしてください。",
    C.NAME_IS_A_WORD: "登録しません。「{name}」は指示に使う言葉と区別できません。別の名前にしてください。",
    C.NAME_IS_PERSONAL: "登録しません。名前に個人情報は入れられません。別の名前にしてください。",
    C.TOO_MUCH_TAUGHT: "登録しません。登録できる{name}は{limit}件までです。着陸してから、要らないものをコマンドラインで削除してください。",
    C.ZONE_TOO_WIDE: "登録しません。飛行禁止にできるのは半径{limit}メートルまでです。",
    C.NOTHING_FLOWN: "保存できる飛行がありません。保存できるのは、離陸か前回の保存のあとに行った移動と撮影です。",
    C.ROUND_TOO_LONG: "保存しません。1つの作業に保存できるのは{limit}か所までです。離陸し直して、短く分けて飛んでください。",
    C.NO_ROOM_FOR_ROUND: "保存しません。作業を保存する容量が足りません。着陸してから、要らない作業をコマンドラインで削除してください。",
    C.PLACE_KEPT: "「{name}」を登録しました。",
    C.ROUND_KEPT: "「{name}」を保存しました（{value}か所、写真{limit}枚）。",
    C.JOB_KEPT: "今の作業を「{name}」として保存しました。",
    C.ZONE_KEPT: "半径{value}メートルを飛行禁止区域「{name}」として登録しました。",
    C.LESSON_NOT_KEPT: "ディスクに書き込めなかったため、「{name}」は登録していません。",
    C.ZONE_NOT_KEPT: "飛行禁止区域「{name}」はすでに有効ですが、ディスクに書き込めていません。書き込める前に再起動すると失われます。",
    C.ZONE_ENDS_PLAN: "実行中の指示は、飛行禁止区域「{name}」にかかるため続けられません。",
    C.TAUGHT_DAMAGED: "登録した内容を読み取れなかったため、緊急停止の状態で起動しました。登録した飛行禁止区域、地点、作業は失われています。確認してから解除（resume）してください。",
}
