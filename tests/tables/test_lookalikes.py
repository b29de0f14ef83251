"""Columns and codes that look like something else are read for what they are, or questioned."""

import gc
import re
import warnings
from collections import Counter
from contextlib import suppress

import pytest

import arrangements as ar
from tests.tables.test_layouts import outcome

ITEMS = "name,x,y\ntea,0,0\ncola,1,0\nmilk,0,1\nwine,2,3\n"
NAMES = {name[0]: name for name in ("tea", "cola", "milk", "wine")}

# A table, with " / " between its rows, and its wins: "tc3" is tea over cola three times, and "|"
# stands between people.
CLEAR = [
    ("winning team,losing team / tea,cola", "tc"),
    ("Judge,Candidate Not Chosen,Candidate Chosen / a,tea,cola / b,milk,tea", "ct|tm"),
    ("left,right,disliked / tea,cola,tea / milk,tea,tea", "ct mt"),
    ("winner,loser,outcome / tea,cola,win / milk,tea,draw", "tc"),
    ("team,opponent,result / tea,cola,W / milk,tea,L / milk,cola,D", "tc tm"),
    ("player1,player2,outcome / tea,cola,W1 / milk,tea,W2 / milk,cola,D", "tc tm"),
    ("home,away,result / tea,cola,1 / milk,tea,2 / milk,cola,X", "tc tm"),
    ("xs,ys,winner / tea,cola,X / milk,tea,Y / milk,cola,Draw", "tc tm"),
    ("links;rechts;Wahl / tea;cola;links / milk;tea;rechts / milk;cola;egal", "tc tm"),
    ("a,b,verdict / tea,cola,A>B / milk,tea,B>>A / milk,cola,A=B", "tc tm"),
    ("left,right,choice,rt / tea,cola,left,0.4 / milk,tea,right,0.7", "tc tm"),
    ("team,opponent,losses,wins / tea,cola,1,3 / milk,tea,2,0", "tc3 ct tm2"),
    ("team,opponent,won,drawn,lost / tea,cola,3,2,1 / milk,tea,0,0,2", "tc3 ct tm2"),
    ("a,b,wins,total / tea,cola,3,4 / milk,tea,0,2", "tc3 ct tm2"),
    ("a,b,b_wins,n / tea,cola,1,4 / milk,tea,2,2", "tc3 ct tm2"),
    ("a,b,a_wins,n / tea,cola,1,3 / milk,tea,0,2", "tc3 tm2"),
    ("alt1,alt2,alt3,choice / tea,cola,milk,2 / tea,wine,milk,3", "ct cm mt mw"),
    ("alt1,alt2,alt3,choice / tea,cola,milk,B / tea,wine,milk,C / tea,cola,wine,", "ct cm mt mw"),
    ("item1,item2,item3,best,worst / tea,cola,milk,2,1", "ct cm mt"),
    ("user,set,item,best,worst / a,1,tea,1,0 / a,1,cola,0,0 / a,1,milk,0,1", "tc tm cm"),
    ("user,duo,item,selected / a,1,tea,1 / a,1,cola,0 / a,2,wine,0 / a,2,milk,1", "tc mw"),
    ("winner,tea,cola / loser,, / tea,0,1 / cola,3,0", "ct tc3"),
    ("winner,cola,milk / tea,1,2 / wine,0,3 / cola,0,0 / milk,4,0", "tc tm2 wm3 mc4"),
    ("person,winner,tea,cola / a,tea,,2 / a,cola,1, / b,tea,,1 / b,cola,0,", "tc2 ct|tc"),
    ("person,best,tea,cola,milk / a,tea,9,2,2 / b,cola,1,7,7", "tc tm|ct mt"),
    ("Timestamp,Pick,tea,cola,milk / ,tea,9,2,2 / ,cola,1,7,7 / ,tea,8,3,3", "tc tm|ct mt|tc tm"),
    ("person,name,value / a,tea,4 / a,cola,5 / b,tea,7 / b,cola,1", "ct|tc"),
    ("id,tea,cola,milk / 1,4,#NULL!,7 / 2,.,2,6", "mt|mc"),
    ("id,tea,cola,milk / 1,Like a great deal,Dislike a little,Like somewhat", "tc tm mc"),
    ("id,Rank with 1 being best [tea],Rank with 1 being best [cola] / 1,1,2", "tc"),
    ("id,tea,cola / 1,1 - Most disliked,3 - Most liked", "ct"),
]
# The table, the words of its warning or error, the keywords that settle it, and then its wins.
DOUBTFUL = [
    (
        "count,winner,loser / 0,tea,cola / 1,milk,tea / 2,milk,cola / 3,wine,tea",
        "'count' numbers the rows",
        {"count": "none"},
        "tc mt mc wt",
    ),
    (
        "person,weight,winner,loser / a,70,tea,cola / a,70,milk,tea / b,82,milk,cola",
        "'weight' has one value for each person",
        {"count": "weight"},
        "tc70 mt70|mc82",
    ),
    (
        "team,opponent,result / tea,cola,L / milk,tea,L",
        "winner='result=w,l'",
        {"winner": "result=w,l"},
        "ct tm",
    ),
    (
        "player0,player1,choice / tea,cola,0 / milk,tea,1 / milk,cola,2",
        "winner='choice=0,1,2'",
        {"winner": "choice=0,1,2"},
        "tc tm",
    ),
    (
        "item1,item2,choice / tea,cola,1 / milk,tea,2 / milk,cola,0",
        "winner='choice=1,2,0'",
        {"winner": "choice=1,2,0"},
        "tc tm",
    ),
    (
        "left,right,choice / tea,cola,left / milk,tea,right / milk,cola,not a clue",
        "unclear which item 'not a clue'",
        {"missing": "not a clue"},
        "tc tm",
    ),
    (
        "alt1,alt2,alt3,choice / tea,cola,milk,2 / tea,wine,milk,4",
        "line 3: .* count from 1 to 3",
        {"missing": "4"},
        "ct cm",
    ),
    (
        "worst,middle,best / tea,milk,cola / cola,tea,milk",
        "'middle' holds items too",
        {"kind": "ranks"},
        "cm ct mt|mt mc tc",
    ),
    (
        "worst,second worst,second best,best / wine,cola,milk,tea / tea,milk,cola,wine",
        "'second worst' holds items too",
        {"kind": "ranks"},
        "tm tc tw mc mw cw|wc wm wt cm ct mt",
    ),
    (
        "tea,cola,milk / cola,tea,milk / milk,cola,tea",
        "the items in order",
        {"kind": "ranks"},
        "tc tm cm|ct cm tm|mc mt ct",
    ),
    (
        "id,Which do you like less: tea or cola?,Which do you like less: milk or tea? / 1,tea,tea",
        "for the better; winner= or loser=",
        {"loser": "less"},
        "ct mt",
    ),
    (
        "Sweeter: tea or cola?,Better: tea or cola?,Better: milk or tea? / cola,tea,tea",
        "read both 'Sweeter",
        {"winner": "better"},
        "tc tm",
    ),
    (
        "id,like_tea,like_cola,buy_tea,buy_cola / 1,4,7,1,0",
        "several questions, 'like', 'buy'",
        {"winner": "like"},
        "ct",
    ),
    (
        "tea,cola,milk / 4,9,5 / 3,3,3 / 1,1,9",
        "9 may stand for no answer",
        {"missing": "9"},
        "mt||",
    ),
    (
        "tea,cola,milk / 0,2,5 / 3,0,0 / 0,0,4",
        "0 may stand for no answer",
        {"missing": "0"},
        "mc||",
    ),
    ("tea,cola,milk / 0,5,5 / 4,0,4 / 7,7,0", "ratings", {"kind": "ratings"}, "ct mt|tc mc|tm cm"),
]


@pytest.fixture(params=["items", "names only"])
def read(request, saved):
    items = saved(ITEMS, "items.csv") if request.param == "items" else None
    return lambda table, **keywords: outcome(saved(table.replace(" / ", "\n")), items, **keywords)


def wins(text):
    return [
        Counter({(NAMES[x[0]], NAMES[x[1]]): int(x[2:] or 1) for x in own.split()})
        for own in text.split("|")
    ]


@pytest.mark.parametrize(("table", "expected"), CLEAR)
def test_a_clear_table_is_read_without_a_word(read, table, expected):
    assert read(table) == (wins(expected), "")


@pytest.mark.parametrize(("table", "words", "keywords", "expected"), DOUBTFUL)
def test_the_keyword_that_a_doubt_names_settles_it(read, table, words, keywords, expected):
    said = read(table)[1]
    assert re.search(words, said)
    assert read(table, **keywords) == (wins(expected), "")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,tea,cola / 1,1 - best,5 - worst / 2,3,2", "tc|ct"),
        ("id,tea,cola / 1,2 - Like,4 - Dislike", "tc"),
        ("Rate 1 (best) to 5 [tea],Rate 1 (best) to 5 [cola] / 2,4", "tc"),
        ("Rank (2 = best) [tea],Rank (2 = best) [cola] / 1,2", "ct"),
        ("Rank from least to most liked [tea],Rank from least to most liked [cola] / 1,2", "ct"),
    ],
)
def test_the_words_of_a_scale_tell_which_end_is_the_best(read, table, expected):
    found, words = read(table)
    assert (found, "as their words say; kind=" in words) == (wins(expected), True)


@pytest.mark.parametrize(
    "column",
    [("draw", "1", "2"), ("valid", "soon", "late"), ("same", "yes", "no"), ("both", "", "1")],
)
def test_a_column_that_only_has_the_name_of_a_mark_is_passed_over(read, column):
    found, words = read("winner,loser,{} / tea,cola,{} / milk,tea,{}".format(*column))
    assert (found, f"did not use column '{column[0]}'" in words) == (wins("tc mt"), True)


def test_ratings_keep_their_names_whatever_the_labels(saved):
    items = saved("name,x\nbest,0\nworst,1\n", "items.csv")
    assert ar.read_answers(saved("best,worst\n5,3\n"), items)[0].ratings == (5, 3)
    panel = ar.read_answers(saved("date,tea,cola\n2024-05-01,5,3\n2024-05-02,4,4\n"))
    assert panel["2024-05-02"].ratings == (4, 4)


def test_a_session_with_gaps_is_no_person(read):
    table = "winner,loser,session / tea,cola,a / milk,tea, / milk,cola,b"
    assert read(table)[0] == wins("tc mt mc")


def test_ties_in_a_column_of_their_own_beside_the_winners(saved):
    table = "a,b,winner_a,winner_b,winner_tie\ntea,cola,0,1,0\nmilk,tea,0,0,1\n"
    assert ar.read_answers(saved(table), saved(ITEMS, "items.csv"))[0].answers == (1, None)


def test_one_and_two_may_be_ids_or_sides(saved):
    items = saved("id,name,x\n1,tea,0\n2,cola,1\n3,milk,5\n", "items.csv")
    path = saved("item1,item2,choice\n1,2,2\n3,1,1\n")
    assert "winner='choice' or winner='choice=1,2'" in outcome(path, items)[1]
    assert outcome(path, items, winner="choice") == (wins("ct tm"), "")
    assert outcome(path, items, winner="choice=1,2") == (wins("ct mt"), "")


def test_preflib_s_older_format(saved):
    head = '3\n1, Plan 9: "Go" \n2,"b, c"\n3,\n'
    panel = ar.read_answers(saved(head + "3,3,2\n2,{1,3},2\n1,2\n"))
    assert panel.names == ('Plan 9: "Go"', "b, c", "3")
    assert [one.ranks for one in panel] == [(1, 3, 1), (1, 3, 1), (None, 1, None)]
    # In a graph of pairs, the counts add up to more than the voters.
    assert (
        "has '4' voters, but the orders have 7" in outcome(saved(head + "4,7,2\n4,1,2\n3,2,3"))[1]
    )
    assert "a graph" in outcome(saved("2,1\n1,a\n2,b\n1,2,1\n", "kidney.wmd"))[1]


def test_preflib_s_categories_may_run_either_way(saved):
    content = "# DATA TYPE: cat\n# NUMBER ALTERNATIVES: 3\n1: {1,2},3\n"
    assert "took the categories for places" in outcome(saved(content))[1]


@pytest.mark.parametrize("label", ["code", "Sample No", "S.No", "stimulus"])
def test_the_numbers_of_items_are_no_coordinates(saved, label):
    items = ar.read_items(saved(f"{label},x,y\n317,1,2\n592,3,4\n"))
    assert (items.names, items.columns) == (("317", "592"), ("x", "y"))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("X,name,u,v / 1,a,1,2 / 2,b,3,4 / 3,c,0,0 / 4,d,2,2", "'X' only counts the rows"),
        ("name,u,v,Total / a,1,2,3 / b,3,4,7 / c,5,0,5", "'Total' is the sum of the others"),
        ("name,u,v / Total,4,6 / a,1,2 / b,3,4", "read 'Total' as an item"),
    ],
)
def test_row_numbers_and_totals_among_items_are_questioned(saved, table, words):
    with pytest.warns(UserWarning, match=words):
        ar.read_items(saved(table.replace(" / ", "\n")))


@pytest.mark.parametrize("is_enabled", [True, False])
@pytest.mark.parametrize("rows", ["tea,cola", "tea,cola,milk", "tea,tea"])
def test_the_garbage_collector_is_left_as_it_was(saved, is_enabled, rows):
    path = saved(f"winner,loser\n{rows}\n")
    (gc.enable if is_enabled else gc.disable)()
    try:
        with warnings.catch_warnings(action="error"), suppress(ar.InputError, UserWarning):
            ar.read_answers(path)
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "text",
    [
        "person,winner,loser\nA,NA,x\nA,x,y\nB,y,NA\nB,y,x\n",
        "person,left,right,choice\nA,NA,x,NA\nA,x,y,x\nB,y,NA,y\nB,x,y,y\n",
        "person,item,rating\nA,NA,1\nA,x,5\nA,y,7\nB,NA,7\nB,x,5\nB,y,2\n",
        "person,rank1,rank2,rank3\nA,NA,tea,gin\nB,gin,NA,tea\nC,tea,gin,NA\n",
    ],
)
def test_an_item_called_na_is_questioned_and_missing_none_keeps_it(saved, text):
    with pytest.warns(UserWarning, match="NA .* pass missing='none'"):
        assert "NA" not in ar.read_answers(saved(text)).names
    assert "NA" in ar.read_answers(saved(text), missing="none").names
