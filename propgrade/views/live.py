"""A report that follows --watch.

A page that was opened from a file cannot read files, but it can load a script. So it keeps loading a tiny one,
the beacon, which names the newest version of the report.
"""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from propgrade.course.schema import Assignment
from propgrade.files import digest
from propgrade.result import Result
from propgrade.views import data, html


class LiveReport(NamedTuple):
    page: str
    beacon: str


def beacon_path(report: Path) -> Path:
    """It is hidden, so that it never counts as part of the student's work."""
    return report.with_name(f".{report.name}.js")


def live_report(result: Result, assignment: Assignment, path: Path) -> LiveReport:
    # With the submission's digest, even an edit that changes no feedback would reload the page.
    shown = replace(result, digests={name: value for name, value in result.digests.items() if name != "submission"})
    version = digest(data.to_json(shown))
    watch = {"version": version, "beacon": beacon_path(path).name}
    page = html.render_page("report.html", result=shown, assignment=assignment, owner="", watch=watch)
    return LiveReport(page, f'newestReportIs("{version}");\n')
