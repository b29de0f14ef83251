"""A versioned zip archive: one JSON header, and arrays in NumPy's format. Never a pickle."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arrangements._storage.atomic import PathLike, as_path, atomic_file
from arrangements.errors import InputError

HEADER = "header.json"
MAX_BYTES = 9 << 30  # of one member, unpacked: more than the largest tree of cells takes
MAX_HEADER_BYTES = 1 << 30

Arrays = Mapping[str, NDArray[Any]]


def write_archive(path: PathLike, kind: str, version: int, body: Any, arrays: Arrays) -> None:
    header = {"format": kind, "version": version, "sha256": _digest(body, arrays), "body": body}
    with atomic_file(path) as file, zipfile.ZipFile(file, "w") as archive:
        with archive.open(_member(HEADER), "w") as member:
            member.write(json.dumps(header).encode())
        for name, array in arrays.items():
            with archive.open(_member(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, version=(1, 0), allow_pickle=False)


def _member(name: str) -> zipfile.ZipInfo:
    info = zipfile.ZipInfo(name)  # dated 1980, so that equal contents give equal files
    info.compress_type = zipfile.ZIP_DEFLATED
    return info


def read_archive(path: PathLike, versions: Mapping[str, int]) -> tuple[str, Any, Arrays]:
    """The kind, body and arrays of a file. `versions` has the newest known of each kind wanted."""
    try:
        file = as_path(path).open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    with file, refusing_damage(path), zipfile.ZipFile(file) as archive:
        sizes = {info.filename: info.file_size for info in archive.infolist()}
        if sizes[HEADER] > MAX_HEADER_BYTES or max(sizes.values()) > MAX_BYTES:
            raise ValueError("it unpacks to more than any saved file can")
        header = json.loads(archive.read(HEADER))
        kind, version = header["format"], header["version"]
        if kind not in versions:
            raise _Refusal(
                f"{path} holds {kind!r:.40}, but {' or '.join(map(repr, versions))} is needed"
            )
        if version > versions[kind]:
            raise _Refusal(
                f"{path} has format version {version}, but this release reads up to version "
                f"{versions[kind]}; upgrade the package to open it"
            )
        arrays = {name[:-4]: _read_array(archive, name) for name in sizes if name != HEADER}
        if version < 1 or header["sha256"] != _digest(header["body"], arrays):
            raise ValueError("its contents do not match their checksum")
    return kind, header["body"], arrays


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """By the bytes that are there, so that a damaged shape cannot ask for memory."""
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        return np.frombuffer(member.read(), dtype).reshape(shape)


def _digest(body: Any, arrays: Arrays) -> str:
    digest = hashlib.sha256(json.dumps(body, sort_keys=True).encode())
    for name in sorted(arrays):
        digest.update(f"{name} {arrays[name].dtype.str} {arrays[name].shape}".encode())
        digest.update(np.ascontiguousarray(arrays[name]).data)
    return digest.hexdigest()


class _Refusal(InputError):
    """A sound file that cannot be used here."""


@contextmanager
def refusing_damage(path: PathLike) -> Iterator[None]:
    """Turn whatever goes wrong in taking a file apart into one error that names it."""
    unreadable = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, SyntaxError)
    try:
        yield
    except _Refusal as refusal:
        raise InputError(str(refusal)) from None
    except (*unreadable, ValueError, TypeError, LookupError, ArithmeticError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is damaged, or was not saved by this package: {cause}") from None
