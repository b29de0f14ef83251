"""Map items from their texts, so that like items lie near each other."""

import math
import secrets
from argparse import ArgumentParser, Namespace

from arrangements._arrays import Floats
from arrangements._cli import input_options, output_files, terminal
from arrangements._cli.report import Report
from arrangements._exact import numbers
from arrangements._learning.embedding import ordinal
from arrangements._learning.embedding.embed_texts import map_texts
from arrangements._learning.embedding.tfidf import require_scikit_learn
from arrangements._random import generator
from arrangements._tables import write_csv
from arrangements._tables.formats.grid import quoted
from arrangements._tables.read_texts import Texts, read_texts
from arrangements._text import counted, number

_SUFFIXES = ("", ".csv", ".txt")
_DECIMALS = 6  # short numbers keep the exact geometry quick


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="TEXTS", help="names and texts: CSV or .xlsx; - is standard input"
    )
    parser.add_argument("--out", metavar="ITEMS", required=True, help="the CSV file to write")
    parser.add_argument("--name-column", metavar="C", help="default: name, or the first of text")
    parser.add_argument("--text-column", metavar="C", help="default: text, or the longest")
    parser.add_argument("--pool", action="store_true", help="join the texts that share a name")
    parser.add_argument(
        "--dim", type=input_options.count, default=2, help="of the map (default: 2)"
    )
    parser.add_argument(
        "--neighbors",
        metavar="K",
        type=input_options.count,
        default=100,
        help="how many of each text's nearest are kept in order (default: 100)",
    )
    parser.add_argument(
        "--seed", type=input_options.count, help="default: a new one, which is reported"
    )
    input_options.add_format(parser.add_argument_group("reading the file"))


def run(arguments: Namespace) -> Report:
    path, dim = arguments.out, numbers.whole(arguments.dim, "--dim", 1)
    count = numbers.whole(arguments.neighbors, "--neighbors", 1)
    output_files.check_suffix("--out", path, _SUFFIXES)
    output_files.check_paths({"--out": path}, [arguments.file])
    require_scikit_learn()
    wanted = arguments.name_column, arguments.text_column, arguments.pool
    read = read_texts(arguments.file, *wanted, arguments.sheet, arguments.encoding)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    labels = list(map(quoted, read.names))
    points, lists = map_texts(read.texts, labels, dim, count, seed, terminal.wants_progress())
    points = points.round(_DECIMALS)
    columns = [f"x{axis + 1}" for axis in range(dim)]
    rows = ([name, *point] for name, point in zip(read.names, points.tolist()))
    write_csv.write_text(path, write_csv.csv_lines([["name", *columns], *rows]))

    report = _report_on(read)
    _report_quality(report, lists, points, seed)
    wrote = f"{path}: {counted(len(points), 'item')} in {counted(dim, 'dimension')}"
    report.add("Wrote", wrote, out=path, items=len(points), dim=dim, columns=columns)
    report.add("Seed", str(seed), seed=seed)
    return report


def _report_on(read: Texts) -> Report:
    report = Report()
    empty = f", {number(read.skipped)} of them empty" if read.skipped else ""
    what = f"{read.source.name}: {counted(read.rows, 'text')}{empty}"
    report.add("Input", what, kind="texts", texts=read.rows, skipped=read.skipped)
    names = "numbered names" if read.name_label is None else f"names in {quoted(read.name_label)}"
    report.add(
        "Columns",
        f"{names}, texts in {quoted(read.text_label)}",
        name_column=read.name_label,
        text_column=read.text_label,
    )
    return report


def _report_quality(report: Report, lists: ordinal.Neighbors, points: Floats, seed: int) -> None:
    size, count = lists.indices.shape
    order = ordinal.order_kept(lists, points, generator([seed, 1]))
    kept = ordinal.neighbors_kept(lists, points)
    report.facts.update(neighbors=count, order_kept=order, neighbors_kept=kept)
    if math.isnan(order):
        report.add("Order kept", "there is none to keep: no text is nearer to one than to another")
        return
    report.add(
        "Order kept",
        f'about {order:.1%} of the statements "nearer to this neighbour than to that other item" '
        "hold in the map (chance: 50%)",
    )
    chance = (lists.counts**2).sum() / lists.counts.sum() / (size - 1)
    report.add(
        "Neighbours kept",
        f"{kept:.1%} of each text's nearest, up to {number(count)}, are among as many nearest in "
        f"the map (chance: {chance:.1%})",
    )
