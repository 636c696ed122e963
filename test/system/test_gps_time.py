"""An offline computer boots at the hour it was switched off, so both nodes go by the vehicle's GPS time."""

import json
from datetime import datetime, timedelta, timezone

from support.stack import Stack

AHEAD = timedelta(days=100)


def test_permits_and_the_records_go_by_gps_time(tmp_path):
    today = datetime.now(timezone.utc).date()
    permit = {
        "number": "P-1",
        "valid_from": today - timedelta(days=2),
        "valid_until": today + timedelta(days=2),
        "relaxes": {"max_altitude_m": 200},
    }
    config = {"budget": {"hours": "any"}, "approval": {"above_altitude_m": None}, "permits": [permit]}
    with Stack(tmp_path, config, sim=("--fault", f"gps-ahead={AHEAD / timedelta(hours=1)}")) as stack:
        stack.until(lambda: stack.vehicle.utc_s)
        stack.fly("離陸して")
        assert stack.say("高度170メートルまで上昇して").code == "ceiling"
    for node in ("bridge", "commander"):
        last = json.loads(max((stack.state_dir / "audit" / node).glob("*.jsonl")).read_text().splitlines()[-1])
        assert abs(datetime.fromisoformat(last["wall"]) - datetime.now(timezone.utc) - AHEAD) < timedelta(hours=1)
