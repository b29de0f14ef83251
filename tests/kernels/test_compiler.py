"""Starting up: late imports, and where compiled code is kept."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import arrangements as ar

LINK = """
import numpy as np
from arrangements._geometry.complex import linked
print(len(linked(np.array([0, -1, -1], dtype=np.int32)).leaves))
"""


def run(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, **options
    )


def test_importing_loads_nothing_heavy():
    loaded = run("import sys, arrangements; print(*sys.modules)").stdout.split()
    heavy = {"numba", "scipy", "matplotlib", "sympy", "networkx", "shapely", "tqdm", "distributed"}
    assert "numpy" in loaded
    assert not heavy.intersection(loaded)


def test_a_read_only_installation_compiles_once_into_the_users_cache(tmp_path):
    package = tmp_path / "arrangements"
    shutil.copytree(Path(ar.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "_kernels" / "__pycache__").touch()  # not even root can make that folder now
    env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
    first, second = (run(LINK, cwd=tmp_path, env=env) for _ in range(2))
    assert first.stdout == second.stdout == "2\n"
    assert (first.stderr.count("Compiling"), second.stderr) == (1, "")
    assert list((tmp_path / "cache" / "arrangements").rglob("*.nbi"))
    with (package / "_kernels" / "walk.py").open("a") as imported:
        imported.write("# an edit to a file that the kernel only imports\n")
    assert "Compiling" in run(LINK, cwd=tmp_path, env=env).stderr
