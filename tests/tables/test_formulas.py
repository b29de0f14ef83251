"""A workbook's formula gives its stored value, or a message that says why it has none."""

import io
import re
import zipfile

import openpyxl
import pytest

import arrangements as ar
from arrangements._tables.read_texts import read_texts

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ITEMS = [["name", "x"], ["tea", 1], ["cola", 2]]


def workbook(rows, *more_sheets, formula_as=None, calculated=False):
    """As openpyxl writes it, or with this XML after the address of each cell with a formula."""
    book = openpyxl.Workbook()
    book.calculation.fullCalcOnLoad = not calculated
    for number, sheet_rows in enumerate([rows, *more_sheets]):
        sheet = book.create_sheet() if number else book.active
        for row in sheet_rows:
            sheet.append(row)
    book.save(written := io.BytesIO())
    with zipfile.ZipFile(written) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, re.sub(r"><f>.*?(?=</c>)", formula_as, xml) if formula_as else xml)
    return result.getvalue()


def read_winners(path):
    path.with_name("items.csv").write_text("name,x\ntea,1\ncola,2\n")
    return ar.read_answers(path, path.with_name("items.csv"))


def read_x(path):
    return ar.read_items(path, columns="x")


@pytest.mark.parametrize(
    ("read", "rows", "cell"),
    [
        (ar.read_items, [["name", "x", "y"], ["tea", 1, "=B2*2"], ["cola", 2, "=B3*2"]], "C2"),
        (ar.read_items, [["x", "y"], [1, 2], ["=A2+1", "=B2+1"], [5, 6]], "A3"),
        (ar.read_items, [["x", "y"], ["=1", "=2"], ["=3", "=4"]], "A2"),
        (ar.read_items, [*ITEMS, ["=A2", 3]], "A4"),
        (ar.read_items, [["name", "=Z1"], *ITEMS[1:]], "B1"),
        (read_x, [["drink", "x"], ["=Z1", 1], ["=Z2", 2]], "A2"),
        (ar.read, [["a1", "b"], [1, 2], ["=1", "=3"]], "A3"),
        (ar.read_answers, [["p1", "q1", "answer"], [0, 1, "p"], [0, 2, "=C2"]], "C3"),
        (read_winners, [["winner", "loser"], ["tea", "cola"], ["=B2", "=A2"]], "A3"),
        (read_winners, [["winner", "loser", "person"], ["tea", "cola", "=Z1"]], "C2"),
        (read_winners, [["tea", "cola"], [1, 2], [3, "=A3+1"]], "B3"),
        (read_winners, [["tea", "cola", "=Z1"], [1, 2, 3]], "C1"),
        (read_texts, [["name", "text"], ["Owl", "dark"], ["Day", "=B2"]], "B3"),
        (read_texts, [["beer", "notes"], ["Owl", "=Z1"], ["Day", "=Z2"]], "B2"),
    ],
)
def test_a_formula_without_a_value_is_named(saved, read, rows, cell):
    with pytest.raises(ar.InputError, match=f"cell {cell} has the formula '=.*recalculate it"):
        read(saved(workbook(rows)))


@pytest.mark.parametrize("xml", ["><f>B2</f><v>0</v>", ' t="str"><f>B2</f>', '><f t="shared"/>'])
def test_other_ways_to_store_no_value(saved, xml):
    with pytest.raises(ar.InputError, match="cell B4 has the formula"):
        ar.read_items(saved(workbook([*ITEMS, ["milk", "=B2"]], formula_as=xml)))


@pytest.mark.parametrize(("value", "calculated"), [(0, True), (3, True), (3, False)])
def test_a_stored_value_is_read(saved, value, calculated):
    xml = f"><f>B2</f><v>{value}</v>"
    content = workbook([*ITEMS, ["milk", "=B2"]], formula_as=xml, calculated=calculated)
    assert ar.read_items(saved(content)).exact_points == ((1,), (2,), (value,))


def test_a_formula_whose_value_is_empty_text_is_a_blank(saved):
    rows = [["tea", "cola"], [1, '=""'], ['=""', '=""']]
    content = workbook(rows, formula_as=' t="str"><f>""</f><v></v>')
    assert [person.ratings for person in read_winners(saved(content))] == [(1, None)]


def test_formulas_in_a_column_that_is_not_used_do_no_harm(saved):
    rows = [["name", "x", "twice"], ["tea", 1, "=B2*2"], ["cola", 2, "=B3*2"]]
    assert read_x(saved(workbook(rows))).exact_points == ((1,), (2,))


def test_a_sheet_of_formulas_is_not_passed_over_but_a_dated_cover_is(saved):
    with pytest.raises(ar.InputError, match="cell A2"), pytest.warns(match="sheet 'Sheet'"):
        ar.read_items(saved(workbook([["x"], ["=1"], ["=2"]], ITEMS)))
    with pytest.warns(match="sheet 'Sheet1'"):
        assert len(ar.read_items(saved(workbook([["Drinks", "=TODAY()"]], ITEMS)))) == 2


@pytest.mark.parametrize("error", ["#DIV/0!", "#REF!", "#NAME?"])
def test_an_error_value_is_called_a_failed_formula(saved, error):
    def failed(rows):
        return saved(workbook(rows, formula_as=f' t="e"><f>1/0</f><v>{error}</v>'))

    message = f"{re.escape(error)}.*a formula failed"
    for read, rows in (
        (ar.read_items, [*ITEMS, ["milk", "=1/0"]]),
        (ar.read_answers, [["p1", "q1", "answer"], [0, 1, "=1/0"]]),
        (read_winners, [["tea", "cola"], [1, "=1/0"]]),
    ):
        with pytest.raises(ar.InputError, match=message):
            read(failed(rows))
    with pytest.warns(UserWarning, match=message):
        ar.read_items(failed([*ITEMS, ["=1/0", 3]]))
    with pytest.warns(UserWarning, match=f"{message}|skipped") as notes:
        read_texts(failed([["name", "text"], ["Owl", "dark"], ["Day", "=1/0"]]))
    assert "a formula failed" in str(notes[0].message)
