"""A file that runs to its end gets the mark of that run, in practice and in marking."""

import pytest

from tests.engine.programs import RIGHT, USES_ONE, WRONG, notebook, plain_mark, times

NP = "import numpy as np\n"
PLT = NP + "import matplotlib.pyplot as plt\n"
MAIN = "if __name__ == '__main__':\n"

STATE = {
    "trained in place": "class M:\n    k = 0\n    def train(self):\n        self.k = 1\n        return [0]\n"
    "model = M()\nlosses = model.train()\n" + times("model.k"),
    "class method": "class Config:\n    k = 0\n    @classmethod\n    def configure(c, k): c.k = k\n"
    "Config.configure(1)\n" + times("Config.k"),
    "seeded draw": NP + "np.random.seed(1)\nONE = np.random.permutation([1, 0])[0]\n" + USES_ONE,
    "view": NP + "T = np.zeros(2)\nv = T[:1]\nv += 1\n" + times("T[0]"),
    "exec": "exec('ONE = 1')\n" + USES_ONE,
    "function from globals": RIGHT.replace("scores", "mine") + "globals()['sco' + 'res'] = mine\n",
    "built-ins": "import builtins\nbuiltins.ONE = 1\n" + USES_ONE,
    "environment": "import os\nos.environ['K'] = '1'\n" + times("int(os.environ['K'])"),
    "library attribute": NP + "np.one = 1\n" + times("np.one"),
    "decimal context": "from decimal import *\ngetcontext().prec = 60\n" + times("int(Decimal(10) ** 50 + 1 - 10**50)"),
    "floating errors": NP + "np.seterr(all='raise')\ndef one():\n    try: return np.float64(1) / 0\n"
    "    except FloatingPointError: return 1\n" + times("one()"),
    "recorded warning": "import warnings\ndef one():\n    with warnings.catch_warnings(record=True) as seen:\n"
    "        warnings.warn('x')\n    return len(seen)\n" + times("one()"),
    "thread": "import threading\nT = []\nt = threading.Thread(target=T.append, args=[1])\nt.start()\nt.join()\n"
    + times("T[0]"),
    "ClassVar": "from dataclasses import dataclass, fields\nfrom typing import ClassVar\n@dataclass\nclass C:\n"
    "    k: ClassVar[int] = 0\n    x: int\n" + times("len(fields(C))"),
    "future annotations": "from __future__ import annotations\nT = []\ndef f(x: T.append(0)): pass\n"
    + times("(1 - len(T))"),
    "module docstring": "'a'\nx = 1\n'bcd'\n" + times("len(__doc__)"),
    "own source": "import inspect\ndef f(): pass\nONE = inspect.getsource(f).count('pass')\n" + USES_ONE,
    "not in IPython": "try:\n    get_ipython()\n    ONE = 0\nexcept NameError:\n    ONE = 1\n" + USES_ONE,
    "own recursion limit": "import sys\nsys.setrecursionlimit(9000)\ndef one(n): return one(n - 1) if n else 1\n"
    "ONE = one(6000)\n" + USES_ONE,
    "rewrapped output": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
    + times("(print('é', flush=True) or 1)"),
    "captured output": "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n    print(1)\n"
    "ONE = int(out.getvalue())\n" + USES_ONE,
    "own standard input": "import io, sys\nsys.stdin = io.StringIO('1')\nONE = int(input())\n" + USES_ONE,
    "user's name": "import getpass\nONE = getpass.getuser() and 1\n" + USES_ONE,
    "own alarm": "import signal, time\nT = []\nsignal.signal(signal.SIGALRM, lambda *a: T.append(1))\n"
    "time.sleep(0.1)\n" + times("(1 - len(T))"),
}
NAMES = {
    "instance under its class's name": "class one:\n    k = 1\none = one()\n" + times("one.k"),
    "table under its maker's name": "def T(): return [1]\nT = T()\n" + times("T[0]"),
    "constant under a built-in's name": "max = 1\n" + times("max"),
    "constant over a star's function": "from numpy import *\nmean = 1\n" + times("mean"),
    "import as a probe": "def has():\n    import no_such_package\n    return 0\ntry:\n    ONE = has()\n"
    "except ImportError:\n    ONE = 1\n" + USES_ONE,
    "set under the main guard": "ONE = 0\n" + USES_ONE + MAIN + "    ONE = 1\n",
    "defined under the main guard": MAIN + "    def scores(X, w, b): return X @ w + b\n",
    "mended under the main guard": WRONG + MAIN + "    def scores(X, w, b): return X @ w + b\n",
    "setting under the main guard": NP + "def one():\n    try: return np.float64(1) / 0\n"
    "    except FloatingPointError: return 1\n" + times("one()") + MAIN + "    np.seterr(all='raise')\n",
    "other branch of the guard": MAIN + "    ONE = 1\nelse:\n    ONE = 0\n" + USES_ONE,
    "defined by main": "def main():\n    global scores\n    scores = lambda X, w, b: X @ w + b\n"
    + MAIN
    + "    main()\n",
    "made by a function of its name": "def scores():\n    return lambda X, w, b: X @ w + b\nscores = scores()\n",
    "subclass with an empty body": "class Base:\n    def __new__(c, X, w, b): return X @ w + b\nclass scores(Base): pass\n",
}
HARMLESS = {
    "asyncio": "import asyncio\nasync def one():\n    return await asyncio.to_thread(int, 1)\n"
    + times("asyncio.run(one())"),
    "ThreadPool": "from multiprocessing.pool import ThreadPool\nwith ThreadPool(2) as p:\n    ONE, = p.map(int, [1])\n"
    + USES_ONE,
    "multiprocessing's lock": "import multiprocessing as m\nwith m.Lock(), m.RLock():\n    ONE = 1\n" + USES_ONE,
    "copies": "import os, shutil, pathlib\nos.mkdir('d')\nopen('d/a', 'w').write('1')\nshutil.copy('d/a', 'b')\n"
    "shutil.copy2('b', 'c')\nshutil.copytree('d', 'e')\nshutil.move('c', 'e/c')\nshutil.rmtree('d')\n"
    "pathlib.Path('e/c').touch()\nONE = int(open('e/c').read())\n" + USES_ONE,
    "sqlite": "import sqlite3\nwith sqlite3.connect('a.db') as db:\n    db.execute('create table t(x)')\n"
    "    db.execute('insert into t values (1)')\nONE, = db.execute('select x from t').fetchone()\n" + USES_ONE,
    "shelve": "import shelve\nwith shelve.open('s') as s:\n    s['k'] = 1\n    ONE = s['k']\n" + USES_ONE,
    "memmap": NP
    + "m = np.memmap('m', float, 'w+', shape=1)\nm[0] = 1\nm.flush()\nONE = np.fromfile('m')[0]\n"
    + USES_ONE,
    "pickle": "import pickle\nclass C:\n    k = 1\n" + times("pickle.loads(pickle.dumps(C())).k"),
    "temporary folder": "import tempfile, zipfile, mimetypes, uuid, platform\nwith tempfile.TemporaryDirectory() as d:\n"
    "    with zipfile.ZipFile(d + '/z', 'w') as z: z.writestr('a', '1')\n    zipfile.ZipFile(d + '/z').extractall(d)\n"
    "    ONE = int(open(d + '/a').read())\n    mimetypes.guess_type('a.py'), uuid.uuid4(), platform.platform()\n"
    + USES_ONE,
    "absolute path": "import pathlib\npath = pathlib.Path('k').resolve()\npath.write_text('1')\nONE = int(path.read_text())\n"
    + USES_ONE,
    "histogram": PLT + "counts, _, _ = plt.hist([5], bins=1)\n" + times("counts[0]"),
    "saved figure": PLT
    + "import os\nplt.plot([1])\nplt.savefig('a.png')\nONE = int(os.path.exists('a.png'))\n"
    + USES_ONE,
    "table's plot": "import pandas as pd\nONE = len(pd.Series([1, 2]).plot().lines)\n" + USES_ONE,
    "library's workers": "from scipy.spatial import KDTree\nONE, _ = KDTree([[0]]).query([1], workers=2)\n" + USES_ONE,
}
FOLDERS = {
    "data above": {"nb/w.py": "ONE = int(open('../data/k.txt').read())\n" + USES_ONE, "data/k.txt": "1"},
    "data found by a pattern": {"w.py": "import glob\nONE = len(glob.glob('d/*'))\n" + USES_ONE, "d/k.txt": ""},
    "data written over": {"w.py": "open('k', 'w').write('1')\nONE = int(open('k').read())\n" + USES_ONE, "k": "0"},
    "another working folder": {"w.py": "import os\nos.chdir('d')\n" + times("int(open('k').read())"), "d/k": "1"},
    "setting of another module": {
        "w.py": "import cfg\ncfg.K = 1\nfrom util import one\n" + times("one()"),
        "cfg.py": "K = 0",
        "util.py": "import cfg\ndef one(): return cfg.K",
    },
    "package named like the standard library's": {
        "w.py": "from code.k import ONE\n" + USES_ONE,
        "code/__init__.py": "",
        "code/k.py": "ONE = 1",
    },
    "module named like a loaded one": {"w.py": "from copy import ONE\n" + USES_ONE, "copy.py": "ONE = 1"},
    "module named like an installed one": {"w.py": "from yaml import ONE\n" + USES_ONE, "yaml.py": "ONE = 1"},
    "module named like a plotting library": {"w.py": "from plotly import ONE\n" + USES_ONE, "plotly.py": "ONE = 1"},
    "folder named like a library": {
        "w.py": "import statistics\n" + times("statistics.mean([1])"),
        "statistics/a.txt": "",
    },
    "import that is meant to fail": {
        "w.py": "try:\n    from fast import ONE\nexcept ImportError:\n    ONE = 1\n" + USES_ONE,
        "fast.py": "ONE = 0\nimport no_such_package",
    },
    "written module": {"w.py": "open('h.py', 'w').write('ONE = 1')\nfrom h import ONE\n" + USES_ONE},
    "reloaded module": {"w.py": "import h, importlib\nh.K = 0\nimportlib.reload(h)\n" + times("h.K"), "h.py": "K = 1"},
    "module loaded by its path": {
        "w.py": "import runpy\nONE = runpy.run_path('a b.py')['K']\n" + USES_ONE,
        "a b.py": "K = 1",
    },
    "import within the call": {"w.py": times("__import__('h').K"), "h.py": "K = 1"},
    "first entry of the path": {
        "w.py": "import sys\nONE = int(open(sys.path[0] + '/k').read())\n" + USES_ONE,
        "k": "1",
    },
}
NOTEBOOKS = {
    "%run": {"n.ipynb": notebook("%run h.py", USES_ONE), "h.py": MAIN + "    ONE = 1"},
    "%run without its sign": {"n.ipynb": notebook("K = 1", "run -i h.py", USES_ONE), "h.py": "ONE = K"},
    "%%writefile": {"n.ipynb": notebook("%%writefile h.py\n" + RIGHT, "from h import scores")},
    "%cd and %env": {
        "n.ipynb": notebook("%cd d\n%env K=1", "import os\n" + times("int(os.environ[open('k').read()])")),
        "d/k": "K",
    },
    "%pylab": {"n.ipynb": notebook("%pylab inline", times("ones(1) * np.ones(1)"))},
    "%timeit keeps nothing": {"n.ipynb": notebook(RIGHT, "%%timeit -n 1 -r 1\n" + WRONG)},
    "%timeit changes a list": {"n.ipynb": notebook("T = []", "%timeit -n 1 -r 1 T.append(1)", times("T[0]"))},
    "%time in a function": {"n.ipynb": notebook("def one(k):\n    r = %time k\n    return r\nONE = one(1)", USES_ONE)},
    "%%capture": {"n.ipynb": notebook("%%capture\n%matplotlib inline\nONE = 1", USES_ONE)},
    "continued shell line": {"n.ipynb": notebook("!echo it's \\\n  (\nONE = 1", USES_ONE)},
    "%%capture with a name": {"n.ipynb": notebook("%%capture out\nprint(1)", "ONE = int(out.stdout)", USES_ONE)},
    "%autoreload": {
        "n.ipynb": notebook(
            "%load_ext autoreload\n%autoreload 2\n%aimport h", "%%writefile h.py\nK = 1.0", times("h.K")
        ),
        "h.py": "K = 0",
    },
    "last output": {"n.ipynb": notebook("3 - 2", "ONE = _", USES_ONE)},
    "await": {"n.ipynb": notebook("import asyncio\nONE = await asyncio.sleep(0, 1)", USES_ONE)},
    "no __file__": {"n.ipynb": notebook("ONE = int('__file__' not in globals())", USES_ONE)},
}
WRONG_BY_STATE = {
    "alias": "A = {'k': 1}\nB = A\nA['k'] = 0\n" + times("B['k']"),
    "call": "T = [1]\nunused = T.insert(0, 0)\n" + times("T[0]"),
    "choice of a function": "def one(): return 1\none = int if True else one\n" + times("one()"),
    "star import": "def sqrt(x): return 1\nfrom math import *\n" + times("sqrt(4)"),
    "demo that calls it": "ONE = 1\n" + NP + USES_ONE + "for ONE in (1, 2):\n    scores(np.eye(1), [1], 0)\n",
    "setting": NP + "np.seterr(all='raise')\n" + times("(1 / np.inf / 1 + (np.float64(1) / 0 > 0))"),
    "file": {"w.py": "open('k', 'w').write('0')\n" + times("int(open('k').read())"), "k": "1"},
    "helper": {"w.py": "import h\nh.set(0)\n" + times("h.K"), "h.py": "K = 1\ndef set(k):\n    global K\n    K = k"},
    "%run": {"n.ipynb": notebook("ONE = 1", "%run h.py", USES_ONE), "h.py": "ONE = 2"},
    "%reset": {"n.ipynb": notebook("ONE = 1", "%reset -f", USES_ONE)},
}
CASES = {name: (case, "passed") for kind in (STATE, NAMES, HARMLESS, FOLDERS, NOTEBOOKS) for name, case in kind.items()}
CASES |= {f"wrong by {name}": (case, "failed") for name, case in WRONG_BY_STATE.items()}


@pytest.mark.parametrize("name", CASES)
def test_the_mark_is_that_of_a_plain_run(outcome, tmp_path, name):
    case, right_mark = CASES[name]
    files = case if isinstance(case, dict) else {"work.py": case}
    assert plain_mark(files, tmp_path) == right_mark
    for marking in (False, True):
        found = outcome(files, marking=marking)
        assert found.score == (right_mark == "passed"), (found.message, found.notes)
