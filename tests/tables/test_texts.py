import openpyxl
import pytest

import arrangements as ar
from arrangements._tables.read_texts import read_texts


@pytest.mark.parametrize(
    "content",
    [
        'name,style,text\nCafé,stout,"dark, 6.5%"\n7,ale,pale\n',
        "Beers\n\nDescription;Name\r\ndark, 6.5%;Café\r\npale;7\r\n",
        "NAME\tReview\nCafé\tdark, 6.5%\n7\tpale\n".encode("utf-16"),
        ',name,text\n0,Café,"dark, 6.5%"\n1,7,pale\n'.encode("cp1252"),
    ],
)
def test_forms(saved, content):
    read = read_texts(saved(content))
    assert (read.names, read.texts) == (("Café", "7"), ("dark, 6.5%", "pale"))


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["beer", "text"], ["Owl", "dark\nand deep"], ["Day", "pale"]:
        book.active.append(row)
    book.save(tmp_path / "beers.xlsx")
    read = read_texts(tmp_path / "beers.xlsx")
    assert (read.names, read.texts) == (("Owl", "Day"), ("dark\nand deep", "pale"))


def test_columns_are_chosen_or_guessed_aloud(saved):
    path = saved("maker,beer,notes\nAl,Owl,dark and deep\nBo,Day,pale and bright\n")
    assert read_texts(path, "BEER", "notes").names == ("Owl", "Day")
    with pytest.warns(UserWarning, match="took the texts from the column 'notes'"):
        assert read_texts(path).texts == ("dark and deep", "pale and bright")


def test_texts_without_names_are_numbered(saved):
    assert read_texts(saved("text\ndark stout\npale ale\n")).names == ("item 1", "item 2")
    with pytest.warns(UserWarning, match="without a name in line 3"):
        assert read_texts(saved("name,text\nOwl,dark\n,pale\n")).names == ("Owl", "item 2")


def test_empty_texts_are_skipped(saved):
    with pytest.warns(UserWarning, match="skipped the empty text in lines 3, 4"):
        read = read_texts(saved("name,text\nOwl,dark\nFog,\nMist,N/A\nDay,pale\n"))
    assert (read.names, read.rows, read.skipped) == (("Owl", "Day"), 4, 2)


def test_repeated_names_are_told_apart_or_pooled(saved):
    path = saved("name,text\nOwl,dark\nOwl,deep\nOwl (2),pale\nOwl,rich\nowl,old\n")
    with pytest.warns(UserWarning, match="--pool"):
        assert read_texts(path).names == ("Owl", "Owl (3)", "Owl (2)", "Owl (4)", "owl")
    pooled = read_texts(path, pool=True)
    assert (pooled.names, pooled.texts) == (("Owl", "Owl (2)"), ("dark\ndeep\nrich\nold", "pale"))


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("name,text\n", {}, "no texts below"),
        ("name,text\nOwl,\nDay,\n", {}, "every text .* is empty"),
        ("x,y\n1,2\n3,4\n", {}, "holds texts"),
        ("Owl,a dark and very deep stout\nDay,a pale ale\n", {}, "line 1: .* no header"),
        ("name,text\nOwl,dark\n", {"text_label": "notes"}, "no column 'notes'"),
        ("text\ndark\npale\n", {"pool": True}, "needs a column of names"),
        ("name,text\nOwl,dark\n,pale\n", {"pool": True}, "line 3: the name is empty"),
    ],
)
def test_refusals(saved, content, options, words):
    with pytest.raises(ar.InputError, match=words):
        read_texts(saved(content), **options)


def test_one_column_of_prose_is_not_split_at_its_spaces(saved):
    texts = ("a dark stout", "aged 12 months in oak", "pale and dry", "sour with cherries")
    assert read_texts(saved("\n".join(["text", *texts]))).texts == texts
