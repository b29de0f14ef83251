"""Numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from arrangements._exact import numbers
from arrangements._exact.numbers import Real
from arrangements._tables.formats.grid import Stored, Uncalculated, quoted
from arrangements.errors import InputError, LimitError

FAILED_FORMULA = "; a formula failed there, so mend it in the spreadsheet"
_PLAIN_SIGNS = str.maketrans("−–‐‑－＋．", "-----+.")
_DIGITS = r"[-+]?(?:\d[\d.,]*+|[.,]\d++)(?:[eE][-+]?\d++|/\d++)?"
_NUMBER = re.compile(_DIGITS)
_NUMBER_OR_PERCENTAGE = re.compile(rf"{_DIGITS}(?:\s?[%％])?")
# Plain arithmetic is left out, since 2020-01-05 is a date and 5* a hotel. Logarithms are in, so
# that they are refused by name.
_EXPRESSION = re.compile(
    r"(?=.*(?:[a-z]\s*\(|[*^√]|\)\s*/))(?=.*[\dπ]|.*pi)"
    r"(?:[-+*/^().\d\s√π×·]|(?<=[\d.])e|pi|sqrt|cbrt|cos|sin|tan|log|ln|exp)++(?<=[\d)πi])",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"\d+(\.0+)?")
_CODE = re.compile(r"'?\+?(-?\d+)(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]{1,20})?[eE]\+[01][0-9]")
_DRESSED_NUMBER = re.compile(rf"[-(<>~≈$€£¥ ]*{_DIGITS}(?:[ '’\xa0\u202f]\d[\d.,]*+)*+\s?\D{{0,4}}")
_MISSING = re.compile(
    r"|[-?.]|n/?a|<na>|[-+]?(nan|inf|infinity)|null|none|#[a-z/0]+[!?]|#n/a", re.I
)
_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)")
_IN_THOUSANDS = {
    "point": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    "comma": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}


def is_number(cell: str) -> bool:
    """Whether it is written as a number, with either decimal mark, a percentage or as sqrt(2)."""
    text = cell.translate(_PLAIN_SIGNS)
    return bool(_NUMBER_OR_PERCENTAGE.fullmatch(text) or _EXPRESSION.fullmatch(text))


def is_whole(cell: str) -> bool:
    """Whether it is a whole number, 0 or more, as ids are written."""
    return bool(_WHOLE.fullmatch(cell))


def is_percentage(cell: str) -> bool:
    return cell.endswith(("%", "％")) and is_number(cell)


def without_percent_sign(cell: str) -> str:
    return cell[:-1].rstrip() if is_percentage(cell) else cell


def as_code(cell: str) -> str:
    """One spelling of a whole number that stands for something else: +1, 1.0 and 1,00 are 1."""
    text = unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS)
    if match := _CODE.fullmatch(text):
        return match[1]
    is_scientific = _SCIENTIFIC.fullmatch(text) and Fraction(text).denominator == 1
    return str(Fraction(text)) if is_scientific else cell


def resembles_number(cell: str) -> bool:
    """Whether a number was probably meant, as in "$3", "(1.5)" or "12 kg"."""
    text = cell.translate(_PLAIN_SIGNS)
    return bool(_DRESSED_NUMBER.fullmatch(text) or _EXPRESSION.fullmatch(text))


def is_missing(cell: str) -> bool:
    """Whether it is blank, or what programs write where they have no finite number."""
    return isinstance(cell, Uncalculated) or bool(_MISSING.fullmatch(cell))


def is_blank(cell: str) -> bool:
    """Whether it stands for no value, which an infinity or a spreadsheet's #REF! does not."""
    if cell == "#NULL!":  # as SPSS writes a missing value to a workbook
        return True
    return is_missing(cell) and not ("inf" in cell.casefold() or cell.endswith(("!", "E?")))


def is_error(cell: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as #DIV/0!."""
    return bool(_ERROR.fullmatch(cell))


def could_be_thousands(cell: str, decimal_mark: str = "point") -> bool:
    """Whether its commas may be those of 1,234, or with a decimal comma its points likewise."""
    return bool(_IN_THOUSANDS[decimal_mark].fullmatch(cell.translate(_PLAIN_SIGNS)))


def typed_with(mark: str, cells: Iterable[str]) -> list[str]:
    """The numbers that were typed with this character."""
    return [cell for cell in cells if mark in cell and type(cell) is str and is_number(cell)]


def exact(cell: str, decimal_mark: str = "point") -> Fraction:
    """The rational that was typed. The other mark may stand only between groups of thousands."""
    text = cell.translate(_PLAIN_SIGNS)
    if not _NUMBER.fullmatch(text):
        if is_error(cell):
            raise InputError(f"is {quoted(cell)}, which is not a number{FAILED_FORMULA}")
        raise InputError(f"is {quoted(cell)}, which is not a number" if cell else "has no value")
    mark, other = (".", ",") if decimal_mark == "point" or isinstance(cell, Stored) else (",", ".")
    if other in text and not _IN_THOUSANDS[decimal_mark].fullmatch(text):
        raise InputError(f"is {quoted(cell)}, which is not a number with a decimal {decimal_mark}")
    try:
        return numbers.rational(text.replace(other, "").replace(mark, "."), "")
    except InputError as error:
        raise InputError(str(error).lstrip()) from None


def real(cell: str, decimal_mark: str = "point") -> Real:
    """As `exact`, for a coordinate, which may also be an expression such as cos(2*pi/5)."""
    text = cell.translate(_PLAIN_SIGNS)
    if _NUMBER.fullmatch(text) or not _EXPRESSION.fullmatch(text):
        return exact(cell, decimal_mark)
    if decimal_mark == "comma" and "." in text:
        raise InputError(f"is {quoted(cell)}, which has a point, but the decimal mark is a comma")
    try:
        return numbers.real(text, "")
    except (InputError, LimitError) as error:
        raise InputError(str(error).lstrip()) from None
