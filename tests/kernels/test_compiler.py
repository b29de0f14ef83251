"""Starting up: late imports, when a kernel is compiled, and where the compiled code is kept."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arrangements as ar

LINK = """
import sys
import numpy as np
from arrangements._geometry.enumeration.bsp_tree import linked
from arrangements._kernels.compiler import compiling_at_once

def leaves(splits):
    return len(linked(np.array([0, -1] * splits + [-1], dtype=np.int32)).leaves)
"""
COMPILED = LINK + "with compiling_at_once():\n    print(leaves(1))\n"
ANNOUNCEMENT = "Compiling"


@pytest.fixture
def run(tmp_path):
    """Run code in a new process, whose cache is empty at first."""

    def run(code, **settings):
        cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "XDG_CACHE_HOME": str(tmp_path)}
        env = {**os.environ, "NUMBA_DISABLE_JIT": "0", **cache, **settings}
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=env)
        assert done.returncode == 0, done.stderr
        return done

    return run


def test_importing_loads_nothing_heavy(run):
    loaded = run(
        "import sys, arrangements as ar; ar.Arrangement; print(*sys.modules)"
    ).stdout.split()
    heavy = {"numba", "scipy", "matplotlib", "sympy", "networkx", "shapely", "tqdm", "distributed"}
    assert "numpy" in loaded
    assert not heavy.intersection(loaded)


def test_a_small_job_needs_no_numba(run):
    done = run(
        "import sys, arrangements as ar\n"
        "arr = ar.Arrangement.from_items([[0, 0], [7, 1], [2, 8], [-6, 3]])\n"
        "volume = arr.cells(ar.Box(-9, 9)).volumes.sum()\n"
        "print(arr.count_cells(), round(volume, 9), 'numba' in sys.modules)"
    )
    assert (done.stdout, done.stderr) == ("18 324.0 False\n", "")


def test_a_large_job_is_compiled_and_then_even_a_small_one_uses_the_cache(run):
    large = run(LINK + "print(leaves(1_500_000))")
    assert (large.stdout, large.stderr.count(ANNOUNCEMENT)) == ("1500001\n", 1)
    small = run(LINK + "print(leaves(1), 'numba' in sys.modules)")
    assert (small.stdout, small.stderr) == ("2 True\n", "")


def test_nothing_is_compiled_with_the_jit_disabled(run):
    done = run(COMPILED + "print('numba' in sys.modules)", NUMBA_DISABLE_JIT="1")
    assert (done.stdout, done.stderr) == ("2\nFalse\n", "")


def test_a_read_only_installation_compiles_once_into_the_users_cache(run, tmp_path):
    package = tmp_path / "arrangements"
    shutil.copytree(Path(ar.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "_kernels" / "__pycache__").touch()  # not even root can make that folder now
    settings = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "mine")}
    first, second = (run(COMPILED, **settings) for _ in range(2))
    assert first.stdout == second.stdout == "2\n"
    assert (first.stderr.count(ANNOUNCEMENT), second.stderr) == (1, "")
    assert list((tmp_path / "mine" / "arrangements").rglob("*.nbi"))
    (distant,) = package.rglob("modular.py")  # the kernel imports it only by way of other modules
    distant.write_bytes(distant.read_bytes() + b"# an edit\n")
    assert ANNOUNCEMENT in run(COMPILED, **settings).stderr


def test_an_upgrade_under_a_running_program_leaves_no_stale_code(run, tmp_path):
    module = tmp_path / "mine.py"
    module.write_text(
        "from arrangements._kernels.compiler import compiling_at_once, kernel\n"
        "STEP = 1\n@kernel\ndef ahead(x):\n    return x + STEP\n"
    )
    edit = "time.sleep(0.05); file = pathlib.Path('mine.py')\n"
    edit += "file.write_text(file.read_text().replace('= 1', '= 200'))\n"
    call = "with mine.compiling_at_once():\n    print(mine.ahead(0))"
    assert run("import mine, pathlib, time\n" + edit + call).stdout == "1\n"
    assert run("import mine\n" + call).stdout == "200\n"


def test_a_cache_that_someone_else_filled_is_used_though_it_is_read_only(run, tmp_path):
    run(COMPILED)
    refusing = (  # even root is then refused
        "import tempfile\n"
        "usual = tempfile.TemporaryFile\n"
        "def refuse(*others, dir, **options):\n"
        f"    if str(dir).startswith({str(tmp_path / 'cache')!r}):\n"
        "        raise PermissionError\n"
        "    return usual(*others, dir=dir, **options)\n"
        "tempfile.TemporaryFile = refuse\n"
    )
    done = run(refusing + COMPILED, NUMBA_DEBUG_CACHE="1")
    assert ("data loaded" in done.stdout, "data saved" in done.stdout) == (True, False)


@pytest.mark.parametrize(
    "line",
    [
        "import arrangements._kernels.runtime.linking",
        "from arrangements._kernels.runtime import linking",
        "from arrangements._kernels.runtime.linking import register",
        "from .runtime import linking",
        "def late():\n    from .runtime.linking import register",
    ],
)
def test_the_cache_key_follows_every_form_of_import(line):
    import ast

    from arrangements._kernels.runtime import cache

    names = cache._imported_names(ast.parse(line), "arrangements._kernels")
    assert "arrangements._kernels.runtime.linking" in names


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_truncated_cache_is_built_again(run, tmp_path, ending):
    run(COMPILED)
    (file,) = (tmp_path / "cache").rglob(f"*.{ending}")
    whole = file.stat().st_size
    os.truncate(file, whole // 2 if ending == "nbc" else 0)
    assert run(COMPILED).stdout == "2\n"
    assert file.stat().st_size > 0.9 * whole


@pytest.mark.skipif(os.name != "posix", reason="it needs a limit on the size of files")
def test_a_cache_with_no_room_costs_only_time(run):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\n"
    assert run(limit + COMPILED).stdout == "2\n"


def test_the_callers_numba_is_left_as_it_was(run):
    done = run(
        "import numba\n"
        "from numba.core import event\n"
        "def state():\n"
        "    settings = {k: v for k, v in vars(numba.config).items() if k.isupper()}\n"
        "    return settings, [one for kind in event._registered.values() for one in kind]\n"
        f"before = state()\n{COMPILED}"
        "made = {}\n"
        "exec('def double(x): return 2 * x', made)\n"
        "print(state() == before, numba.njit(made['double'])(21))"
    )
    assert done.stdout == "2\nTrue 42\n"


COUNT = """
import arrangements as ar
from arrangements._kernels.compiler import compiling_at_once
with compiling_at_once():
    print(ar.families.shi(3).count_cells())
"""


def test_an_unknown_numba_is_driven_by_its_public_api(run):
    code = "import numba, sys; numba.__version__ = '9.0.0'\n" + COUNT
    done = run(code + "print(any('numba_internals' in name for name in sys.modules))")
    assert done.stdout == "16\nFalse\n"


def test_internals_that_have_changed_are_passed_over(run):
    code = (
        "from arrangements._kernels.runtime import numba_internals\n"
        "numba_internals._Unoptimized.__init__ = lambda self: None\n"
    )
    assert run(code + COUNT).stdout == "16\n"
