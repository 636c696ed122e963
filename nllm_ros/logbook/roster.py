"""Places the diary's entries among the flights, and so says who flew each.

An entry names the record that the bridge had last written, so no clock is asked. The clocks decide only where that
record is not in this log: the entry was made on another host, or the log has been archived since.
"""

from collections.abc import Iterable, Sequence

from nllm_ros.audit.format import AuditRecord
from nllm_ros.domain.config import FlightLogConfig
from nllm_ros.logbook.diary import Written
from nllm_ros.logbook.entries import Pilot
from nllm_ros.safety.hours import trusted


class Roster:
    def __init__(self, entries: Sequence[Written], bridge: Iterable[AuditRecord], otherwise: FlightLogConfig) -> None:
        named = {each.after.hash for each in entries if each.after}
        # ``prev`` finds a record whose own line is damaged.
        self._in_log = {h for record in bridge for h in (record.hash, record.prev) if h in named} if named else set()
        self._changes = [(each, each.entry) for each in entries if isinstance(each.entry, Pilot)]
        self._pilot = otherwise.pilot, otherwise.licence
        self.has_changes = bool(self._changes)

    def precedes(self, entry: Written, record: AuditRecord) -> bool:
        if entry.after and entry.after.hash in self._in_log:
            return entry.after.seq < record.seq
        return entry.wall <= record.wall or not trusted(entry.wall)

    def pilot_at(self, takeoff: AuditRecord) -> tuple[str, str]:
        """The name and the licence. Ask in the log's order: a clock that falls back brings no earlier pilot back."""
        for index in reversed(range(len(self._changes))):
            written, pilot = self._changes[index]
            if self.precedes(written, takeoff):
                self._pilot = pilot.name, pilot.licence
                del self._changes[: index + 1]
                break
        return self._pilot
