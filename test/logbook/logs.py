"""Audit logs written for the case, and the subcommands that read them."""

import csv
import io
from contextlib import closing
from datetime import datetime, timedelta, timezone
from html.parser import HTMLParser

from nllm_ros.audit.log import AuditLog
from nllm_ros.cli.main import main
from nllm_ros.domain.geodesy import to_global
from nllm_ros.domain.vehicle import Anchor

HOME = Anchor(lat=36.0, lon=138.0)
MORNING = datetime(2027, 4, 1, 0, 30, tzinfo=timezone.utc)  # 09:30 in Japan
UNSET = datetime(1970, 1, 1, tzinfo=timezone.utc)


class Log:
    """Writes what the two nodes write, and runs the subcommand on it."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys
        self.wall, self.monotonic = MORNING, 100.0

    def add(self, kind, node="bridge", /, **data):
        with closing(AuditLog(self.folder, node)) as log:
            log.append(kind, data, self.wall, self.monotonic)

    def wait(self, seconds):
        self.wall, self.monotonic = self.wall + timedelta(seconds=seconds), self.monotonic + seconds

    def fix(self, kind, north_m=0, **more):
        lat, lon = to_global(HOME, north_m, 0)
        self.add(kind, lat=lat, lon=lon, north_m=north_m, east_m=0, **more)

    def hover(self, seconds, north_m=0, altitude_m=20):
        for _ in range(seconds // 10):
            self.wait(10)
            self.fix("track", north_m, altitude_m=altitude_m, battery_pct=None)

    def leg(self, seconds, **where):
        self.fix("takeoff")
        self.hover(seconds, **where)
        self.fix("landing")

    def flight(self, seconds, **where):
        self.add("start", config="")
        self.leg(seconds, **where)
        self.wait(60)

    def decide(self, text, verdict="refused", **more):
        self.add("decision", "commander", decision={"id": "x", "text": text, "verdict": verdict, **more})

    def run(self, *options, command=("flight-log",)):
        code = main([*command, str(self.folder), *map(str, options)])
        self.out, self.err = self._capsys.readouterr()
        return code

    def table(self, *options):
        assert self.run(*options) == 0, self.err
        return list(csv.reader(io.StringIO(self.out.removeprefix("\ufeff"))))

    def rows(self, *options):
        _, header, *rows = self.table(*options)
        return [dict(zip(header, row, strict=True)) for row in rows[:-3]]

    def report(self, *options):
        assert self.run("--report", self.folder / "report.html", *options) == 0, self.err
        return Page((self.folder / "report.html").read_text(encoding="utf-8"))


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts, self.cells = [], [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)
        self.cells += [data] if self.tags[-1:] == ["td"] and data.strip() else []


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
