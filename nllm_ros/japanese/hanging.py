"""A clause that was sent by itself, so that the next sentence may be its other half."""

import re

_HANGS = re.compile(r"(たら|だら|なら|れば|場合は?|ときは|時は|後に|てから|でから|次第|で)[、,。… ]*$")


def is_left_hanging(text: str) -> bool:
    """合図したら, 10秒後に or A地点で. It is asked only of a sentence that gave no order."""
    return _HANGS.search(text) is not None
