"""From a topic to the wire, the bridge and the bare relay taking turns; and the nodes' cost at rest."""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from statistics import median

from nllm_ros.bench.figures import Figure, percentile
from nllm_ros.bench.rig import Rig
from nllm_ros.bench.usage import own_mb, processor_s
from nllm_ros.domain.config import Config
from nllm_ros.inference.worker import open_worker

_SETTLE_S = 0.15  # for the commander to hear of the vehicle's new state
_LONG_SENTENCE = "北へ30メートル滑らせてから、納屋へ出向いて写真を撮って。" * 4


def idle(rig: Rig, seconds: float) -> Iterator[Figure]:
    rig.come_to_rest()
    rig.pause(seconds / 5)
    before, began = [processor_s(pid) for pid in rig.node_pids], time.monotonic()
    rig.pause(seconds)
    elapsed_s = time.monotonic() - began
    shares = [100 * (processor_s(pid) - used) / elapsed_s for pid, used in zip(rig.node_pids, before, strict=True)]
    memory = [own_mb(pid) for pid in rig.node_pids]
    for what, unit, each, most in (("processor", "% of a core", shares, 5), ("private memory", "MB", memory, 300)):
        detail = f"bridge {each[0]:.1f}, commander {each[1]:.1f}"
        yield Figure(f"both nodes while hovering, {what}", unit, sum(each), most=most, detail=detail)


def sentence(rig: Rig, count: int) -> Iterator[Figure]:
    ours, _, relay = _trials(rig, count)
    what = f"sentence to the first MAVLink byte, median of {count}"
    yield Figure(what, "ms", median(ours), 15, median(relay), _spread(ours, relay))


def stop(rig: Rig, count: int, config: Config) -> Iterator[Figure]:
    with _loaded(rig, config) as load:
        _, ours, relay = _trials(rig, count)
        detail = f"{_spread(ours, relay)}; {load()}"
    what = f"emergency stop to the first MAVLink byte, 99th percentile of {count}"
    yield Figure(what, "ms", percentile(ours, 99), 2, percentile(relay, 99), detail)


def _trials(rig: Rig, count: int) -> tuple[list[float], list[float], list[float]]:
    """Each trial starts a leg with a sentence and stops it. Milliseconds for the sentence, the stop and the relay."""
    client, tap, pick = rig.client, rig.tap, random.Random(0)
    sentences: list[float] = []
    stops: list[float] = []
    relays: list[float] = []
    rivals: list[tuple[list[float], Callable[[], None], Callable[[], list[int]]]] = [
        (stops, client.publish_stop, lambda: tap.pauses_ns),
        (relays, client.publish_to_relay, lambda: [ns for _, ns in rig.relay.read()]),
    ]

    def timed(publish: Callable[[], object], sent_ns: Callable[[], list[int]]) -> float:
        rig.pause(pick.uniform(0, 0.05))
        time.sleep(pick.uniform(0, 0.01))  # out of step with every timer and with telemetry
        began_ns = time.time_ns()
        publish()
        (first_ns, *_) = client.wait(lambda: [ns for ns in sent_ns() if ns > began_ns], "nothing reached the wire")
        return (first_ns - began_ns) / 1e6

    vehicle = rig.come_to_rest()
    for trial in range(count):
        way = "南" if vehicle.pose and vehicle.pose.north_m > 0 else "北"
        rig.pause(_SETTLE_S)
        text = f"{way}へ{20 + trial % 20}メートル進んで"
        sentences.append(timed(partial(rig.order, text), lambda: tap.targets_ns))
        rivals.reverse()
        for results, publish, sent_ns in rivals:
            results.append(timed(publish, sent_ns))
        vehicle = rig.come_to_rest()
    return sentences, stops, relays


def _spread(ours: list[float], relay: list[float]) -> str:
    ranks = (("median", 50), ("90th", 90), ("99th", 99), ("worst", 100))
    return ", ".join(f"{name} {percentile(ours, p):.2f} against {percentile(relay, p):.2f}" for name, p in ranks)


@contextmanager
def _loaded(rig: Rig, config: Config) -> Iterator[Callable[[], str]]:
    """The worker is ours and not the commander's, whose model each stop would silence."""
    settings = config.model.model_copy(update={"threads": len(os.sched_getaffinity(0)), "timeout_s": 3600})
    worker = open_worker(config.model_copy(update={"model": settings})) if settings.path else None
    if worker is None:
        yield lambda: "NO MODEL WAS RUNNING"
        return

    def keep_busy() -> None:
        if worker.poll():
            worker.submit("load", _LONG_SENTENCE, (), None)

    with closing(worker):
        rig.client.poll(lambda: worker.ready or worker.fault, float("inf"))
        worker.wait_ready()
        for _ in range(2):
            worker.submit("load", _LONG_SENTENCE, (), None)
        pid = worker.pid
        assert pid
        before_s, began = processor_s(pid), time.monotonic()
        rig.chores.append(keep_busy)
        yield lambda: f"the model used {(processor_s(pid) - before_s) / (time.monotonic() - began):.1f} cores"
        rig.chores.remove(keep_busy)
