"""Check a certificate again, in rational arithmetic and without the engine."""

from argparse import ArgumentParser, Namespace

from arrangements._cli.report import Report
from arrangements._tables.formats import sources
from arrangements._text import counted
from arrangements.theory import checker


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "certificate", metavar="CERTIFICATE", help="as `verify` wrote it; - is standard input"
    )


def run(arguments: Namespace) -> Report:
    certificate = checker.parse(sources.read_bytes(arguments.certificate))
    reason, report = checker.fault(certificate), Report()
    report.facts.update(claim=None)  # what an invalid file says is not repeated
    if reason is None:
        rows, dim = len(certificate["rows"]), certificate["dim"]
        about = f"{counted(rows, 'row')} in {counted(dim, 'dimension')}"
        report.add("Arrangement", about, hyperplanes=rows, dim=dim, window=certificate["window"])
        report.add("Claim", certificate["claim"], claim=certificate["claim"])
        report.add("", checker.setting(certificate))
    verdict = f"INVALID: {reason}" if reason else "valid"
    report.add("Certificate", verdict, valid=reason is None, reason=reason)
    report.conclude(reason is None)
    return report
