"""Text for people: counts in words, and users' text made safe to show."""

import re
from decimal import Decimal

# Control codes, line and paragraph breaks, marks that reverse the text, and what is no character.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MOST_DIGITS = 30  # of a count that is shown in full


def printable(text: str) -> str:
    """One line, with each control code spelled out as in \\x1b."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def number(count: int) -> str:
    return f"{count:,}" if count < 10**_MOST_DIGITS else f"about {Decimal(count):.2e}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or f'{noun}s'}"
