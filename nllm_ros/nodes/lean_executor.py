"""Runs one node's callbacks in the order of rclpy's ``SingleThreadedExecutor``, for a fraction of its cost.

That one builds a wait set and a task for each callback, and then wakes itself to build another. This one serves a node
with no service clients and no coroutines, whose entities are made and destroyed only on the thread that spins.

``WaitSet`` and the entities' handles are private to rclpy. Its own executor makes the same calls on them in 3.3 (Humble),
7.1 (Jazzy) and 9.1 (Kilted), but for ``call_timer``, which Kilted keeps and no longer uses.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.waitable import NumberOfEntities

_Run: TypeAlias = Callable[[Any], None]


class LeanExecutor:
    def __init__(self, node: Any) -> None:
        self._node = node
        self._entities: tuple[list[Any], ...] = ()
        self._wait_set: Any = None

    def spin_once(self, timeout_sec: float) -> None:
        """Wait, and then give one turn to everything that is ready."""
        node = self._node
        entities = tuple(map(list, (node.waitables, node.timers, node.subscriptions, node.guards, node.services)))
        if entities != self._entities:
            self._entities, self._wait_set = entities, self._wait_set_for(*entities)
        (events, timers, subscriptions, guards, services), wait_set = entities, self._wait_set
        wait_set.clear_entities()
        kinds: tuple[tuple[str, list[Any], Any, _Run], ...] = (
            ("timer", timers, wait_set.add_timer, self._ring),
            ("subscription", subscriptions, wait_set.add_subscription, self._deliver),
            ("guard_condition", guards, wait_set.add_guard_condition, self._call),
            ("service", services, wait_set.add_service, self._serve),
        )
        for _, members, add, _ in kinds:
            for member in members:
                add(member.handle)
        for event in events:
            event.add_to_wait_set(wait_set)
        wait_set.wait(int(timeout_sec * 1e9))
        # Listed before any runs, since a callback may destroy an entity.
        due: list[tuple[_Run, Any]] = [(self._report, event) for event in events if event.is_ready(wait_set)]
        for kind, members, _, run in kinds:
            if ready := wait_set.get_ready_entities(kind):
                due += [(run, member) for member in members if member.handle.pointer in ready]
        for run, entity in due:
            run(entity)

    def _wait_set_for(
        self, events: list[Any], timers: list[Any], subscriptions: list[Any], guards: list[Any], services: list[Any]
    ) -> Any:
        if list(self._node.clients):
            raise NotImplementedError("a node with a service client needs rclpy's own executor")
        size = NumberOfEntities(len(subscriptions), len(guards), len(timers), 0, len(services))
        for event in events:
            size += event.get_num_entities()
        counts = (size.num_subscriptions, size.num_guard_conditions, size.num_timers, size.num_clients)
        return rclpy_implementation.WaitSet(*counts, size.num_services, size.num_events, self._node.context.handle)

    def _report(self, event: Any) -> None:
        """A QoS event. Its handler is a coroutine that never waits."""
        with suppress(StopIteration):
            event.execute(event.take_data()).send(None)

    def _ring(self, timer: Any) -> None:
        if timer in self._node.timers and timer.handle.is_timer_ready():
            timer.handle.call_timer()
            timer.callback()

    def _deliver(self, subscription: Any) -> None:
        if subscription in self._node.subscriptions and (
            taken := subscription.handle.take_message(subscription.msg_type, subscription.raw)
        ):
            subscription.callback(taken[0])

    def _call(self, guard: Any) -> None:
        guard.callback()

    def _serve(self, service: Any) -> None:
        request, header = service.handle.service_take_request(service.srv_type.Request) or (None, None)
        if header is not None:
            service.send_response(service.callback(request, service.srv_type.Response()), header)
