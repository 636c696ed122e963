"""A clause that was sent by itself, so that the next sentence may be its other half."""

import re

_HANGS = re.compile(
    "([ただな]ら|れば|(場合|とき|時|際)(に?は|に)?|(後|あと|のち)に?|[てで]から|次第|同時に|(?<![のんいま])で)(ね|さ|な|ですね)?[、,。… ]*$"
)


def is_left_hanging(text: str) -> bool:
    """合図したら, 10秒後に or A地点で. It is asked only of a sentence that gave no order."""
    return _HANGS.search(text) is not None
