"""Two clocks, because a simulator may run faster or slower than the host. Neither is the wall clock, which jumps."""

from dataclasses import dataclass

from nllm_ros.domain.units import Monotonic

_FASTEST = 5
"""However fast the vehicle's clock runs, a message needs host time to get there and back."""


@dataclass(frozen=True)  # no slots, for ``copying``
class Instant:
    host_s: Monotonic
    vehicle_s: float = 0
    pace: float = 1  # the vehicle's seconds in one of ours, where that is known to be under 1

    def surely_after(self, since: "Instant", seconds: float) -> bool:
        """For giving up: the vehicle has had this long to act."""
        return self.vehicle_s - since.vehicle_s >= seconds and self.host_s - since.host_s >= seconds / _FASTEST

    def after(self, since: "Instant", seconds: float) -> bool:
        """For trying again: this long has passed on the vehicle's clock, or should have."""
        return (self.host_s - since.host_s) * self.pace >= seconds or self.surely_after(since, seconds)


LONG_AGO = Instant(Monotonic(-1e9), -1e9)
