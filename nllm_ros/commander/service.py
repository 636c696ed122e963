"""Runs the commander against a real disk, model and clock. It knows no ROS: ``publish`` does that.

The node's thread and the writer's thread both call ``handle``, so a plan leaves as soon as its record is durable.
"""

import itertools
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import TypeAlias

from nllm_ros import __version__
from nllm_ros.audit.writer import Writer
from nllm_ros.commander import events, machine
from nllm_ros.commander.entry import ApprovalEntry, DecisionEntry, StartEntry
from nllm_ros.commander.inbox import Inbox
from nllm_ros.commander.state import TOO_OLD_S, view
from nllm_ros.commander.store import Store
from nllm_ros.domain.config import Config
from nllm_ros.domain.docket import Docket
from nllm_ros.domain.errors import UserError
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.wire import LONGEST_NAME, Approval
from nllm_ros.inference.worker import open_worker
from nllm_ros.japanese.job_lines import in_calls
from nllm_ros.japanese.words.edition import dictionary_edition
from nllm_ros.safety.saved_jobs import require_sound_jobs

Outward: TypeAlias = events.Stop | events.Fly | events.Announce | events.Say
TICK_S = 0.1
_STALL_S = 3 * TICK_S
_FLUSH_S = 2.0


class Commander:
    def __init__(self, config: Config, state_dir: Path, publish: Callable[[Outward], None]) -> None:
        require_sound_jobs(in_calls(config))
        self._store, self._publish = Store(state_dir, config), publish
        self.worker = open_worker(config)
        self.state = machine.initial(config, has_model=self.worker is not None, known=self._store.read_known())
        self.writer = Writer("audit")
        self._lock, self._inbox = threading.Lock(), Inbox()
        self._ids = map(f"c{secrets.token_hex(3)}-{{}}".format, itertools.count(1))
        self._awake_at: float | None = None
        self._model_has_run = False
        self._read_backs: deque[events.Recorded] = deque()
        self._read_backs_due = 0
        self._answered: Approval | None = None
        self._utc_ahead_s: float | None = None
        start = StartEntry(
            config=config.digest, version=__version__, proposer=config.proposer, dictionary=dictionary_edition()
        )
        self._commit(events.Commit(start), Monotonic(time.monotonic()), datetime.now(timezone.utc))

    def hear(self, *texts: str) -> bool:
        """Take these in, and deal with the one sentence whose turn it is. Returns whether more are waiting."""
        now, moving = time.monotonic(), view(self.state).moving
        for text in texts:
            self._inbox.put(next(self._ids), text, now, self.state.epoch, moving=moving)
        if self._inbox:
            heard = self._inbox.take(now, self.state.epoch)
            if heard.waited_s > TOO_OLD_S:
                self.handle(events.Woke(heard.waited_s))
            self.receive(heard)
            if not self._inbox:
                self.writer.give_way()
        return bool(self._inbox)

    def receive(self, what: events.Happening) -> None:
        """From the node's thread, which ticks, so a gap between calls means that it was frozen or starved."""
        now = time.monotonic()
        if self._awake_at is not None and now - self._awake_at > _STALL_S:
            self.handle(events.Woke(now - self._awake_at))
        self._awake_at = now
        self.handle(what)

    def tick(self) -> None:
        self.receive(events.Tick())
        # A read-back is published a whole tick after its record, so that a 「はい」 sent before it is heard first.
        for _ in range(self._read_backs_due):
            self.handle(self._read_backs.popleft())
        self._read_backs_due = len(self._read_backs)
        if worker := self.worker:
            while answer := worker.poll():
                self.handle(events.Proposed(answer, worker.identity))
            self._model_has_run |= worker.ready
            # A server may yet come up, and a flying vehicle needs its commander more than a model.
            flying = self.state.vehicle is not None and self.state.vehicle.armed
            if worker.fault and self.state.config.model.engine == "llama_cpp" and not (self._model_has_run or flying):
                raise UserError(worker.fault)

    def handle(self, what: events.Happening) -> None:
        with self._lock:
            now = Monotonic(time.monotonic())
            wall = self._wall(now)
            self.state, effects = machine.step(self.state, events.Event(what, now, wall))
            for effect in effects:
                match effect:
                    case events.Commit():
                        self._commit(effect, now, wall)
                    case events.Remember(known):
                        self.writer.submit(partial(self._store.keep_known, known), key="known")
                    case events.Infer():
                        assert self.worker is not None
                        self.worker.submit(effect.id, effect.text, effect.draft, effect.start, effect.briefing)
                    case events.CancelInference():
                        if self.worker:
                            self.worker.cancel()
                    case _:
                        self._publish(effect)

    def docket(self) -> Docket:
        state, held = self.state, self.state.held
        return Docket(
            reading=state.pending.text if state.pending else None,
            held=held.decision if held else None,
            left_s=held.at + state.config.approval.expires_s - state.now if held else 0,
            answered=self._answered,
        )

    def close(self) -> None:
        if self.writer.close(_FLUSH_S):
            self._store.close()
        if self.worker:
            self.worker.close()

    def _wall(self, now: Monotonic) -> datetime:
        """The vehicle's GPS time, once there is one. An offline computer boots at the hour it was switched off."""
        vehicle = self.state.vehicle
        if vehicle and vehicle.utc_s is not None:
            self._utc_ahead_s = vehicle.utc_s - self.state.vehicle_at
        if self._utc_ahead_s is None:
            return datetime.now(timezone.utc)
        return datetime.fromtimestamp(now + self._utc_ahead_s, timezone.utc)

    def _commit(self, commit: events.Commit, now: Monotonic, wall: datetime) -> None:
        def report(durable: bool) -> None:
            is_read_back = isinstance(commit.entry, DecisionEntry) and commit.entry.decision.read_back
            if commit.receipt is not None:
                (self._read_backs.append if is_read_back else self.handle)(events.Recorded(commit.receipt, durable))

        if isinstance(entry := commit.entry, ApprovalEntry) and entry.pending:
            self._answered = Approval(v=1, id=entry.id, approve=entry.approve, by=entry.by[:LONGEST_NAME])
        append = partial(self._store.append, commit.entry, wall, now)
        if not self.writer.submit(append, then=report, again=self._store.catch_up):
            self._store.audit.miss()
