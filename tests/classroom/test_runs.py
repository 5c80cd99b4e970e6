"""Runs that are repeated, spread out or interrupted."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
SIZE = 24
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Marking needs Linux.")


@pytest.fixture
def expected(tmp_path, write_files, work):
    """Writes a class that takes long enough to be interrupted, and gives its scores."""
    slow = "__import__('time').sleep(0.001) or 4 * x"
    doubles = {f"s{n:02}": "x" if n % 4 == 0 else f"2 * x + 0 * {n}" for n in range(SIZE)}
    write_files(tmp_path / "in", {f"{name}.py": work(double, slow) for name, double in doubles.items()})
    return {name: "1.5" if double == "x" else "3.5" for name, double in doubles.items()}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def start(course, tmp_path):
    """Starts a batch, and returns once it has written some results."""
    started = []

    def run(*arguments):
        (tmp_path / "tmp").mkdir()
        command = [sys.executable, ROOT / "grade.py", "batch", "in", "--course", course, "--out", "out"]
        environment = os.environ | {"TMPDIR": str(tmp_path / "tmp"), "GITHUB_STEP_SUMMARY": ""}
        started.append(psutil.Popen([*command, *arguments], cwd=tmp_path, env=environment))
        wait_until(lambda: len(list(tmp_path.glob("out/reports/*.html"))) >= 3 or started[-1].poll() is not None)
        return started[-1]

    yield run
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def scores(read_csv, tmp_path):
    return {row["student"]: row["score"] for row in read_csv(tmp_path / "out/grades.csv")}


def test_any_number_of_jobs_gives_the_same_results(batch, expected):
    one, five = batch("--jobs", 1), batch("--jobs", 5, out="five")
    assert one.scores == five.scores == expected
    assert all(one.result(name) == five.result(name) for name in expected)


def test_a_killed_run_resumes(batch, start, expected, tmp_path):
    process = start("--jobs", "2")
    children = process.children(recursive=True)
    process.kill()
    wait_until(lambda: all(map(is_gone, children)))
    done = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/results/*.json")}
    assert len(done) < SIZE
    run = batch()
    assert run.scores == expected
    assert f"Graded {SIZE - len(done)}, unchanged {len(done)}" in run.stdout
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in done.items())
    assert len(os.listdir(tmp_path / "out/reports")) == SIZE


def test_a_killed_worker_costs_no_mark_and_leaves_nothing(start, expected, read_csv, tmp_path):
    process = start("--jobs", "2")
    children = process.children(recursive=True)
    process.children()[0].kill()
    assert process.wait(120) == 0
    assert scores(read_csv, tmp_path) == expected
    wait_until(lambda: all(map(is_gone, children)))
    assert os.listdir(tmp_path / "tmp") == []


def test_a_submission_that_always_kills_its_worker_is_a_fault(batch, course, tmp_path, write_files, work):
    shutil.copytree(course, tmp_path / "course")
    grader = tmp_path / "course/graders/hw/sums.py"
    trap = "    if 4242 in result:\n        __import__('os')._exit(1)\n    expect.close"
    grader.write_text(grader.read_text().replace("    expect.close", trap))
    write_files(tmp_path / "in", {"a.py": work(), "b.py": work(quadruple="0 * x + 4242"), "c.py": work("x")})
    run = batch("--course", "course", status=3)
    assert run.scores == {"a": "3.5", "b": "", "c": "1.5"}
    assert run.rows["b"]["status"] == "grader fault"


def test_a_full_disk_stops_the_run_which_then_resumes(batch, cli, course, expected, tmp_path):
    (tmp_path / "small").mkdir()
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", "small"], cwd=tmp_path).returncode:
        pytest.skip("This needs a private mount namespace.")
    script = 'mount -t tmpfs -o size=128k none small; "$@"; status=$?; cp -r small/out out; exit $status'
    command = [
        sys.executable,
        ROOT / "grade.py",
        "batch",
        "in",
        "--course",
        course,
        "--out",
        "small/out",
        "--unguarded",
    ]
    full = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "sh", *command],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert full.returncode == 3, full.stderr
    assert "No space left on device" in full.stderr
    kept = len(os.listdir(tmp_path / "out/results"))
    run = batch()
    assert run.scores == expected
    assert kept > 0 and f"unchanged {kept}" in run.stdout


def test_only_what_changed_is_regraded(batch, course, tmp_path, write_files, work):
    write_files(tmp_path / "in", {"a.py": work(), "b.py": work("x"), "c.py": work(), "d/hw.doc": work()})
    batch()
    (tmp_path / "in/b.py").write_bytes(work())
    (tmp_path / "in/c.py").unlink()
    (tmp_path / "in/d/hw.doc").rename(tmp_path / "in/d/hw.py")
    (tmp_path / "out/reports/a.html").unlink()
    run = batch()
    assert run.scores == {"a": "3.5", "b": "3.5", "d": "3.5"}
    assert "Graded 2, unchanged 1" in run.stdout
    assert "b: total 1.5 -> 3.5; double 0 -> 2" in run.stdout
    assert "results/c.json is left from an earlier run" in run.stdout
    assert (tmp_path / "out/reports/a.html").exists()

    shutil.copytree(course, tmp_path / "course")
    topic = tmp_path / "course/exercises/hw/sums.yaml"
    topic.write_text(topic.read_text().replace("points: 2", "points: 4"))
    assert batch("--course", "course").scores == {"a": "5.5", "b": "5.5", "d": "5.5"}


def test_a_damaged_download_is_a_fault_until_it_is_mended(batch, tmp_path, work):
    with zipfile.ZipFile(tmp_path / "in", "w") as archive:
        archive.writestr("a.py", work("x + x"))
        archive.writestr("b.py", work())
    whole = (tmp_path / "in").read_bytes()
    (tmp_path / "in").write_bytes(whole.replace(b"x + x", b"x - x"))
    run = batch(status=3)
    assert (run.scores, run.rows["a"]["double"]) == ({"a": "", "b": "3.5"}, "")
    (tmp_path / "in").write_bytes(whole)
    assert batch().scores == {"a": "3.5", "b": "3.5"}


def test_ci_gets_junit_and_a_summary_in_which_student_text_stays_text(batch, tmp_path, write_files, work):
    raises = "int('<x>\\x1b\\n::error::boo')"
    write_files(tmp_path / "in", {"a.py": work(), "b.py": work(raises), ".`<b>\n::error::##[x]": b""})
    run = batch("--junit", "junit.xml", env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md"})
    suites = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [(suite.get("name"), suite.get("failures")) for suite in suites] == [("hw.a", "1"), ("hw.b", "2")]
    assert "##[" not in run.stdout
    assert not any(line.lstrip().startswith("::") for line in run.stdout.splitlines())
    summary = (tmp_path / "summary.md").read_text()
    assert "| `double` | 1 passed, 1 wrong |" in summary
    assert "```text\n.`<b> ::error::##[x] was not graded" in summary


@pytest.fixture
def cluster(tmp_path):
    distributed = pytest.importorskip("distributed")

    def open_cluster(workers, **environment):
        return distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address="127.0.0.1:0",
            local_directory=str(tmp_path / "dask"),
            env={"TMPDIR": str(tmp_path), **environment},
        )

    return open_cluster


def test_dask_gives_the_local_results_although_a_worker_is_killed(batch, cluster, start, expected, tmp_path):
    with cluster(2) as running:
        process = start("--dask", running.scheduler_address)
        psutil.Process(running.workers[0].pid).kill()
        assert not (tmp_path / "out/grades.csv").exists()
        assert process.wait(120) == 0
    assert not list(tmp_path.glob("dask/**/*.yaml"))
    local = batch(out="local")
    assert local.scores == expected
    for name in ("grades.csv", *(f"results/{student}.json" for student in expected)):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "local" / name).read_bytes()


def test_dask_workers_refuse_without_guards(batch, cluster, tmp_path, write_files, work, monkeypatch):
    write_files(tmp_path, {"in/one.py": work()})
    monkeypatch.setenv("PROPGRADE_GUARDS_OFF", "seccomp")
    with cluster(1) as running:
        monkeypatch.delenv("PROPGRADE_GUARDS_OFF")
        assert "lacks the guards seccomp" in batch("--dask", running.scheduler_address, status=2).stderr
        assert batch("--dask", running.scheduler_address, "--unguarded").scores == {"one": "3.5"}


def test_doubtful_marks_are_listed_until_a_person_sets_them(batch, tmp_path, write_files, work):
    files = {
        "two/a.py": work(),
        "two/b.py": work("x"),
        "pool.py": work("__import__('os').fork()"),
        "wrong.py": work("x"),
    }
    write_files(tmp_path / "in", files)
    listed = batch().stdout.partition("For a person to check:")[2]
    assert "pool: double" in listed and "two: double" in listed and "wrong" not in listed
    assert "b.py would get 0" in (tmp_path / "out/grades.csv").read_text()
    (tmp_path / "out/marks.csv").write_text("student,exercise,mark\ntwo,double,0\n")
    assert "two: double" not in batch().stdout.partition("For a person to check:")[2].partition("Marks that")[0]
