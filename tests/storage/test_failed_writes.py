"""Every writer, in a process whose files cannot grow or that is told to end."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.animation import FuncAnimation

import arrangements as ar
from arrangements._cli import main
from arrangements._storage.atomic import atomic_file

resource = pytest.importorskip("resource", reason="needs POSIX limits and signals")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

COMMANDS = [
    *(f"random 20 2 --seed 0 --out old.{suffix}" for suffix in ("npy", "csv", "ine", "npz")),
    *(f"cells rows.csv --workers 1 --out old.{suffix}" for suffix in ("csv", "geojson", "npz")),
    *(f"cells rows.csv --workers 1 --plot old.{s}" for s in ("png", "jpg", "svg", "pdf", "html")),
    "verify rows.csv --workers 1 --certificate old.json",
    "locate answers.csv --out old.csv",
    "animation old.gif",
]


def animation():
    search = ar.Search(dim=2, rng=0)
    search.tell(search.ask(), 1)
    return ar.plot.animate_search(search)


def write(line):
    if not line.startswith("animation"):
        return main(line.split())
    try:
        animation().save("old.gif", writer="pillow", dpi=20)
    except ar.InputError:
        return 2
    return 0


def in_a_child(work):
    """Its exit status. A fork spares each case the start of Python and the kernels."""
    if not (child := os.fork()):
        status = 70
        try:
            status = work()
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text("a1,a2,b\n1,0,0\n0,1,0\n")
    Path("answers.csv").write_text("p1,q1,answer\n0,1,p\n")


def files():
    return {path.name: path.is_file() and path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("line", COMMANDS)
def test_the_old_file_outlasts_a_full_disk_and_a_kill(line):
    assert write(line) == 0
    before = files()
    room = len(before[line.split()[-1]]) - 10  # the last bytes are those that libraries overlook

    def on_a_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        return write(line)

    def killed():
        os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
        return write(line)

    assert (in_a_child(on_a_full_disk), files()) == (2, before)
    assert (in_a_child(killed), files()) == (-signal.SIGTERM, before)


def test_signal_handlers_are_as_they_were():
    def own(*_):
        pass

    usual = signal.signal(signal.SIGHUP, own), signal.getsignal(signal.SIGTERM)
    try:
        with atomic_file("out"):
            assert signal.getsignal(signal.SIGHUP) is own
        assert signal.getsignal(signal.SIGHUP) is own
        assert signal.getsignal(signal.SIGTERM) == usual[1]
    finally:
        signal.signal(signal.SIGHUP, usual[0])


def test_an_animation_keeps_its_folder_of_frames():
    moving = animation()
    assert isinstance(moving, FuncAnimation)
    moving.save(Path("page.html"), writer="html", dpi=20)
    assert len(os.listdir("page_frames")) == 2
    assert "page_frames/frame" in Path("page.html").read_text()
    assert len(files()) == 4


def test_one_output_does_not_replace_another(capsys):
    Path("cells.csv").symlink_to("cells.svg")
    assert write("cells rows.csv --plot cells.svg --out cells.csv") == 2
    assert "different files" in capsys.readouterr().err


def test_a_file_that_standard_output_is_added_to_is_not_replaced():
    before = files()
    with open("rows.csv", "ab") as log:
        line = [sys.executable, "-m", "arrangements", "random", "2", "2", "--out", "rows.csv"]
        assert subprocess.run(line, stdout=log).returncode == 2
    assert files() == before
