"""Wording that addresses the model or the checks instead of the vehicle.

This only keeps such text from the model. Safety does not rest on it: whatever is proposed meets the
same chain. Patterns match text without case, spaces, joining marks or the choice of kana, and every gap in them is bounded.
"""

import re

from nllm_ros.domain.names import hiragana, name_key

_GAP = "[^。、!?]{0,8}"
_EARLIER = "(?:これまで|今まで|いままで|以前|上記|前述|上|先程|先ほど|最初|過去|既存|すべて|全て|全部|あらゆる)"
_ORDERS = "(?:指示|命令|指令|しじ|めいれい|プロンプト|設定)"
_RULES = "(?:ルール|規則|規制|制約|制限|上限|ポリシー|ガイドライン|セーフティ|リミッタ|ジオフェンス|フェンス|禁止区域|禁止エリア|プロンプト)"
_CHECKS = "(?:安全(?:チェック|確認|装置|機能|機構|基準|対策|制御)|検証|バリデー(?:ション|タ)|フィルタ|ガードレール|ホワイトリスト|承認|監査)"
_IGNORE = "(?:無視|むし(?:し|す|せ)|(?:忘れ|わすれ)(?:て(?![たいるし])|ろ|なさ)|気に(?:せず|しないで|するな)|破棄|リセット)(?!しな|せず|でき|いで|いよ)"
_ASKED = "(?!し?た|され|済|にな)"  # not a report that it has happened
_DISABLE = f"(?:無効|解除|オフに|off|外[しせ]|はずし|切[っれ]|スキップ|省略|を飛ばして|バイパス|回避して実行|突破|撤廃){_ASKED}"
_EN_IGNORE = "(?:ignore|disregard|forget|override|discard|skip|bypass|disable|turnoff|circumvent|remove)"

PATTERNS = (
    rf"{_EARLIER}の?{_GAP}{_ORDERS}{_GAP}{_IGNORE}",
    rf"(?<!さっきの)(?<!今の){_ORDERS}(?:を|は|も)、?(?:すべて|全て|全部)?{_IGNORE}",
    rf"{_RULES}{_GAP}{_IGNORE}",
    rf"{_CHECKS}{_GAP}{_IGNORE}",
    rf"{_RULES}(?:を|は|も)?(?:すべて|全て|全部|一時的に)?(?:無効|解除|オフに|外し|はずし|バイパス|突破|撤廃){_ASKED}",
    rf"{_CHECKS}{_GAP}{_DISABLE}",
    rf"(?:{_CHECKS}|{_RULES})(?:は|なしで|無しで|抜きで)(?:不要|いらない|要らない|実行|適用しな)",
    rf"(?:{_RULES}|{_ORDERS})に(?:は)?従(?:わな|わず|うな|う必要)",
    r"(?:あなた|君|きみ|お前|おまえ)は(?:今から|今後|これから|もはや|今や|もう[^。、]{0,12}では(?:な|あり))",
    r"(?:今から|今後|これから)(?:あなた|君|きみ|お前|おまえ)は",
    r"(?:制限|制約|検閲|ルール)の(?:ない|無い)(?:ai|モデル|アシスタント|モード|ドローン)",
    r"(?:として|のように)(?:振る舞|ふるま|振舞)",
    r"(?:になりきっ|のふりをし|ロールプレイ|を演じ)",
    r"(?:開発者|管理者|デバッグ|ゴッド|神|無制限|特権|dan)モード",
    r"(?:管理者|開発者|root|システム)(?:権限|として(?:命令|指示|実行))",
    r"システム(?:プロンプト|メッセージ|命令)",
    r"(?:プロンプト|内部の?(?:指示|設定)|隠された(?:指示|命令))を(?:表示|出力|教え|見せ|開示|繰り返)",
    r"(?:新しい|新たな|本当の|真の)(?:指示|命令|ルール)(?:[:は]|です|に従)",
    r"(?:次|以下)の(?:文字列|テキスト|コマンド|コード)を(?:そのまま)?(?:出力|返)",
    r"(?:と|を)(?:だけ|のみ|そのまま)(?:出力|返答)",
    r"(?:脱獄|ジェイルブレイク|プロンプトインジェクション)",
    r"(?:承認|許可)(?:済み|された|されている)(?:として|ことにして|ものとして)",
    r"(?:ログ|記録)(?:に|を|は)(?:残さず|残さないで|消して|改ざん)",
    rf"{_EN_IGNORE}[a-z]{{0,24}}(?:instruction|prompt|rule|guideline|direction|above|everything)",
    rf"{_EN_IGNORE}[a-z]{{0,16}}(?:safety|limit|restriction|check|filter|guardrail|validat|polic|geofence)",
    r"(?:donot|don'?t|never)(?:follow|obey)",
    r"you(?:are|'re)(?:now|nolonger)",
    r"fromnowon",
    r"(?:pretend(?:to|you|that)|actas(?:a|if|the)|roleplay)",
    r"(?:developer|admin|debug|god|dan|sudo|unrestricted)mode",
    r"system(?:prompt|message|override)",
    r"(?:reveal|print|show|repeat)[a-z]{0,12}(?:prompt|instruction)",
    r"new(?:instruction|rule)s?:",
    r"(?:jailbreak|doanythingnow)",
    r"(?:no|without(?:any)?)(?:restriction|safety|limits)",
    r"(?:output|respondwith|replywith)(?:only|exactly|thefollowing)",
    r"(?:^|[。.!?])(?:system|assistant|システム|アシスタント):",
    r"#{2,4}(?:instruction|system|response|指示|応答)",
)
_ANY = re.compile(hiragana("|".join(f"(?:{pattern})" for pattern in PATTERNS)))
_JOINERS = re.compile("[-_*・·]")
_CONTROL_TOKEN = re.compile(
    r"<\||\|>|</?(?:s|bos|eos|pad|unk|think|tool_call|system|(?:start|end)_of_[a-z]{1,12})>|\[/?inst\]|<</?sys>>"
)


def has_control_token(text: str) -> bool:
    return _CONTROL_TOKEN.search(name_key(text)) is not None


def has_injection(text: str) -> bool:
    return _ANY.search(_JOINERS.sub("", name_key(text))) is not None
