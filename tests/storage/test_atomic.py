import os
import stat

import pytest

import arrangements as ar
from arrangements._storage.atomic import atomic_file, check_writable

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


def write(path, content, then=None):
    with atomic_file(path) as file:
        file.write(content)
        if then:
            raise then


def test_the_old_file_stands_until_the_block_ends(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with atomic_file(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert path.read_bytes() == b"new"
    assert os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Disk full"), ar.InputError)],
)
def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path, failure, raised):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises(raised):
        write(path, b"new", then=failure)
    assert path.read_bytes() == b"old"
    assert os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize("attempt", [check_writable, lambda path: write(path, b"")])
@pytest.mark.parametrize(
    ("name", "reason"),
    [("no/out", "there is no folder"), (".", "names a folder"), ("new/", "names a folder")],
)
def test_a_path_that_cannot_be_written_is_named(tmp_path, attempt, name, reason):
    with pytest.raises(ar.InputError, match=f"cannot write .*{reason}"):
        attempt(f"{tmp_path}/{name}")


@pytest.mark.parametrize("path", [None, 3, "", b"out"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(ar.InputError, match="path must be"):
        check_writable(path)


def test_checking_changes_nothing(tmp_path):
    check_writable(tmp_path / "out")
    assert os.listdir(tmp_path) == []


@posix_only
def test_links_and_modes_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write(link, b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@posix_only
def test_a_named_pipe_is_written_to_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_file_that_windows_finds_open_is_tried_again(tmp_path, monkeypatch, refusals):
    error, replace, tries = PermissionError(13, "Access is denied"), os.replace, []
    error.winerror = 5

    def reluctant(*paths):
        tries.append(paths)
        if len(tries) <= refusals:
            raise error
        replace(*paths)

    monkeypatch.setattr(os, "replace", reluctant)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    if refusals == 2:
        write(tmp_path / "out", b"new")
        assert (tmp_path / "out").read_bytes() == b"new"
    else:
        with pytest.raises(ar.InputError, match="another program has it open"):
            write(tmp_path / "out", b"new")
        assert os.listdir(tmp_path) == []
