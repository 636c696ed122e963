"""A configuration and a battery with which no limit ends a long flight before the stop does."""

FAR = {
    "limits": {"max_range_m": 5000},
    "budget": {"hours": "any", "cooldown_s": 0, "max_distance_per_flight_m": None},
    "risk": {"endurance_s": 100_000},
    "approval": {"beyond_range_m": None},
}
LASTING_BATTERY = ("--param", "SIM_BAT_DRAIN=100000")
