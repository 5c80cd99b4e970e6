"""Objects that stand in for plotting libraries and do nothing: in a quick load, or where a library is not installed."""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

PLOTTING = {"matplotlib", "pylab", "mpl_toolkits", "seaborn", "plotly", "bokeh", "altair", "IPython", "tqdm"}


def _made_up(value: Any) -> Callable[..., Any]:
    def give(self: object) -> Any:
        Inert.values_taken += 1
        return value

    return give


class Inert:
    """Absorbs whatever plotting code does with it."""

    values_taken = 0  # How often code has made real data of a stand-in, which is then made up.

    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name.endswith(("xlim", "ylim", "zlim")):  # Code computes with these.
            return lambda *args, **options: (0.0, 1.0)
        return (lambda *args, **options: (0.0, 1.0, 0.0, 1.0)) if name == "axis" else Inert()

    __bool__ = _made_up(False)  # So that `while plt.fignum_exists(n)` ends.
    __float__ = _made_up(0.0)
    __int__ = __index__ = _made_up(0)
    __len__ = _made_up(2)
    __version__ = property(_made_up("0"))

    def __array__(self, *args: Any, **options: Any) -> Any:
        return np.array(float(self))

    def __format__(self, specification: str) -> str:
        return ""

    def _absorb(self, *args: Any, **options: Any) -> "Inert":
        return Inert()

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _absorb
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _absorb
    __lt__ = __le__ = __gt__ = __ge__ = _absorb

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator["Inert"]:
        # `fig, (a, b, c) = plt.subplots(1, 3)` needs as many items as the caller is about to unpack.
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([Inert() for _ in range(count if dis.opname[operation] == "UNPACK_SEQUENCE" else len(self))])


class Pylab(Inert):
    """pylab is also a way to import NumPy's names."""

    def __init__(self) -> None:
        modules: list[Any] = [np, np.fft, np.random, np.linalg]
        names = {name: getattr(module, name) for module in modules for name in module.__all__ if name[0] != "_"}
        left_to_python = ("bytes", "abs", "bool", "max", "min", "pow", "round")
        vars(self).update({name: value for name, value in names.items() if name not in left_to_python}, np=np)


class ProgressBar(Inert):
    """Stands for tqdm's modules and for its bars, which must still give their items."""

    def __init__(self, iterable: Iterable[Any] = (), *args: Any, **options: Any) -> None:
        self._items = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __getattr__(self, name: str) -> Any:
        if name == "trange":
            return lambda *bounds, **options: ProgressBar(range(*bounds))
        return self if name.startswith(("tqdm", "auto", "notebook")) else super().__getattr__(name)

    def __call__(self, *args: Any, **options: Any) -> "ProgressBar":
        return ProgressBar(*args, **options)


def stand_in_for(module: str) -> Inert:
    if module in ("pylab", "matplotlib.pylab"):
        return Pylab()
    return ProgressBar() if module.partition(".")[0] == "tqdm" else Inert()
