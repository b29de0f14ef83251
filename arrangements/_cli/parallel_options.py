"""The options that say who does the work: threads, or a Dask cluster."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from arrangements._cli import input_options, terminal
from arrangements.errors import InputError

CONNECT_SECONDS = 10.0


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sharing the work")
    group.add_argument(
        "--workers",
        metavar="N",
        type=input_options.count,
        help="threads (default: one for each core)",
    )
    group.add_argument(
        "--scheduler", metavar="ADDRESS", help="send the work to this Dask scheduler instead"
    )


@contextmanager
def options(arguments: Namespace) -> Iterator[dict[str, Any]]:
    """The keywords of a long call."""
    if arguments.workers == 0:
        raise InputError("--workers must be at least 1")
    chosen = {"workers": arguments.workers, "progress": terminal.wants_progress()}
    if arguments.scheduler is None:
        yield chosen
    else:
        with _dask_kept_quiet(), _client(arguments.scheduler) as client:
            yield {**chosen, "executor": client}


@contextmanager
def _dask_kept_quiet() -> Iterator[None]:
    """Dask logs a lost connection with tracebacks, where one note of ours says it all."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install distributed") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None
