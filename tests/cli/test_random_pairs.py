import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import arrangements as ar


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.npy", "pairs.ine", "pairs.npz"])
def test_the_file_holds_the_gaussian_pairs_of_that_seed(run, name):
    assert run(f"random 9 3 --seed 4 --ball 2 --out {name}").status == 0
    expected = ar.Arrangement.from_pairs(*ar.gaussian_pairs(9, 3, radius=2, rng=4))
    read = ar.read(name, kind="pairs" if name == "pairs.npy" else None)
    np.testing.assert_allclose(read.normals, expected.normals, atol=1e-14)
    np.testing.assert_allclose(read.offsets, expected.offsets, atol=1e-14)
    assert name == "pairs.csv" or read == expected


def test_the_reported_seed_gives_the_pairs_again(run):
    seed = run("random 4 2 --out first.csv --json").facts["seed"]
    assert run(f"random 4 2 --seed {seed}").out == Path("first.csv").read_text()


def test_random_pairs_reach_the_bound_of_buck(run):
    run("random 10 3 --seed 0 --out pairs.csv")
    assert run("count pairs.csv --json").facts["cells"] == 1 + 10 + 45 + 120


@pytest.mark.skipif(os.name != "posix", reason="it needs a limit on the size of files")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_output_on_a_full_disk_is_an_error(tmp_path, unbuffered):
    code = (
        "import resource, sys; from arrangements._cli import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))\n"
        "sys.exit(main(['random', '50', '2', '--seed', '0']))"
    )
    env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    with (tmp_path / "pairs.csv").open("w") as out:
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True, env=env)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
