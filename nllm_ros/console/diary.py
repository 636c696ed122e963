"""The routes of the 飛行日誌 page. The server's gate stands before them, and nothing here reaches a topic."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from pydantic import ValidationError

from nllm_ros.domain.config import Config
from nllm_ros.domain.record import Record
from nllm_ros.domain.wire import Id
from nllm_ros.logbook.diary import Diary, Unplaceable
from nllm_ros.logbook.entries import ITEMS, Entry, Inspection, Pilot

T = TypeVar("T")

_SHOWN = 10
_FIELDS = {
    "day": "実施年月日", "place": "実施場所", "by": "実施者", "findings": "点検項目", "remarks": "特記事項・備考",
    "detail": "内容", "reason": "実施理由", "total_minutes": "総飛行時間", "name": "氏名", "licence": "技能証明書番号",
}  # fmt: skip
_TOO_LONG = "入力が長すぎるため、記録していません。"
_UNWRITTEN = "ディスクに書き込めず、記録できませんでした。空き容量を確かめて、もう一度押してください。"
_UNPLACEABLE = "時計が合っておらず、どの飛行からの交代か決められません。時計を合わせてから、もう一度押してください。"
_dumps = partial(json.dumps, ensure_ascii=False)


class _Submission(Record):
    id: Id
    entry: Entry


class DiaryRoutes:
    def __init__(self, config: Config, state_dir: Path) -> None:
        self._config, self._diary = config, Diary(state_dir)
        self._disk = ThreadPoolExecutor(max_workers=1)  # off the loop, which must stay free for the stop

    def join(self, application: web.Application) -> None:
        application.add_routes([web.get("/diary", self._show), web.post("/diary", self._add)])

    async def _on_disk(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._disk.submit(work))

    async def _show(self, _: web.Request) -> web.Response:
        return web.json_response(await self._on_disk(self._view), dumps=_dumps)

    def _view(self) -> dict[str, Any]:
        given = self._config.flight_log
        inspections, work, pilots = (
            [each.entry for each in self._diary.latest(_SHOWN, kind)] for kind in ("inspection", "maintenance", "pilot")
        )
        crew = [(each.name, each.licence) for each in pilots if isinstance(each, Pilot)]
        crew += [(given.pilot, given.licence)] * bool(given.pilot)
        return {
            "v": 1,
            "registration": given.registration,
            "utc_offset_h": self._config.budget.utc_offset_h,
            "items": [{"key": key, "name": name, "what": what} for key, (name, what) in ITEMS.items()],
            "pilots": [{"name": name, "licence": licence} for name, licence in dict.fromkeys(crew)],
            "inspections": [
                each.model_dump(mode="json") | {"outcome": each.outcome}
                for each in inspections
                if isinstance(each, Inspection)
            ],
            "maintenance": [each.model_dump(mode="json") for each in work],
        }

    async def _add(self, request: web.Request) -> web.Response:
        try:
            given = _Submission.model_validate_json(await request.read())
            await self._on_disk(partial(self._diary.add, given.entry, given.id, datetime.now(timezone.utc)))
        except web.HTTPRequestEntityTooLarge:
            return _reply(_TOO_LONG, 413)
        except ValidationError as error:
            return _reply(_what_is_wrong(error), 400)
        except Unplaceable:
            return _reply(_UNPLACEABLE, 409)
        except OSError:
            return _reply(_UNWRITTEN, 507)
        return _reply("記録しました。", 201)


def _what_is_wrong(error: ValidationError) -> str:
    faults = error.errors(include_input=False)
    names = dict.fromkeys(
        _FIELDS[part] for fault in faults for part in fault["loc"] if isinstance(part, str) and part in _FIELDS
    )
    if not names:
        return "入力がそろっていないか、形式が正しくないため、記録していません。"
    cause = "が長すぎる" if all(fault["type"] == "string_too_long" for fault in faults) else "が未記入か正しくない"
    return f"{'、'.join(names)}{cause}ため、記録していません。"


def _reply(reply: str, status: int) -> web.Response:
    return web.json_response({"v": 1, "ok": status < 300, "reply": reply}, status=status, dumps=_dumps)
