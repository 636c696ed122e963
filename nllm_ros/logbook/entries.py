"""What people write in the 飛行日誌: a 日常点検, a 点検整備, or who the pilot is from now on."""

from datetime import date
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, model_validator
from typing_extensions import Self

from nllm_ros.domain.record import Record
from nllm_ros.sites.items import printable

LONGEST_NAME, LONGEST_REMARK, LONGEST_TEXT = 100, 200, 1000

ITEMS = {
    "general": ("機体全般", "機器の取り付け状態（ネジ、コネクタ、ケーブル等）"),
    "propellers": ("プロペラ", "外観、損傷、ゆがみ"),
    "frame": ("フレーム", "外観、損傷、ゆがみ"),
    "communication": ("通信系統", "機体と操縦装置の通信品質の健全性"),
    "propulsion": ("推進系統", "モーター又は発動機の健全性"),
    "power": ("電源系統", "機体及び操縦装置の電源の健全性"),
    "autopilot": ("自動制御系統", "飛行制御装置の健全性"),
    "transmitter": ("操縦装置", "外観、スティックの健全性、スイッチの健全性"),
    "battery": ("バッテリー、燃料", "バッテリーの充電状況、残燃料表示機能の健全性"),
}
"""The rows of 様式2, in the form's own words."""


def _filled(text: str) -> str:
    if not (text := printable(text)):
        raise ValueError("it must not be blank")
    return text


_Name: TypeAlias = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_filled)]
_Text: TypeAlias = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(_filled)]
_Remarks: TypeAlias = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(printable)]
_Day: TypeAlias = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2199, 12, 31))]


class Finding(Record):
    ok: bool
    remark: Annotated[str, Field(max_length=LONGEST_REMARK), AfterValidator(printable)] = ""

    @model_validator(mode="after")
    def _fault_is_described(self) -> Self:
        if not (self.ok or self.remark):
            raise ValueError("a fault needs a remark")
        return self


class Inspection(Record):
    """日常点検. A person gives the day, since the computer's clock may not know it."""

    kind: Literal["inspection"] = "inspection"
    day: _Day
    place: _Name
    by: _Name
    findings: dict[str, Finding]
    remarks: _Remarks = ""

    @model_validator(mode="after")
    def _every_item(self) -> Self:
        if self.findings.keys() != ITEMS.keys():
            raise ValueError(f"findings must be given for exactly {', '.join(ITEMS)}")
        return self

    @property
    def outcome(self) -> str:
        faulty = [name for key, (name, _) in ITEMS.items() if not self.findings[key].ok]
        return f"異常あり（{'・'.join(faulty)}）" if faulty else "異常なし"


class Maintenance(Record):
    """点検整備."""

    kind: Literal["maintenance"] = "maintenance"
    day: _Day
    place: _Name
    by: _Name
    detail: _Text
    reason: _Text
    remarks: _Remarks = ""
    total_minutes: Annotated[int, Field(ge=0, le=60_000_000)] | None = None  # None: count it from the flights


class Pilot(Record):
    kind: Literal["pilot"] = "pilot"
    name: _Name
    licence: Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(printable)] = ""


Entry: TypeAlias = Annotated[Inspection | Maintenance | Pilot, Field(discriminator="kind")]
