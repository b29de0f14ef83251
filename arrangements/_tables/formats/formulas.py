"""The formulas of a workbook that have no stored value, which openpyxl reads as empty cells."""

import re
import zipfile
from collections import defaultdict
from typing import Any
from xml.etree import ElementTree

from arrangements._tables.formats.grid import Uncalculated

_FORMULA_TAG = re.compile(rb"<(\w+:)?f[\s/>]")
_CALCULATE_ON_LOAD = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def awaits_calculation(archive: zipfile.ZipFile) -> bool:
    """Whether the writer left the formulas to the spreadsheet. openpyxl says so of any file."""
    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    return any(_CALCULATE_ON_LOAD.search(archive.read(name)) for name in books)


def uncalculated(sheet: Any, awaits: bool) -> dict[int, dict[int, Uncalculated]]:
    """By row and column, from 1.

    XlsxWriter stores 0 for every formula. So in a workbook that `awaits` calculation, zeros are
    values only if some formula has another.
    """
    from openpyxl.utils import coordinate_to_tuple, get_column_letter

    found: dict[int, dict[int, Uncalculated]] = defaultdict(dict)
    zeros, has_values, line = [], False, 0
    with sheet._get_source() as xml:  # openpyxl's cells do not tell an empty value from none
        if not _FORMULA_TAG.search(xml.read()):
            return {}
        xml.seek(0)
        for _, row in ElementTree.iterparse(xml):
            space, _, tag = row.tag.rpartition("}")
            if tag != "row":
                continue
            line, column = int(float(row.get("r", line + 1))), 0
            for cell in row:
                place = cell.get("r")
                column = coordinate_to_tuple(place)[1] if place else column + 1
                if (formula := cell.find(space + "}f")) is None:
                    continue
                value, kind = cell.findtext(space + "}v"), cell.get("t")
                is_text = kind == "inlineStr" or (kind == "str" and value is not None)
                if is_text or value not in (None, "", "0"):
                    has_values = True
                    continue
                text = Uncalculated(f"={formula.text or '...'}")  # a shared formula has no text
                text.address = f"{get_column_letter(column)}{line}"
                if value:
                    zeros.append((line, column, text))
                else:
                    found[line][column] = text
            row.clear()
    if awaits and not has_values:
        for line, column, text in zeros:
            found[line][column] = text
    return found
