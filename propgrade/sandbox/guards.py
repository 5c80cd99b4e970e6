"""Confines a fork server on Linux. Every runner that it forks inherits the confinement."""

import ctypes
import errno
import functools
import os
import resource
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from propgrade.sandbox.protocol import MAX_FILE_BYTES, Setup
from propgrade.sandbox.reach import is_behind_closed_door

MAX_THREADS = 256
MAX_OPEN_FILES = 64
SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", "/var/crash")
SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/zoneinfo", "/etc/localtime", "/sys/devices/system/cpu", "/dev/urandom", "/dev/zero"),
    "/etc/mime.types",
)
# Anything else fails: the network, signals, tracing, exec, chmod, mounts, io_uring, shared memory and so on.
SYSCALLS = """
    read write futex mmap munmap brk mprotect mremap madvise mbind close lseek creat fstat
    newfstatat stat lstat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents
    getdents64 getcwd chdir fchdir pread64 pwrite64 readv writev sendfile ftruncate fsync fdatasync unlink
    unlinkat rmdir rename renameat renameat2 dup dup2 dup3 pipe pipe2 poll ppoll select pselect6
    epoll_create1 epoll_ctl epoll_wait epoll_pwait rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend
    rt_sigtimedwait sigaltstack pause alarm setitimer getitimer restart_syscall nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom getpid getppid gettid
    getuid geteuid getgid getegid uname sysinfo getcpu sched_yield sched_getaffinity set_robust_list
    set_tid_address rseq exit exit_group clone wait4 recvmsg prctl seccomp setpgid msync flock mincore
    copy_file_range eventfd2 getpgrp getpgid getpriority getgroups
    sendto recvfrom getsockname getpeername getsockopt shutdown
"""
_SAFE_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)  # Duplicates, flags and locks. F_SETOWN would let a runner signal others.
_SAFE_IOCTLS = (0x5451, 0x5450, 0x5421)  # FIOCLEX, FIONCLEX and FIONBIO.
_CLONE_THREAD, _PR_SET_PDEATHSIG, _AF_UNIX, _SOCK_STREAM = 0x10000, 1, 1, 1
_FIRST_ABI_THAT_GUARDS_TRUNCATION = 3  # Linux 6.2.


class Guards:
    """`active` names the guards that hold. They are measured, not assumed."""

    def __init__(self, setup: Setup) -> None:
        self.active = ["limits"]
        self._runner_filter: Any = None
        self._prctl = ctypes.CDLL(None).prctl
        with suppress(OSError):  # If the machine runs out of memory, the judge should be the one to survive.
            Path("/proc/self/oom_score_adj").write_text("1000")
        running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        ruleset = None if "landlock" in setup.guards_off else _landlock_ruleset(setup)
        filters = None if "seccomp" in setup.guards_off else _seccomp_filters()
        shortcuts: dict[str, str] = {}
        if os.geteuid() == 0 and "user" not in setup.guards_off and _become_another_user(setup.scratch, shortcuts):
            self.active.append("user")
            running = 0
        # The limit counts all of a user's tasks, so an ordinary user gets it on top of those that exist.
        _limit(resource.RLIMIT_NPROC, 2 * running + MAX_THREADS)
        _limit(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
        _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
        _limit(resource.RLIMIT_CORE, 0)
        if ruleset:
            ctypes.set_errno(0)  # The binding takes any errno left over for its own failure.
            ruleset.apply()
            os.close(ruleset._fd)
            self.active.append("landlock")
        if filters:
            with suppress(OSError):
                filters[0].load()
                self._runner_filter = filters[1]
                self.active.append("seccomp")
        if os.geteuid() != 0 and ("landlock" in self.active or "user" in self.active):
            self.active += ["reads"] if ruleset or not any(_is_open(p, shortcuts) for p in setup.private) else []
            is_walled = ruleset and ("seccomp" in self.active or _landlock_abi() >= _FIRST_ABI_THAT_GUARDS_TRUNCATION)
            is_shut_out = "user" in self.active and not any(os.access(p, os.W_OK) for p in SHARED_FOLDERS)
            self.active += ["writes"] if is_walled or is_shut_out else []

    def enter_runner(self) -> None:
        """Gives up, in a forked runner, what only the server needs."""
        os.setpgid(0, 0)
        self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        if self._runner_filter:
            self._runner_filter.load()


def prepare() -> None:
    """The part of the work that can be done while the judge is still starting."""
    _seccomp_filters()
    _landlock_abi()


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _is_open(path: str, shortcuts: dict[str, str]) -> bool:
    """Whether file permissions let this user read a file or enter a folder, by any road that it has."""
    roads = (path, *(f"{link}/{os.path.relpath(path, os.path.realpath(real))}" for real, link in shortcuts.items()))
    return any(os.access(road, os.X_OK if os.path.isdir(road) else os.R_OK) for road in roads)


def _without(path: Path, private: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds something private is allowed entry by entry."""
    if any(map(path.is_relative_to, private)):
        return
    if not any(secret.is_relative_to(path) for secret in private):
        yield path
        return
    for entry in path.iterdir():
        if not entry.is_symlink():
            yield from _without(entry, private)


@functools.cache
def _landlock_abi() -> int:
    try:
        from landlock import landlock_abi_version

        ctypes.set_errno(0)
        return int(landlock_abi_version())
    except Exception:  # No binding, or a kernel without Landlock.
        return 0


def _landlock_ruleset(setup: Setup) -> Any:
    if not _landlock_abi():
        return None
    from landlock import FSAccess, Ruleset

    ctypes.set_errno(0)
    ruleset = Ruleset()
    libraries = [*sys.path, f"{sys.base_prefix}/lib", *SYSTEM_PATHS, *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    roots = {os.path.realpath(path) for path in libraries + setup.readable if path and os.path.exists(path)}
    # An installed propgrade carries the built-in course, with its solutions.
    private = [os.path.realpath(p) for p in (*setup.private, *(f"{r}/propgrade" for r in roots)) if os.path.exists(p)]
    for root in map(Path, roots):
        inside = [Path(secret) for secret in private if secret.startswith(f"{root}/")]
        if root.is_dir():
            ruleset.allow(root, rules=FSAccess.READ_DIR)
        ruleset.allow(*_without(root, inside), rules=FSAccess.READ_FILE)
    ruleset.allow("/dev/null", rules=FSAccess.all_file() & ~FSAccess.EXECUTE)
    ruleset.allow(setup.scratch, rules=FSAccess.all() & ~FSAccess.EXECUTE)
    return ruleset


@functools.cache
def _seccomp_filters() -> tuple[Any, Any] | None:
    """The server's filter, and the one that a runner adds to it."""
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError, OSError):  # The binding needs libseccomp.
        return None
    allow, deny = seccomp.ALLOW, seccomp.ERRNO(errno.EPERM)
    # ENOSYS makes the C library fall back from a newer call, such as clone3, to one that can be inspected.
    server = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for name in SYSCALLS.split():
        with suppress(OSError, ValueError):  # An older libseccomp may not know it.
            server.add_rule(allow, name)
    for name in ("socket", "kill", "tgkill", "ptrace", "execve", "fork", "vfork", "chmod", "fchmodat"):
        server.add_rule(deny, name)
    for command in _SAFE_FCNTLS:
        server.add_rule(allow, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in _SAFE_IOCTLS:
        server.add_rule(allow, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    for name in ("listxattr", "llistxattr", "flistxattr"):  # As on a disk without them, which copying allows for.
        server.add_rule(seccomp.ERRNO(errno.ENOTSUP), name)
    # Event loops wake themselves through a pair of sockets. A connected stream, unlike a datagram, reaches no other.
    is_stream = seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, _SOCK_STREAM)
    server.add_rule(allow, "socketpair", seccomp.Arg(0, seccomp.EQ, _AF_UNIX), is_stream)
    # Before Linux 6.2, Landlock lets a file be emptied by an open that does not ask to write to it.
    for position, name in ((1, "open"), (2, "openat")):
        for flags in (mode | extra for mode in range(4) for extra in (0, os.O_TRUNC)):
            action = deny if flags & os.O_TRUNC and flags & 3 not in (os.O_WRONLY, os.O_RDWR) else allow
            server.add_rule(action, name, seccomp.Arg(position, seccomp.MASKED_EQ, 3 | os.O_TRUNC, flags))
    server.add_rule(allow, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    for position, name in ((1, "mkdir"), (2, "mkdirat")):  # Only folders that the judge can measure and remove.
        server.add_rule(allow, name, seccomp.Arg(position, seccomp.MASKED_EQ, 0o700, 0o700))
    server.add_rule(allow, "umask", seccomp.Arg(0, seccomp.MASKED_EQ, 0o700, 0))
    runner = seccomp.SyscallFilter(allow)
    runner.add_rule(deny, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    runner.add_rule(deny, "prctl")
    runner.add_rule(deny, "setpgid")
    return server, runner


def _become_another_user(scratch: str, shortcuts: dict[str, str]) -> bool:
    if not all(os.stat(file).st_mode & stat.S_IROTH for file in (os.__file__, msgspec.__file__)):
        return False
    user = 61000 + os.getpid() % 4000
    try:
        os.chown(scratch, user, user)
        os.setgroups([])
        os.setgid(user)
    except OSError:
        return False
    _bypass_closed_parents(shortcuts)
    os.setuid(user)
    return True


def _bypass_closed_parents(shortcuts: dict[str, str]) -> None:
    """Python may lie under a home folder that the new user cannot enter. An open descriptor leads past it."""

    def redirect(path: str) -> str:
        for real, link in shortcuts.items():
            if path == real or path.startswith(f"{real}/"):
                return link + path[len(real) :]
        return path

    for path in (sys.base_prefix, *sys.path):
        if os.path.isdir(path) and redirect(path) == path and is_behind_closed_door(path):
            shortcuts[path] = f"/proc/self/fd/{os.open(path, os.O_PATH)}"
    if shortcuts:
        sys.path[:] = map(redirect, sys.path)
        for scope in [vars(module) for module in sys.modules.values() if hasattr(module, "__dict__")]:
            if isinstance(scope.get("__path__"), list):
                scope["__path__"][:] = map(redirect, scope["__path__"])
            if isinstance(scope.get("__file__"), str):
                scope["__file__"] = redirect(scope["__file__"])
