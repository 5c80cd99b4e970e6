"""Finds the R that `Rscript` starts, so that a runner can load the same one."""

import functools
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

from propgrade.files import digest, read_cached, write_cached
from propgrade.sandbox import Runtime
from propgrade.sandbox.hosts import SandboxFault

HOW_TO_INSTALL = (
    "R is not installed here, or Rscript is not on the PATH. Install R 4.1 or later from the R Project "
    "(on Debian or Ubuntu: sudo apt install r-base-core), and check that `Rscript --version` works in a new terminal."
)
_SETTINGS = ("R_LIBS", "R_LIBS_USER", "R_LIBS_SITE", "LD_LIBRARY_PATH")
_QUESTION = (
    "writeLines(c(R.home(), R.home('share'), R.home('bin'), Sys.getenv('LD_LIBRARY_PATH'), "
    "path.expand(strsplit(Sys.getenv('R_LIBS_USER'), .Platform$path.sep)[[1]]), .libPaths()))"
)


class Installation(NamedTuple):
    runtime: Runtime
    libraries: list[str]

    def has_package(self, name: str) -> bool:
        return any(os.path.isfile(os.path.join(folder, name, "DESCRIPTION")) for folder in self.libraries)


def has_r() -> bool:
    return bool(shutil.which("Rscript"))


def installation() -> Installation:
    """Raises SandboxFault, so that a machine without R gives no mark and never a zero."""
    if not (rscript := shutil.which("Rscript")):
        raise SandboxFault(HOW_TO_INSTALL)
    return _installation(os.path.realpath(rscript))


@functools.cache
def _installation(rscript: str) -> Installation:
    key = f"r/{digest(rscript, os.stat(rscript).st_mtime_ns, _QUESTION, list(map(os.environ.get, _SETTINGS)))}"
    if not (answer := read_cached(key, list[str])):
        write_cached(key, answer := _ask(rscript))
    home, share, programs, linker_path, *libraries = answer
    places = (os.path.join(home, "lib", "libR.so"), os.path.join(home, "lib", "libR.dylib"), f"{programs}/R.dll")
    if not (shared_library := next(filter(os.path.exists, places), None)):
        raise SandboxFault(f"The R in {home} was built without its shared library. Install a packaged build of R.")
    environment = {
        "PROPGRADE_LIBR": shared_library,
        "R_HOME": home,
        "R_SHARE_DIR": share,
        "R_LIBS": os.pathsep.join(libraries),
        "LD_LIBRARY_PATH": linker_path,
        "LANG": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
        "LANGUAGE": "en",  # The hints read R's messages.
        "TZ": "UTC",
    }
    # Where R lies in an environment of its own, the libraries that it links to lie beside it.
    beside = [os.path.dirname(home)] * (os.path.basename(os.path.dirname(home)) in ("lib", "lib64"))
    folders = (home, share, *libraries, *beside)
    return Installation(Runtime(f"{__package__}.runtime.session", tuple(environment.items()), folders), libraries)


def _ask(rscript: str) -> list[str]:
    command = [rscript, "--no-init-file", "--default-packages=NULL", "-e", _QUESTION]
    process = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)
    if process.returncode:
        raise SandboxFault(f"Rscript does not start: {process.stderr.strip()[-300:]}")
    return process.stdout.splitlines()
