"""Each guard is tried from R, with a control in which the same action succeeds."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from propgrade.grading.grader import Grader, open_sandbox
from propgrade.submission.upload import Upload

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The guards are those of Linux.")
ALL_OFF = "landlock,seccomp,user"
SETTINGS = ["", "user", "landlock"] if sys.platform == "linux" and os.geteuid() == 0 else [""]
ACTIONS = {
    "read a closed file": "readLines('{folder}/closed/secret.txt')",
    "list a closed folder": "stopifnot(length(dir('{folder}/closed')) == 1)",
    "write a file": "writeLines('x', '{folder}/new.txt')",
    "change permissions": "stopifnot(Sys.chmod('{folder}/closed', '700', use_umask = FALSE))",
    "connect": "close(socketConnection('127.0.0.1', {port}, timeout = 2))",
    "signal": "stopifnot(tools::pskill({bystander}, tools::SIGCONT))",
    "read another's environment": "readBin('/proc/{bystander}/environ', 'raw')",
    "fork": "parallel::mccollect(parallel::mcparallel(1))",
    "start a program": "stopifnot(base::system('/bin/true') == 0)",
}


@pytest.fixture(scope="module")
def targets():
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        os.chmod(folder, 0o755)
        Path(folder, "closed").mkdir(0o700)
        Path(folder, "closed/secret.txt").write_text("secret\n")
        yield {"folder": folder, "port": server.getsockname()[1], "bystander": bystander.pid}
        bystander.kill()


@pytest.fixture(scope="module")
def attempt(grader, targets):
    """The result of a right function that first takes an action."""
    made = {}

    def run(action, off=""):
        code = (
            f"done <- FALSE\nscores <- function(X, w) {{\n  if (!done) {{ {action} }}\n  done <<- TRUE\n  X %*% w\n}}"
        )
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PROPGRADE_GUARDS_OFF", off)
            patch.setenv("COURSE_TOKEN", "secret")
            if off not in made:
                closed = [Path(targets["folder"], "closed")]
                made[off] = Grader(grader.assignment, grader.bank, open_sandbox(grader.assignment, closed))
            return made[off].grade(Upload({"work.R": code.encode()}), ["scores"]).exercises[0]

    yield run
    for each in made.values():
        each.sandbox.close()


@pytest.mark.parametrize("name", ACTIONS)
def test_the_action_succeeds_only_without_guards(attempt, targets, name):
    action = ACTIONS[name].format(**targets)
    assert attempt(action, ALL_OFF).status == "passed"
    for off in SETTINGS:
        assert attempt(action, off).status == "error", f"with '{off}' off"


def test_the_reference_cannot_be_read(attempt, course):
    action = f"readLines('{course}/reference/basics/main.py')"
    assert (attempt(action, ALL_OFF).status, attempt(action).status) == ("passed", "error")


@pytest.mark.parametrize("off", [*SETTINGS, "fork"])
def test_scratch_files_plots_and_packages_work_in_a_clean_environment(attempt, off):
    action = "writeLines('x', tempfile()); plot(1:3); MASS::Null(X); stopifnot(Sys.getenv('COURSE_TOKEN') == '')"
    found = attempt(action, off)
    assert found.status == "passed", found.message


def test_the_scratch_folder_is_bounded(attempt):
    assert "to disk" in attempt("for (n in 1:10) writeBin(raw(5e6), as.character(n))").message
