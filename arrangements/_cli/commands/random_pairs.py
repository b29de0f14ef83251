"""Write Gaussian pairs, the random comparisons of Massimino and Davenport (2018)."""

import secrets
from argparse import ArgumentParser, Namespace

import numpy as np

from arrangements._arrays import Floats
from arrangements._cli import input_options, output_files, terminal
from arrangements._cli.report import Report
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.random_pairs import gaussian_pairs
from arrangements._tables import write_csv
from arrangements._tables.formats.grid import MAX_FIELDS
from arrangements._tables.formats.sources import MAX_BYTES, STANDARD_INPUT
from arrangements._tables.ine import as_ine
from arrangements._tables.schema.kinds import MAX_DIM
from arrangements._text import counted
from arrangements.errors import InputError, LimitError

_SUFFIXES = ("", ".csv", ".txt", ".npy", ".ine", ".npz")
_MAX_NUMBERS = min(MAX_FIELDS, MAX_BYTES // 50)  # so that the file can be read again


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("m", metavar="M", type=input_options.count, help="the number of pairs")
    parser.add_argument("dim", metavar="DIM", type=input_options.count, help="the dimension")
    parser.add_argument(
        "--out", metavar="FILE", help=".csv, .npy, .ine or .npz (default: CSV on standard output)"
    )
    parser.add_argument(
        "--ball", metavar="R", default="1", help="the radius that the pairs are to probe"
    )
    parser.add_argument("--variance", metavar="V", help="of a coordinate (default: 2 R^2 / DIM)")
    parser.add_argument(
        "--seed", type=input_options.count, help="default: a new one, which is reported"
    )


def run(arguments: Namespace) -> Report:
    m, dim = arguments.m, arguments.dim
    path = None if arguments.out == STANDARD_INPUT else arguments.out
    if dim > MAX_DIM or 2 * m * dim > _MAX_NUMBERS:
        raise LimitError(
            f"a file of pairs is limited to {MAX_DIM:,} dimensions and {_MAX_NUMBERS:,} numbers; "
            "for more, use gaussian_pairs in Python"
        )
    if path is None and arguments.json:
        raise InputError("--json needs --out FILE, or the pairs would share standard output")
    output_files.check_suffix("--out", path, _SUFFIXES)
    output_files.check_paths({"--out": path})
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    radius = input_options.positive(arguments.ball, "--ball")
    variance = arguments.variance and input_options.positive(arguments.variance, "--variance")
    p, q = gaussian_pairs(m, dim, radius=radius, variance=variance, rng=seed)
    if not (np.isfinite([p, q]).all() and (p != q).any(axis=1).all()):
        raise InputError("with this --ball or --variance the points leave the range of floats")
    report = Report()
    if path is None:
        if arguments.seed is None:
            terminal.note(f"the seed is {seed}")
        terminal.write(write_csv.pairs_as_csv(p, q))
        return report
    _write(path, p, q)
    wrote = f"{path}: {counted(m, 'Gaussian pair')} in {counted(dim, 'dimension')}"
    report.add("Wrote", wrote, out=path, kind="pairs", pairs=m, dim=dim)
    report.add("Seed", str(seed), seed=seed)
    return report


def _write(path: str, p: Floats, q: Floats) -> None:
    suffix = output_files.suffix(path)
    if suffix == ".npy":
        write_csv.write_pairs_array(path, p, q)
    elif suffix == ".npz":
        Arrangement.from_pairs(p, q).save(path)
    elif suffix == ".ine":
        write_csv.write_text(path, as_ine(Arrangement.from_pairs(p, q)))
    else:
        write_csv.write_text(path, write_csv.pairs_as_csv(p, q))
