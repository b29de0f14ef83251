"""From a path to bytes, and from bytes to text."""

import codecs
import os
import sys
import zipfile

from arrangements._storage.atomic import PathLike, as_path
from arrangements._tables.formats.grid import Source, quoted
from arrangements.errors import LimitError

MAX_BYTES = 50_000_000
STANDARD_INPUT = "-"
_UNICODE = ("utf_8", "utf_16", "utf_32")
_WESTERN = ("cp1252", "latin_1")  # the second has the five bytes that the first lacks


def source_of(path: PathLike) -> Source:
    as_path(path)
    return Source("standard input" if path == STANDARD_INPUT else os.fspath(path))


def is_saved(path: PathLike) -> bool:
    """Whether `save` wrote the file, whatever its suffix."""
    if path == STANDARD_INPUT or not os.path.isfile(as_path(path)):  # a pipe can be read only once
        return False
    try:
        with zipfile.ZipFile(as_path(path)) as archive:
            return "header.json" in archive.namelist()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


def read_bytes(path: PathLike) -> bytes:
    source = source_of(path)
    try:
        if path != STANDARD_INPUT:
            with as_path(path).open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        else:
            content = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise source.error(None, f"cannot read it: {error.strerror or error}") from None
    if len(content) > MAX_BYTES:
        raise LimitError(
            f"{source.name}: the file is past the limit of {MAX_BYTES // 10**6} MB; "
            "keep only the rows and columns that you need"
        )
    return content


def decode(
    source: Source, content: bytes, encoding: str | None = None, *, unless_unicode: bool = False
) -> str:
    """The text, with every line ended by \\n."""
    if encoding and not unless_unicode:
        try:
            text = content.decode(encoding)
        except UnicodeError as error:
            raise source.error(None, f"the text is not in {encoding}: {error}") from None
    else:
        from charset_normalizer import from_bytes

        # A table has too little prose to tell code pages apart: judged by its look, a short file
        # with one accent comes out as Baltic or Chinese. With an empty sample, the first of these
        # encodings that fits all the bytes wins.
        match = from_bytes(
            content.removeprefix(codecs.BOM_UTF8),
            steps=1,
            chunk_size=0,
            cp_isolation=[*_UNICODE, *([codecs.lookup(encoding).name] if encoding else _WESTERN)],
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise source.error(None, f"the text is neither in Unicode nor in {encoding}")
        text = str(match)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        before = text[: text.index("\0")].split("\n")
        raise source.error(
            len(before),
            f"{quoted(before[-1][-20:] + chr(0))} is binary, not text; "
            "save the table as CSV in UTF-8, or as .xlsx",
        )
    return text
