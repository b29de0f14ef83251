"""The files of `ask`, kept so that no run erases the answers of another."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from arrangements._cli import output_files, terminal
from arrangements._cli.output_files import free_names
from arrangements._storage.atomic import as_path, atomic_file, naming_failure
from arrangements._storage.locks import locked
from arrangements.errors import InputError

STATE_STEM = "arrangements-ask"


@contextmanager
def reserved(state: str | None, out: str | None, items: str) -> Iterator[str]:
    """Keep other runs from both files, and give the name of the state, which may be a new one."""
    named = {"--state": state or None, "--out": out}
    output_files.check_paths(named, [items])
    with ExitStack() as held:
        for flag, path in named.items():
            if path and not held.enter_context(locked(path)):
                raise InputError(
                    f"{flag} {path} is in use by another `ask`; stop that one, or choose another "
                    "name"
                )
        yield state or held.enter_context(_new_name(Path(f"{STATE_STEM}.npz")))


@contextmanager
def _new_name(first: Path) -> Iterator[str]:
    """This name or a numbered one, which no file has and no other run has reserved."""
    for name in free_names(first):
        with locked(name) as is_ours:
            if is_ours and not os.path.lexists(name):  # a run may have ended in between
                yield name
                return


@dataclass
class AnswersFile:
    """The table of `--out`. Whatever else stands under its name is first copied to another."""

    path: str
    own: bytes  # the table of this search, as it last was
    earlier: str | None = None  # the copy

    def write(self, table: bytes) -> None:
        file = as_path(self.path)
        with naming_failure(self.path):
            found = file.read_bytes() if file.is_file() else b""
        if not self.own.startswith(found):  # after a kill, the table may lack the last answer
            with _new_name(file.with_stem(f"{file.stem}-earlier")) as name, atomic_file(name) as to:
                to.write(found)
            self.earlier = name
            terminal.note(f"{self.path} held other answers, which are kept in {name}")
        with atomic_file(self.path) as to:
            to.write(table)
        self.own = table
