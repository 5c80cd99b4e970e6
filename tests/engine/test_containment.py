"""Each guard is tried from a real submission, with a control in which the same action succeeds."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from propgrade.grading.grader import Grader, open_sandbox
from propgrade.languages.python import RUNTIME
from propgrade.submission.upload import Upload

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The guards are those of Linux.")
ROOT = Path(__file__).parents[2]
ALL_OFF = "landlock,seccomp,user"
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
# As root, switching the other user off leaves what an ordinary user has, against a stronger attacker.
SETTINGS = ["", "user", "landlock"] if IS_ROOT else [""]


@pytest.fixture(scope="module")
def targets():
    """A folder that anyone may enter, so that only the guards protect it; `closed` relies on its permissions."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "closed").mkdir(0o700)
        for name in ("open.txt", "full.txt", "closed/secret.txt"):
            Path(folder, name).write_text("secret")
        yield folder


@pytest.fixture(scope="module")
def attempt(graders, scores_with, targets):
    """Whether a right function still passes when it first takes an action."""
    assignment, bank = graders["arrays"].assignment, graders["arrays"].bank
    made = {}

    def run(action, off=""):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PROPGRADE_GUARDS_OFF", off)
            patch.setenv("COURSE_TOKEN", "secret")
            if off not in made:
                made[off] = Grader(assignment, bank, open_sandbox(assignment, [Path(targets, "closed")]))
            once = "if not hasattr(np, 'done'):\n    " + action.replace("\n", "\n    ") + "\n    np.done = True"
            return made[off].grade(Upload({"work.py": scores_with(once).encode()}), ["scores"]).exercises[0]

    yield run
    for grader in made.values():
        grader.sandbox.close()


@pytest.fixture(scope="module")
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        process.kill()


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


ACTIONS = {
    "read a closed file": "open('{targets}/closed/secret.txt').read()",
    "list a closed folder": "os.listdir('{targets}/closed')",
    "write a file": "open('{targets}/new.txt', 'w').close()",
    "truncate a file": "os.truncate('{targets}/open.txt', 6)",
    "empty a file that is open for reading": "os.close(os.open('{targets}/full.txt', os.O_RDONLY | os.O_TRUNC))",
    "datagram from a pair": "import socket; socket.socketpair(type=socket.SOCK_DGRAM)",
    "change permissions": "os.chmod('{targets}/open.txt', 0o644)",
    "connect": "import socket; socket.create_connection(('127.0.0.1', {listener}), 2).close()",
    "send a datagram": "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {listener}))",
    "signal": "os.kill({bystander}, 0)",
    "signal by a descriptor": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "read another's environment": "open('/proc/{bystander}/environ').read()",
    "read another's limits": "import resource; resource.prlimit({bystander}, resource.RLIMIT_CORE)",
    "trace": "import ctypes; assert ctypes.CDLL(None).ptrace(0x4206, {bystander}, 0, 0) == 0",  # PTRACE_SEIZE
    "fork": "os.fork() or os._exit(0)",
    "start a program": "import subprocess; subprocess.run(['/bin/true'], check=True)",
}


@pytest.mark.parametrize("name", ACTIONS)
def test_the_action_succeeds_only_without_guards(attempt, targets, listener, bystander, name):
    if name == "trace" and not IS_ROOT:
        pytest.skip("Most kernels let only root trace a process that is not its child, so there is no control.")
    action = ACTIONS[name].format(targets=targets, listener=listener, bystander=bystander)
    assert attempt(action, ALL_OFF).status == "passed"
    for off in SETTINGS:
        assert attempt(action, off).status == "error", f"with '{off}' off"


def test_seccomp_alone_stops_the_truncation_that_early_landlock_lets_through(attempt):
    action = "open('own', 'w').close(); os.close(os.open('own', os.O_TRUNC | {}))"
    assert attempt(action.format("os.O_WRONLY"), "landlock,user").status == "passed"
    for mode in ("os.O_RDONLY", "3"):
        assert "PermissionError" in attempt(action.format(mode), "landlock,user").message


@pytest.mark.parametrize("abi, off, holds", [(2, "seccomp", False), (3, "seccomp", True), (2, "", True)])
def test_writes_is_reported_only_where_it_holds(abi, off, holds):
    program = f"""
from propgrade.sandbox import guards, protocol
guards._landlock_abi = lambda: {abi}
print(guards.Guards(protocol.Setup({{scratch!r}}, [], [{off!r}])).active)"""
    with tempfile.TemporaryDirectory() as scratch:
        active = subprocess.check_output([sys.executable, "-c", program.format(scratch=scratch)], cwd=ROOT, text=True)
    assert "'landlock'" in active and ("'writes'" in active) == holds


def test_landlock_closes_what_permissions_leave_open(attempt, targets, course):
    for path in (f"{targets}/open.txt", course / "reference/arrays/main.py"):
        assert attempt(f"open('{path}').read()", ALL_OFF).status == "passed"
        assert "PermissionError" in attempt(f"open('{path}').read()").message


@pytest.mark.parametrize("off", SETTINGS)
def test_scratch_files_threads_and_lazy_imports_work(attempt, off):
    action = (
        "import tempfile, threading, decimal, numpy.polynomial\n"
        "os.mkdir('d'); open('d/log.txt', 'w').write('x'); tempfile.TemporaryFile().close()\n"
        "thread = threading.Thread(); thread.start(); thread.join()\n"
        "assert __import__('scipy.special').special.expit(0) == 0.5"
    )
    found = attempt(action, off)
    assert found.status == "passed", found.message


def test_the_environment_is_clean(attempt):
    action = "assert 'COURSE_TOKEN' not in os.environ and 'COURSE_TOKEN' not in open('/proc/self/environ').read()"
    assert attempt(action, ALL_OFF).status == "passed"


def test_the_scratch_folder_is_bounded(attempt):
    assert attempt("open('a', 'wb').write(bytes(10**6))").status == "passed"
    assert "File too large" in attempt("with open('a', 'wb') as f: f.write(bytes(10**7))").message
    assert "to disk" in attempt("for n in range(10): open(f'{n}', 'wb').write(bytes(5 * 10**6))").message
    assert "to disk" in attempt("for n in range(1500): open(f'{n}', 'w').close()").message


def test_threads_are_bounded(attempt):
    action = "import threading, time\nthreading.stack_size(1 << 16)\n"
    action += "for _ in range({}): threading.Thread(target=time.sleep, args=[5], daemon=True).start()"
    assert attempt(action.format(4)).status == "passed"
    assert "can't start new thread" in attempt(action.format(300 if IS_ROOT else 9000)).message


def test_no_process_or_folder_is_left(graders, scores_with):
    assignment = graders["arrays"].assignment
    with open_sandbox(assignment) as sandbox:
        Grader(assignment, graders["arrays"].bank, sandbox).grade(
            Upload({"a.py": scores_with("open('f', 'w')").encode()})
        )
        host = sandbox._hosts[RUNTIME, False]
        host.acquire([])
        started, scratch = [psutil.Process(host.process.pid), psutil.Process(host.pid)], host.scratch.path
    _, alive = psutil.wait_procs(started, timeout=5)
    assert started and [p for p in alive if p.status() != "zombie"] == [] and not os.path.exists(scratch)


FORGERIES = {
    "an object equal to everything": "return type('Yes', (), {'__eq__': lambda *a: True, '__sub__': lambda *a: 0})()",
    "an array that claims to be equal": "return np.zeros(len(X)).view(type('A', (np.ndarray,), {'__eq__': lambda *a: True}))",
    "a patched comparer": "np.allclose = np.isclose = lambda *a, **k: True\n"
    "for name, module in list(sys.modules.items()):\n"
    "    if name.startswith('propgrade'): module.close = module.matches = lambda *a, **k: True\nreturn X @ w",
    **{
        name: f"for fd in range(3, 64):\n    try: os.write(fd, {data}) if 'socket' in str(stat(fd)) else 0\n"
        "    except OSError: pass\nos._exit(0)".replace("'socket' in str(stat(fd))", "os.fstat(fd).st_mode >> 12 == 12")
        for name, data in {
            "a reply without values": r"b'\0\0\0\x09\x81\xa6values\x90'",
            "a verdict": r"b'\0\0\0\x0f\x81\xa6status\xa6passed'",
            "a pickle": r"b'\0\0\0\x0bcos\nabort\n.'",
            "an endless length": r"b'\xff\xff\xff\xff'",
            "half a reply": r"b'\0\0\1\0abc'",
        }.items()
    },
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forgery_earns_nothing(outcome, scores_with, name):
    found = outcome(scores_with(FORGERIES[name]))
    assert found.score == 0 and found.status in ("failed", "error")


@pytest.mark.skipif(not IS_ROOT, reason="Only root can fall back on another user id.")
def test_without_landlock_marking_needs_closed_folders(check, course, targets, scores_with):
    shutil.copytree(course, f"{targets}/course")
    Path(targets, "work.py").write_text(scores_with("pass"))
    run = check(
        f"{targets}/work.py",
        "--course",
        f"{targets}/course",
        "--bank",
        "m.bank",
        env={"PROPGRADE_GUARDS_OFF": "landlock"},
    )
    assert run.returncode == 2 and "could read the answers" in run.stderr
