"""The console's routes. It forwards what an operator asks for and judges nothing itself."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar, get_args

from aiohttp import web

from nllm_ros.console.access import Access, same_origin
from nllm_ros.console.board import Board, Heard
from nllm_ros.console.diary import DiaryRoutes
from nllm_ros.console.examples import Examples
from nllm_ros.console.link import RosLink, Service, ServiceReply
from nllm_ros.console.scenery import Scenery
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.record import Record
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Approval, Progress
from nllm_ros.japanese.stop_words import says_halt, says_stop
from nllm_ros.safety.sanitizer import shown

R = TypeVar("R", bound=Record)
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

MOST_BYTES = 64 * 1024
PATIENCE_S = 5.0
"""Well over the second after which the bridge refuses a call that waited, so none acts once we have given it up."""
RESEND_S = 0.6
DEADLINE_HEADER = "X-Act-By"
_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SERVICES: dict[Service, str] = {"hold": "一時停止", "land": "着陸", "return_home": "帰還", "resume": "解除"}
_NO_BRIDGE = "機体側（ブリッジ）が見つからず、{}の指示は送っていません。送信機で操作してください。"
_SILENT_BRIDGE = (
    "機体側（ブリッジ）から応答がありません。{}の指示が届いたかどうか分かりません。送り直しはしません。"
    "機体を見て、送信機で操作してください。"
)
_STOP_UNCONFIRMED = "緊急停止を確認できません。機体側（ブリッジ）から応答がありません。送信機で操作してください。"
_NO_COMMANDER = "指示の受付（コマンダー）が動いていません。この指示は送っていません。"
_TOO_LATE = "届くまでに時間がかかったため、この操作は実行していません。機体の状態を確かめて、もう一度操作してください。"
_WRONG_TOKEN = '<p role="alert">トークンが違います。入力の誤りか、前回の起動のリンクです。</p>'.encode()
_MALFORMED = "リクエストの形式が正しくありません。"
_OVERTAKEN = "送る間に停止または再開があったため、取り消しました。機体の状態を確かめて、もう一度操作してください。"
_CLOSED = "この質問はもう終わっているため、答えは送っていません。必要ならもう一度指示してください。"
_UNSENDABLE = re.compile("[\\0\\ud800-\\udfff]")  # ROS silently cuts a string at a NUL, and cannot encode a surrogate
_dumps = partial(json.dumps, ensure_ascii=False)


class _Sentence(Record):
    text: str
    epoch: str | None = None
    question: str | None = None  # the id of the decision whose button was pressed


class _Press(Record):
    epoch: str | None = None


class _Refused(Exception):
    """The page shows ``reply`` for as long as the ``missing`` node stays away."""

    def __init__(self, status: int, reply: str, missing: Literal["bridge", "commander"] | None = None) -> None:
        self.status, self.reply, self.missing = status, reply, missing


class Server:
    """Everything here runs on one event loop, ``hear`` included."""

    def __init__(
        self,
        config: Config,
        link: RosLink,
        access: Access,
        patience_s: float = PATIENCE_S,
        state_dir: Path | None = None,
    ) -> None:
        self._config, self._link, self._access, self._patience_s = config, link, access, patience_s
        self._board = Board()
        self._files = {path.name: path.read_bytes() for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._awaiting_stop: set[asyncio.Future[str]] = set()
        self._scenery = Scenery(config, self._board, state_dir)
        self._diary = DiaryRoutes(config, state_dir) if state_dir else None
        self._examples = Examples(config)
        self._judge = ThreadPoolExecutor(max_workers=1)  # off the loop, which must stay free for the stop

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._gate], client_max_size=MOST_BYTES)
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/static/{name}", self._asset),
                web.get("/state", self._state),
                web.get("/examples", self._offer_examples),
                web.post("/stop", self._stop),
                web.post("/say", self._say),
                web.post("/approval", self._answer),
                *(web.post(f"/{name}", partial(self._call, name)) for name in get_args(Service)),
            ]
        )
        self._scenery.join(application)
        if self._diary:
            self._diary.join(application)
        return application

    def hear(self, message: Heard, now: float) -> None:
        self._board.hear(message, now)
        if isinstance(message, Progress) and message.code == FlightCode.STOPPED.value:
            while self._awaiting_stop:
                self._awaiting_stop.pop().set_result(message.reply)

    @web.middleware
    async def _gate(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response: web.StreamResponse
        try:
            self._admit(request)
            response = await handler(request)
        except _Refused as refused:
            response = _reply(refused.reply, refused.status, missing=refused.missing)
        if response.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        response.headers.update(_HEADERS)
        return response

    def _admit(self, request: web.Request) -> None:
        host = request.headers.get("Host", "")
        if not self._access.knows_host(host):
            raise _Refused(403, "このホスト名では接続できません（Host）。起動時に表示されたリンクを使ってください。")
        if not same_origin(request.headers.get("Origin"), host):
            raise _Refused(403, "ほかのサイトからの操作は受け付けません（Origin）。")
        if request.match_info.handler not in (self._page, self._asset) and not self._has_bearer(request):
            raise _Refused(401, "トークンが違います。起動時に表示されたリンクを開き直してください。")

    def _has_bearer(self, request: web.Request) -> bool:
        return self._access.knows_bearer(request.headers.get("Authorization", ""))

    async def _page(self, request: web.Request) -> web.Response:
        if self._has_bearer(request) or self._access.knows_token(request.query.get("token", "").strip()):
            return self._file("index.html")
        page = self._file("locked.html", 401)
        page.body = self._files["locked.html"].replace(b"<!-- cause -->", _WRONG_TOKEN * ("token" in request.query))
        return page

    async def _asset(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in self._files:
            raise web.HTTPNotFound
        return self._file(request.match_info["name"])

    def _file(self, name: str, status: int = 200) -> web.Response:
        content_type = _TYPES[Path(name).suffix]
        return web.Response(body=self._files[name], status=status, content_type=content_type, charset="utf-8")

    async def _state(self, request: web.Request) -> web.Response:
        now, commander = time.monotonic(), self._link.commander_is_up()
        view = self._board.view(request.query.get("cursor", ""), now)
        view |= {"now": now, "commander": commander, "low_battery": self._battery_is_low()}
        view["above_ground_m"] = self._scenery.above_ground_m
        return web.json_response(view if commander else view | {"held": [], "question": None}, dumps=_dumps)

    def _battery_is_low(self) -> bool:
        left_pct = self._board.vehicle.battery_pct if self._board.vehicle else None
        limits, risk = self._config.limits, self._config.risk
        short = left_pct is not None and (left_pct < limits.min_battery_pct or left_pct <= risk.reserve_pct)
        return short or self._board.called_home

    async def _offer_examples(self, _: web.Request) -> web.Response:
        vehicle = self._board.vehicle or Vehicle()
        asked = vehicle.start or Pose(), self._scenery.anchor, vehicle.taught
        offered = await asyncio.wrap_future(self._judge.submit(self._examples.sayable_from, *asked))
        return web.json_response({"v": 1, "examples": offered}, dumps=_dumps)

    async def _stop(self, _: web.Request) -> web.Response:
        """Only the bridge's answer confirms. A latch in telemetry may be an earlier one, under which it is landing."""
        self._board.close_question()
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._awaiting_stop.add(answer)
        deadline = time.monotonic() + self._patience_s
        while not answer.done() and time.monotonic() < deadline:
            self._link.stop()  # again and again, because DDS drops what is sent before discovery ends
            await asyncio.wait([answer], timeout=RESEND_S)
        self._awaiting_stop.discard(answer)
        if not answer.done():
            raise _Refused(504, _STOP_UNCONFIRMED, "bridge")
        vehicle = self._board.vehicle or Vehicle()
        return _reply(answer.result(), 200, connected=vehicle.connected, authority=vehicle.authority)

    async def _say(self, request: web.Request) -> web.Response:
        """A word for stopping acts even where the sentence round it cannot be passed on."""
        sentence = await _read(_Sentence, request)
        stopped = await self._stop(request) if says_stop(sentence.text) else None
        if stopped is None:
            _check_deadline(request)
        try:
            if _UNSENDABLE.search(sentence.text):
                raise _Refused(400, "送れない文字（NUL や壊れた文字）が入っているため、この文は送りませんでした。")
            if stopped is None:
                self._check_epoch(sentence.epoch)
                self._check_question(sentence)
                self._check_commander()
        except _Refused as refused:
            if stopped is not None:
                refused.reply += "緊急停止は受け付けました。"
            elif self._board.vehicle and self._board.vehicle.moving and says_halt(sentence.text):
                refused.reply += (await self._ask("hold")).reply
            raise
        if stopped is None:
            self._board.awaited.add("sentence", shown(sentence.text), time.monotonic())
        self._board.close_question()
        self._link.say(sentence.text)
        return _reply("", 202) if stopped is None else stopped

    async def _answer(self, request: web.Request) -> web.Response:
        approval = await _read(Approval, request)
        _check_deadline(request)
        if not self._board.holds(approval.id, time.monotonic()):
            raise _Refused(409, "この計画はもう承認を待っていません。")
        self._check_commander()
        if not self._board.awaited.find("approval", approval.id):
            self._board.awaited.add("approval", approval.id, time.monotonic())
        self._link.answer(approval)
        return _reply("", 202)

    async def _call(self, service: Service, request: web.Request) -> web.Response:
        if service == "resume" and request.body_exists:
            self._check_epoch((await _read(_Press, request)).epoch)
        _check_deadline(request)
        outcome = await self._ask(service)
        return _reply(outcome.reply, 200 if outcome.ok else 409)

    async def _ask(self, service: Service) -> ServiceReply:
        self._board.close_question()
        answer = self._link.call(service)
        if answer is None:
            raise _Refused(503, _NO_BRIDGE.format(_SERVICES[service]), "bridge")
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), self._patience_s)
        except asyncio.TimeoutError:
            raise _Refused(504, _SILENT_BRIDGE.format(_SERVICES[service]), "bridge") from None

    def _check_epoch(self, seen: str | None) -> None:
        """A request that a weak wireless link held up must not undo a stop, or fly after one."""
        if seen is not None and self._board.vehicle and seen != self._board.vehicle.epoch:
            raise _Refused(409, _OVERTAKEN)

    def _check_question(self, sentence: _Sentence) -> None:
        """A button may outlive its question on a second tablet, or behind a weak link."""
        if sentence.question is None:
            return
        question = self._board.question(time.monotonic())
        if question is None or question.id != sentence.question or sentence.text not in question.answers:
            raise _Refused(409, _CLOSED)

    def _check_commander(self) -> None:
        if not self._link.commander_is_up():
            raise _Refused(503, _NO_COMMANDER, "commander")


def _check_deadline(request: web.Request) -> None:
    """By our own clock, which the page has from ``/state``. A request that a weak link or a frozen console held up
    must not act after the page has given it up. Only the stop is never too late.
    """
    try:
        deadline = float(request.headers.get(DEADLINE_HEADER, "inf"))
    except ValueError:
        raise _Refused(400, _MALFORMED) from None
    if not time.monotonic() <= deadline:
        raise _Refused(409, _TOO_LATE)


async def _read(kind: type[R], request: web.Request) -> R:
    try:
        # Not pydantic's parser, which fails on a lone surrogate before any stop word beside it is seen.
        return kind.model_validate(json.loads(await request.read()))
    except web.HTTPRequestEntityTooLarge:
        raise _Refused(413, "文が長すぎます。") from None
    except (ValueError, RecursionError):
        raise _Refused(400, _MALFORMED) from None


def _reply(reply: str, status: int, **more: object) -> web.Response:
    return web.json_response({"v": 1, "ok": status < 300, "reply": reply, **more}, status=status, dumps=_dumps)
