"""Time submissions in R beside one Rscript with testthat each, on the same six functions and 600 cases.

Needs R with testthat. The tools take turns, and a wrong mark stops the benchmark.
"""

import pickle
from collections import defaultdict
from pathlib import Path
from statistics import median

import common
from common import COURSE, GRADE, HERE, fresh, on_cores, passed_in, require_marks, timed
from submissions import SIGNATURES
from tools import export_cases

from propgrade.course.catalogue import Course
from propgrade.languages.r.runtime import serial
from propgrade.languages.r.runtime.arguments import to_r
from propgrade.store.marking import read_bank

PEER_SHARE = 10  # testthat gets one submission in this many, since its time is the same for each.


def write_cases(bank: Path, path: Path) -> None:
    export_cases(read_bank(bank, Course(COURSE).assignment("marking")), path)
    cases = {
        name: [{"arguments": dict(enumerate(arguments)), "expected": expected} for arguments, expected in group]
        for name, group in pickle.loads(path.read_bytes()).items()
    }
    path.write_bytes(serial.dumps(to_r(cases)))


def write_class(folder: Path, count: int) -> list[Path]:
    paths = [folder / f"student{number}.R" for number in range(count)]
    for path in paths:
        path.write_text(f"# {path}\n{(HERE / 'suites/workload.R').read_text()}")
    return paths


def one_round(scratch: Path, bank: Path, cases: Path, size: int) -> dict[str, float]:
    folder, out = fresh(scratch), fresh(scratch)
    paths = write_class(folder, size)
    peer = ["Rscript", HERE / "suites/with_testthat.R", cases]
    check = [*GRADE, "check", paths[0], "--course", COURSE, "-a", "practice", "--html", scratch / "report.html"]
    times = {"R's start and the calls alone": timed([*peer, paths[0], "calls"]), "One check": timed(check)}
    with on_cores(1):
        times["Batch, for each submission"] = timed(common.batch_command(folder, bank, out, 1)) / size
        times["Rscript with testthat, for each"] = median(timed([*peer, path, "test"]) for path in paths[::PEER_SHARE])
    for path in paths:
        require_marks("propgrade", path.stem, passed_in(out / "results" / f"{path.stem}.json"), set(SIGNATURES))
    return times


def main() -> None:
    parser = common.options_parser(__doc__)
    parser.add_argument("--size", type=int, default=40, help="submissions in a batch")
    parser.add_argument("--rounds", type=int, default=3)
    options, times = parser.parse_args(), defaultdict(list)
    with common.workspace(options.work) as scratch:
        bank, cases = common.draw_bank(scratch), scratch / "cases"
        write_cases(bank, cases)
        one_round(scratch, bank, cases, 1)  # It fills the cache.
        for _ in range(options.rounds):
            for title, seconds in one_round(scratch, bank, cases, options.size).items():
                times[title].append(seconds)
        unit = common.numpy_import_time()
    rows = ([title, common.figure(median(seconds), unit)] for title, seconds in times.items())
    common.print_table(["Work", "Median"], rows, unit)


if __name__ == "__main__":
    main()
