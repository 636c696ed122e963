"""Runs the executor against a real link, disk and clock. It knows no ROS: a ``Listener`` does the publishing.

``run`` has a thread to itself, and the other methods may be called from any. A stop is put on the wire by the
thread that heard it, and waits for no other event to be worked out.
"""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import Protocol

from nllm_ros.audit.backlog import Backlog
from nllm_ros.audit.log import AuditLog
from nllm_ros.audit.writer import Writer
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.codes.flight import FlightCode
from nllm_ros.domain.codes.teaching import TeachingCode
from nllm_ros.domain.config import Config
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.result import Ok
from nllm_ros.domain.taught import Taught
from nllm_ros.domain.units import Monotonic
from nllm_ros.domain.vehicle import Pose, Vehicle
from nllm_ros.domain.wire import Progress
from nllm_ros.flight import events, executor
from nllm_ros.flight.clock import Instant
from nllm_ros.flight.kill_switch import Switch
from nllm_ros.flight.ledger import Ledger, after_captures
from nllm_ros.flight.link.codec import Codec
from nllm_ros.flight.link.connection import Connection
from nllm_ros.flight.link.px4 import Mode
from nllm_ros.flight.state import Reason, State, progress_of
from nllm_ros.flight.store import Store
from nllm_ros.flight.taught_file import TaughtFile
from nllm_ros.flight.watch import view
from nllm_ros.safety.saved_jobs import require_sound_jobs

_VEHICLE_S = 0.1
_IDLE_TICK_S = 0.1
_BUSY_TICK_S = 0.025
_SHORTEST_TICK_S = 0.01
_NO_VEHICLE_S = 4.0
_FLUSH_S = 2.0
_MOST_WAITING = 64


class Listener(Protocol):
    def show_vehicle(self, vehicle: Vehicle) -> None: ...
    def show_progress(self, progress: Progress, *, aloud: bool) -> None: ...
    def show_path(self, poses: tuple[Pose, ...]) -> None: ...
    def show_capture(self, entry: Capture | CaptureNote) -> None: ...
    def warn(self, text: str) -> None:
        """For whoever started the node, who may have nothing subscribed."""


class Bridge:
    def __init__(self, config: Config, url: str, state_dir: Path, system_id: int, listener: Listener) -> None:
        require_sound_jobs(config, has_reader=False)
        self.link = Connection(url)
        self._store = Store(state_dir)
        self._listener = listener
        self._turn = threading.RLock()  # held while any event but a stop is worked out
        self._commit = threading.Lock()  # held while the state is replaced and the effects are carried out
        self._waiting: deque[events.Happening] = deque()
        self._wake = threading.Event()
        self._closing = False
        # Two threads, so that a hung audit log cannot keep the latch off the disk.
        self.audit_writer, self.state_writer = Writer("audit"), Writer("state")
        self._audit = Backlog(AuditLog(state_dir, "bridge"))
        self._shown_at = 0.0
        ledger = self._store.read_ledger()
        self._latched_because: Reason | None = None
        if ledger is None:
            self._latched_because = FlightCode.STATE_DAMAGED
            self._keep_latch(True)
        elif self._store.is_latched():
            self._latched_because = FlightCode.STILL_LATCHED
        self._taught_file = TaughtFile(state_dir)
        taught = self._read_taught()
        switch = Switch(secrets.token_hex(6), latched=self._latched_because is not None)
        ledger = after_captures(ledger or Ledger(), self._store.captures_logged())
        self.state: State = executor.initial(config, ledger, switch, *_now(), taught)
        self._codec = Codec(system_id, awaited=self.state.ledger.claimed_system)
        self._log(events.Log("start", {"config": config.digest, "latched": switch.latched, "captures": True}))

    def run(self) -> None:
        """Tick until ``stop_ticking``."""
        self.link.open()
        overdue_at: float | None = time.monotonic() + _NO_VEHICLE_S
        if self._latched_because:
            self._say(self._latched_because)
        while not self._closing:
            self._wake.clear()
            before = self.state.now
            # A receipt follows its plan so closely that there is nothing new to hear.
            if not (self._waiting and isinstance(self._waiting[0], events.PlanRecorded)):
                self._tick()
            if self._waiting:
                self._handle(self._waiting.popleft())
            if overdue_at and time.monotonic() > overdue_at:
                overdue_at = None
                if self.state.telemetry.heartbeat is None:
                    address = ": ".join(filter(None, (self.link.url, self.link.fault)))
                    self._say(Refusal(FlightCode.NO_VEHICLE, name=address))
            if not self._waiting:
                self._wake.wait(_rest_s(before, self.state))

    def stop(self, source: str, on_latching: Callable[[], None] = lambda: None) -> None:
        """``on_latching`` runs before anyone can know of this stop, unless it is only another copy of the last."""
        with self._commit:
            if pause := executor.pause_for_stop(self.state):
                self.link.write(self._codec.write(pause))
            state, effects = executor.step(self.state, events.Event(events.StopPressed(source), *_now()))
            if state.switch != self.state.switch:
                on_latching()
            self._carry_out(state, tuple(effect for effect in effects if not pause or effect != events.Send(pause)))

    def offer(self, payload: str) -> None:
        """Checking a long plan takes time, so that is left to the ticking thread."""
        if len(self._waiting) < _MOST_WAITING:
            self._queue(events.PlanArrived(payload))
        else:
            self._listener.show_progress(progress_of(None, "refused", FlightCode.PLAN_WHILE_BUSY), aloud=True)

    def call(self, service: events.ServiceName, void: FlightCode | None = None) -> events.ServiceAnswer:
        self._tick()  # a takeover may be waiting on the link
        effects = self._handle(events.ServiceCall(service, void))
        self._wake.set()
        return next(effect for effect in effects if isinstance(effect, events.ServiceAnswer))

    def stop_ticking(self) -> None:
        self._closing = True
        self._wake.set()

    def close(self) -> None:
        """Brake if a plan is flying, and finish writing."""
        try:
            self._handle(events.Closing())
        finally:
            self._write(events.KeepLedger(self.state.ledger))
            self.link.close()
            if self.audit_writer.close(_FLUSH_S):
                self._audit.log.close()
            if self.state_writer.close(_FLUSH_S):
                self._store.close()

    def _read_taught(self) -> Taught | None:
        """Lost zones fail closed. The latch goes on the disk before the damaged file leaves it."""
        read = self._taught_file.read()
        if isinstance(read, Ok):
            return read.value
        self._latched_because = TeachingCode.TAUGHT_DAMAGED
        with suppress(OSError):
            self._store.keep_latch(True)
            self._taught_file.set_aside()
        return None

    def _tick(self) -> None:
        with self._turn:
            self._handle(events.Tick(tuple(self._codec.read(self.link.read()))))

    def _queue(self, what: events.Happening) -> None:
        self._waiting.append(what)
        self._wake.set()

    def _handle(self, what: events.Happening) -> tuple[events.Effect, ...]:
        with self._turn:
            before = self.state
            state, effects = executor.step(before, events.Event(what, *_now()))
            with self._commit:
                if self.state is not before:  # a stop came meanwhile, so none of that may happen
                    state, effects = executor.step(self.state, events.Event(what, *_now()))
                self._carry_out(state, effects)
        return effects

    def _carry_out(self, state: State, effects: tuple[events.Effect, ...]) -> None:
        """The wire first, then the disk, then people."""
        before, self.state = self.state, state
        for effect in effects:
            if isinstance(effect, events.Send):
                self.link.write(self._codec.write(effect.packet))
        for effect in effects:
            self._write(effect)
        now = state.now.host_s
        if view.headline(state) != view.headline(before) or now >= self._shown_at + _VEHICLE_S:
            self._shown_at = now - (now - self._shown_at) % _VEHICLE_S
            self._listener.show_vehicle(view.vehicle_of(state))
        for effect in effects:
            if isinstance(effect, events.Tell):
                self._listener.show_progress(effect.progress, aloud=effect.aloud)
            elif isinstance(effect, events.ShowPath):
                self._listener.show_path(effect.poses)
            elif isinstance(effect, events.ShowCapture):
                self._listener.show_capture(effect.entry)

    def _write(self, effect: events.Effect) -> None:
        match effect:
            case events.KeepLatch(latched):
                self._keep_latch(latched)
            case events.KeepLedger(ledger):
                self.state_writer.submit(partial(self._store.keep_ledger, ledger), key="ledger")
            case events.KeepTaught(taught, write):
                self.state_writer.submit(
                    partial(self._taught_file.keep, taught),
                    key="taught",
                    then=lambda durable: self._queue(events.TaughtWritten(write, durable)),
                )
            case events.Log():
                self._log(effect)

    def _keep_latch(self, latched: bool) -> None:
        def report(written: bool) -> None:
            if not written:
                self._say(FlightCode.LATCH_NOT_SAVED if latched else FlightCode.LATCH_NOT_CLEARED)

        self.state_writer.submit(partial(self._store.keep_latch, latched), key="latch", then=report)

    def _log(self, entry: events.Log) -> None:
        append = partial(self._audit.append, entry.kind, entry.data, self.state.wall, self.state.now.host_s)

        def receipt(durable: bool) -> None:
            if entry.receipt_for:
                self._queue(events.PlanRecorded(entry.receipt_for, durable))

        if not self.audit_writer.submit(append, then=receipt, again=self._audit.catch_up):
            self._audit.miss()

    def _say(self, reason: Reason) -> None:
        notice = progress_of(None, "notice", reason)
        self._listener.show_progress(notice, aloud=True)
        self._listener.warn(notice.reply)


def _rest_s(before: Instant, state: State) -> float:
    """A simulator's clock may run many times faster than ours, and the vehicle must be watched by its own."""
    speed = max(1, (state.now.vehicle_s - before.vehicle_s) / max(state.now.host_s - before.host_s, _BUSY_TICK_S))
    if not (state.run or state.braking or state.asides or state.interval):
        return max(_BUSY_TICK_S, _IDLE_TICK_S / speed)
    # Outside Hold a stop would change the mode, so news of a takeover must not lie unread.
    return max(_SHORTEST_TICK_S, _BUSY_TICK_S / speed) if state.control.modes == {Mode.HOLD} else _SHORTEST_TICK_S


def _now() -> tuple[Monotonic, datetime]:
    return Monotonic(time.monotonic()), datetime.now(timezone.utc)
