"""Stands for IPython. It does the commonest magics itself, and starts the real shell only for the others."""

import sys
from typing import TYPE_CHECKING, Any

from propgrade.languages.python.runtime.standins import Inert

if TYPE_CHECKING:
    from propgrade.languages.python.runtime.loader import Loader

# None of these changes a value.
_FOR_SHOW = {
    *("matplotlib", "config", "xmode", "pdb", "debug"),
    *("html", "HTML", "javascript", "js", "latex", "markdown", "svg", "SVG", "tensorflow_version"),
}
_SELDOM_MATTER = {"load_ext", "reload_ext", "autoreload", "timeit"}  # And they are slow, so a quick load omits them.
_OTHER_PROGRAMS = {
    *("pip", "conda", "mamba", "uv", "ls", "cat", "cp", "mv", "rm", "mkdir", "sx", "system"),
    *("bash", "sh", "shell", "script", "cmd", "perl", "ruby", "python", "python2", "python3", "pypy", "R"),
}
_PYLAB = "import numpy, matplotlib, matplotlib.pylab as pylab\nfrom matplotlib import mlab, pyplot\nnp, plt = numpy, pyplot\n"
_PYLAB_NAMES = "from matplotlib.pylab import *\nfrom numpy import *\n"


class Shell:
    def __init__(self, loader: "Loader") -> None:
        self._loader = loader
        self._real: Any = None

    def system(self, command: str) -> None:
        self._loader.skip_running_step("shell")

    def getoutput(self, command: str, split: bool = True) -> list[str]:
        self.system(command)
        return []

    def magic(self, text: str) -> Any:
        """As old exports of a notebook write a line magic."""
        name, _, line = text.lstrip("%").partition(" ")
        return self._run(name, line, None)

    def run_line_magic(self, name: str, line: str) -> Any:
        return self._run(name, line, None)

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        return self._run(name, line, cell)

    def _run(self, name: str, line: str, cell: str | None) -> Any:
        if name in _OTHER_PROGRAMS:
            return self.system(line)
        is_stray = (
            name in ("time", "capture") and not line and cell is None
        )  # %%time below a comment, which Colab allows.
        if name in _FOR_SHOW or is_stray:
            return None
        if name == "pylab":
            return exec(_PYLAB + ("" if "--no-import-all" in line else _PYLAB_NAMES), vars(self._loader.main))
        if name in _SELDOM_MATTER and self._loader.cuts("quick"):
            return Inert()
        if name == "timeit":
            line = " ".join([*(f"{flag} 1" for flag in ("-n", "-r") if flag not in line), line])
        shell = self._real or self.start_real_shell()
        if cell is None:
            return shell.run_line_magic(name, line, _stack_depth=3)  # For the names of the magic's own frame.
        return shell.run_cell_magic(name, line, cell)

    def between_cells(self) -> None:
        """Lets extensions such as autoreload do their work."""
        if self._real:
            self._real.events.trigger("post_execute")
            self._real.events.trigger("pre_run_cell", Inert())

    def start_real_shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        scope, streams = vars(self._loader.main), (sys.stdout, sys.stderr)
        before = dict(scope)
        settings = Config({"HistoryManager": {"enabled": False}})
        shell: Any = InteractiveShell.instance(user_module=self._loader.main, config=settings)
        shell.system, shell.getoutput, shell.enable_gui = self.system, self.getoutput, Inert()
        self._real = shell
        scope.update(before)
        sys.stdout, sys.stderr = streams
        return shell

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._real or self.start_real_shell(), name)
