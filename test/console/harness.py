"""The console's real server, with the other nodes replaced by a link that a test can break."""

import http.client
import json
import threading
from concurrent.futures import Future
from dataclasses import dataclass

from nllm_ros.console.access import Access
from nllm_ros.console.link import ServiceReply
from nllm_ros.console.server import Server
from nllm_ros.console.thread import ServerThread
from nllm_ros.domain.capture import Capture
from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.vehicle import Home, Pose, Vehicle
from nllm_ros.domain.wire import Decision, Outline, Progress

TOKEN = "test-token"
STOPPED = Progress(id=None, state="notice", code="stopped", reply="緊急停止を受け付けました。")
HOVERING = Vehicle(
    epoch="e-1",
    connected=True,
    mode="hold",
    armed=True,
    pose=Pose(altitude_m=20, airborne=True),
    battery_pct=80,
    gps=True,
    satellites=12,
    home=Home(),
)
JOB = JobProgress(
    plan="SURVEY(area='田んぼ')", kind="survey", name="田んぼ", title="田んぼの測量", start=(0, 0, 20, 0),
    marks=100, next=40, done=40, planned=100,
)  # fmt: skip
SURVEY = Decision(
    id="survey",
    verdict="approved",
    actions=("SURVEY", "RTH"),
    reply="測量します。",
    outline=Outline(actions=((JOB.title, 20), ("帰還", 1)), job=JOB.title, mark_s=5),
)


def photograph(number, **changes):
    pose = {"north_m": 0, "east_m": 0, "altitude_m": 40, "heading_deg": 0, "pitch_deg": -90}
    return Capture(
        number=number, utc_s=0, **pose | {"confirmed": True, "job": JOB.title, "plan_id": SURVEY.id} | changes
    )


def held(plan_id="p1", expires_s=30, reply="高度60メートルまで上昇します。", text="高度60mまで上昇して"):
    path = ((0, 0, 20), (30, 40, 60))
    return Decision(
        id=plan_id, verdict="held", layer="approval", reply=reply, text=text, path=path, expires_s=expires_s
    )


def question(question_id="q1", answers=("1m", "5m"), reply="どれくらいですか？"):
    return Decision(
        id=question_id,
        verdict="refused",
        layer="proposer",
        code="ask_amount",
        reply=reply,
        text="上げて",
        answers=answers,
    )


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def request(port, method, path, body=None, **headers):
    """With the token, unless a header says otherwise; a header of None is left out."""
    headers = {"Authorization": f"Bearer {TOKEN}"} | headers
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        payload = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, payload, {key: value for key, value in headers.items() if value is not None})
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read().decode())
    finally:
        connection.close()


class Console:
    """``sent`` is everything that would have reached another node."""

    def __init__(self, config, state_dir=None):
        self.sent = []
        self.commander_up = True
        self.stops_lost = 0
        self.outcome = ServiceReply(True, "了解しました。")  # None: the bridge has hung
        self.services_offered = True
        self.vehicle = HOVERING  # None: telemetry has ceased
        self._closing = threading.Event()
        self._server = ServerThread(Server(config, self, Access(TOKEN, "127.0.0.1"), 1.5, state_dir), "127.0.0.1", 0)
        self.port = self._server.port
        self.link = f"http://127.0.0.1:{self.port}/?token={TOKEN}"
        self.hear = self._server.hear
        self.hear(self.vehicle)
        self._telemetry = threading.Thread(target=self._stream)
        self._telemetry.start()

    def show(self, **changes):
        self.vehicle = HOVERING.model_copy(update=changes)
        self.hear(self.vehicle)

    def get(self, path, **headers):
        return request(self.port, "GET", path, **headers)

    def post(self, path, body=None, **headers):
        return request(self.port, "POST", path, body, **headers)

    def close(self):
        if not self._closing.is_set():
            self._closing.set()
            self._telemetry.join()
            self._server.close()

    def _stream(self):
        while not self._closing.wait(0.1):
            if vehicle := self.vehicle:
                self.hear(vehicle)

    def commander_is_up(self):
        return self.commander_up

    def say(self, text):
        self.sent.append(("text", text))

    def answer(self, approval):
        self.sent.append(("approval", approval.id, approval.approve, approval.by))

    def stop(self):
        self.stops_lost -= 1
        if self.stops_lost < 0:
            self.sent.append("stop")
            self.hear(STOPPED)

    def call(self, service):
        if not self.services_offered:
            return None
        self.sent.append(service)
        future = self.last_call = Future()
        if self.outcome:
            future.set_result(self.outcome)
        return future
