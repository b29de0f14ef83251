"""Two people's tastes, written as many tools write them, give the same comparisons."""

import itertools
import re
import warnings
from collections import Counter

import pytest

import arrangements as ar
from tests.tables.test_forms import workbook

ITEMS = "id,name,x,y\n11,Green tea,0,0\n12,Café,4,1\n13,Milk,1,5\n14,Cola,6,6\n15,Juice,3,3\n"
NAMES = ["Green tea", "Café", "Milk", "Cola", "Juice"]
ORDERS = {"ann": [2, 0, 4, 1, 3], "bob": [3, 4, 1, 2, 0]}  # the best first
PAIRS = [(j, i) if (i + j) % 3 else (i, j) for i, j in itertools.combinations(range(5), 2)]
TRUTH = [
    Counter((NAMES[i], NAMES[j]) for i, j in itertools.combinations(order, 2))
    for order in ORDERS.values()
]
POOLED = [TRUTH[0] + TRUTH[1]]


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def trials(header, row, codes=("", ""), name=NAMES.__getitem__):
    """A row for each person and pair. `code` is for the first of the pair or for the second."""
    rows = []
    for who, order in ORDERS.items():
        for n, (a, b) in enumerate(PAIRS):
            w, lost = sorted((a, b), key=order.index)
            names = {"a": name(a), "b": name(b), "w": name(w), "l": name(lost)}
            rows.append(row.format(who=who, n=n, code=codes[w == b], **names))
    return lines(header, *rows)


def columns(header, title, cell, start="{who}", between=","):
    """A row for each person and a column for each item; `cell` gets the rank, from 1."""
    top = between.join([header, *(title.format(x, n=n) for n, x in enumerate(NAMES, 1))])
    rows = (
        between.join([start.format(who=who), *(str(cell(order.index(i) + 1)) for i in range(5))])
        for who, order in ORDERS.items()
    )
    return lines(top, *rows)


def questions(title, codes=None, header="Timestamp"):
    top = ",".join([header, *(title.format(NAMES[a], NAMES[b]) for a, b in PAIRS)])
    rows = []
    for day, order in enumerate(ORDERS.values(), 1):
        won = [min(pair, key=order.index) for pair in PAIRS]
        said = [codes[pair.index(w)] if codes else NAMES[w] for pair, w in zip(PAIRS, won)]
        rows.append(",".join([f"2024/03/0{day} 10:00", *said]))
    return lines(top, *rows)


def orderings(header, between, row="{who},{0}"):
    names = {who: between.join(NAMES[i] for i in order) for who, order in ORDERS.items()}
    return lines(header, *(row.format(own, who=who) for who, own in names.items()))


def long(header, row):
    ranks = ((who, i, order.index(i) + 1) for who, order in ORDERS.items() for i in range(5))
    return lines(header, *(row.format(who, NAMES[i], rank=r, score=10 - r) for who, i, r in ranks))


def counts(header, row):
    wins = ((NAMES[a], NAMES[b]) for a, b in PAIRS)
    return lines(header, *(row.format(a, b, POOLED[0][a, b], POOLED[0][b, a]) for a, b in wins))


def matrix(corner, turn=1, head=str, diagonal=""):
    cell = lambda a, b: diagonal if a == b else str(POOLED[0][(a, b)[::turn]])  # noqa: E731
    rows = (",".join([a, *(cell(a, b) for b in NAMES)]) for a in NAMES)
    return lines(",".join([corner, *map(head, NAMES)]), *rows)


def below(text, *rows):
    top, rest = text.split("\n", 1)
    return lines(top, *rows) + rest


def score(rank):
    return 10 - rank


def qualtrics(question, cell):
    table = columns("StartDate,Finished,ResponseId", "Q3_{n}", cell, "2024-03-01 10:00,1,R_{who}")
    texts = ",".join(f"{question} - {name}" for name in NAMES)
    ids = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(8))
    return below(table, f"Start Date,Finished,Response ID,{texts}", ids) + "2024-03-02,0,R_x,,,,,\n"


def survey_monkey(question, cell):
    rows = columns("", "{}", cell, "11{who},03/01/2024").split("\n", 1)[1]
    return lines(f"Respondent ID,Start Date,{question},,,,", ",," + ",".join(NAMES)) + rows


ORDINALS = ["", "1st", "2nd", "3rd", "4th", "5th"]
HEDONIC = [
    "",
    "Like extremely",
    "Like very much",
    "Like slightly",
    "Neither like nor dislike",
    "Dislike",
]
PLAIN = trials("person,winner,loser", "{who},{w},{l}")
CLEAR = {
    "German": trials("Teilnehmer;Gewinner;Verlierer", "{who};{w};{l}"),
    "French": trials("sujet;gauche;droite;réponse", "{who};{a};{b};{code}", ("G", "D")),
    "Spanish": trials("participante,opción A,opción B,elección", "{who},{a},{b},{code}", "AB"),
    "Russian": trials("участник,победитель,проигравший", "{who},{w},{l}"),
    "preference data": trials("annotator_id,prompt,chosen,rejected", "{who},say {n},{w},{l}"),
    "tennis": trials("user,winner_name,winner_rank,loser_name", "{who},{w},{n},{l}"),
    "MTurk": trials(
        "HITId,WorkerId,WorkTimeInSeconds,Input.image_a,Input.image_b,Answer.choice",
        "H{n},{who},1{n},{a},{b},{code}",
        ("optionA", "optionB"),
    ),
    "PsychoPy": trials(
        "stimLeft,stimRight,trials.thisN,key_resp_2.keys,key_resp_2.rt,participant,session,",
        "{a},{b},{n},{code},0.{n},{who},001,",
        ("left", "right"),
    )
    + ",,,space,2.5,bob,001,\n",
    "right before left": trials("subj,right,left,response", "{who},{b},{a},{code}", "LR"),
    "one or two": trials("judge,item1,item2,preference", "{who},{a},{b},{code}", "12"),
    "floats": trials("judge,item1,item2,preference", "{who},{a},{b},{code}", ("1.0", "2.0")),
    "signs": trials("rater,first,second,outcome", "{who},{a},{b},{code}", ("1", "-1")),
    "a claim": trials("rater,left,right,chose_right", "{who},{a},{b},{code}", "01"),
    "football": trials("judge,HomeTeam,AwayTeam,result", "{who},{a},{b},{code}", "HA"),
    "chess": trials("judge,White,Black,Result", "{who},{a},{b},{code}", ("1-0", "0-1")),
    "the loser": trials("person,a,b,rejected", "{who},{a},{b},{l}"),
    "graded words": trials("user,A,B,verdict", "{who},{a},{b},{code} is better", "AB"),
    "both in one cell": trials("subject,pair,response", '{who},"[""{a}"",""{b}""]",{w}'),
    "joined files": PLAIN.replace("bob", "person,winner,loser\nEnd of part one\nbob", 1),
    "an instruction": below(PLAIN, "ann,Press any key,", "ann,NA,NA"),
    "Google Forms": questions("Which do you prefer: {} or {}?"),
    "a grid of pairs": questions("Pick one [{} vs. {}]"),
    "German questions": questions("Mögen Sie lieber {} oder {}?", header="Zeitstempel"),
    "psychotools": questions("{}:{}", ("1", "-1")),
    "coded questions": questions("{} vs {}", "12"),
    "Qualtrics' ratings": qualtrics("How much do you like", score),
    "Qualtrics' ranks": qualtrics("Please rank these", int),
    "SurveyMonkey's ratings": survey_monkey("Rate each", score),
    "SurveyMonkey's ranks": survey_monkey("Rank the drinks", int),
    "a grid of places": columns("Timestamp", "Your order [{}]", ORDINALS.__getitem__, "1/2/24"),
    "anchors": columns("Name", "Liking [{}]", lambda r: f"{score(r)} - some words"),
    "the hedonic scale": columns("Panelist", "{}", HEDONIC.__getitem__),
    "order as a verb": columns("person", "How would you like to order [{}]", score),
    "jsPsych's keys": trials(
        "rt,stimulus,response,trial_type,subject_id,left,right",
        "5{n},<p>Pick</p>,{code},keyboard,{who},{a},{b}",
        ("ArrowLeft", "ArrowRight"),
    ),
    "Stata": trials("respid,opt_a,opt_b,pick", "{who},{a},{b},{code}", "12") + "bob,Milk,Cola,.\n",
    "percentages": columns("who", "{}", lambda rank: f"{100 - 9 * rank}%"),
    "decimal commas": columns("VP", "{}", lambda rank: f"{score(rank)},5", between=";"),
    "an age": columns("id,age", "{}", score, "{who},47"),
    "a stem": columns("subject", "rank_{}", int),
    "Microsoft Forms": orderings("ID,Start time,Email,Drinks", ";", "7,3/1/24,{who}@x.org,{0};"),
    "arrows": orderings("voter,ballot", " > "),
    "LimeSurvey": orderings("id," + ",".join(f"Drinks [Rank {n}]" for n in range(1, 6)), ","),
    "places": orderings("Name,1st choice,2nd choice,3rd choice,4th choice,5th choice", ","),
    "long ranks": long("assessor,product,rank", "{},{},{rank}"),
    "MovieLens": long("userId,movieId,rating,timestamp", "{},{},{score},96498{rank}"),
    "long, in German": long("Proband;Position;Produkt;Bewertung", "{};{score};{};{score}"),
    "sets": trials("respondent,task,alt,chosen", "{who},{n},{w},TRUE\n{who},{n},{l},FALSE"),
    "PrefLib's older format": lines(
        5, *(f"{n},{x} " for n, x in enumerate(NAMES, 1)), "2,2,2", "1,3,1,5,2,4", "1,4,5,2,3,1"
    ),
}
POOLS = {
    "BradleyTerry2": counts('"","player1","player2","win1","win2"', '"7","{}","{}",{},{}'),
    "baseball": counts("home.team,away.team,away.wins,home.wins,n", "{0},{1},{3},{2},2"),
    "a table of R's": counts("winner,loser,Freq", "{0},{1},{2}\n{1},{0},{3}"),
    "a choice and a weight": counts("a,b,choice,weight", "{0},{1},a,{2}\n{0},{1},b,{3}"),
    "a corner": matrix("winner \\ loser", diagonal="-"),
    "the other corner": matrix("loser/winner", -1, diagonal="0.5"),
    "R's column names": matrix("winner", head=lambda name: name.replace(" ", ".")),
}
NEED_ITEMS = {
    "ids": trials("person,left_id,right_id,choice", "{who},{a},{b},{w}", name=lambda i: 11 + i),
    "pictures": trials(
        "pid,left,right,choice", "{who},{a},{b},{w}", name=lambda i: f"img/{NAMES[i]}.png"
    ),
    "SPSS": columns("CASE", "{}", score).replace("Green tea", "Green_tea"),
    "a question each": columns("Email", "How do you like {} in the morning?", score),
    "a favourite too": columns("person,best,worst", "{}", score, "{who},Milk,Cola"),
}
UNKNOWN = trials("kuka,eka,toka,valinta", "{who},{a},{b},{w}")
# The table, the words of its warning or error, and the keywords that settle it.
DOUBTFUL = {
    "zero or one": (
        trials("person,a,b,choice", "{who},{a},{b},{code}", "01"),
        "unclear which item .* winner='choice=FIRST,SECOND,TIE'",
        {"winner": "choice=0,1"},
    ),
    "jsPsych": (
        trials("trial_type,run_id,left,right,response", "button,{who},{a},{b},{code}", "01"),
        "took 0 for 'left' and 1 for 'right'",
        {"winner": "response=0,1", "person": "run_id"},
    ),
    **{
        f"the keys {keys}": (
            trials("person,left,right,key_resp.keys", "{who},{a},{b},{code}", keys),
            f"took {keys[0]} for 'left' and {keys[1]} for 'right'",
            {"winner": f"key_resp.keys={keys[0]},{keys[1]}"},
        )
        for keys in ("fj", "al", "qp", "ad")
    },
    "Finnish": (UNKNOWN, "took column 'valinta' for", {"winner": "valinta", "person": "kuka"}),
    "Finnish people": (UNKNOWN, "'kuka' tells people", {"winner": "valinta", "person": "kuka"}),
    "no outcome": (
        trials("person,this,that", "{who},{l},{w}"),
        "no column says which won",
        {"winner": "that", "loser": "this"},
    ),
    "ranks": (columns("person", "{}", int), "for ranks, 1 the best", {"kind": "ranks"}),
    "ratings like ranks": (
        columns("person", "Liking [{}]", lambda rank: 6 - rank),
        "may be ranks",
        {"kind": "ratings"},
    ),
    "two grids": (
        lines(
            *map(
                ",".join,
                zip(
                    columns("person", "Known [{}]", lambda _: 7).splitlines(),
                    columns("note", "Taste [{}]", score).splitlines(),
                ),
            )
        ),
        "several questions, 'Known', 'Taste'",
        {"winner": "taste"},
    ),
    "people in columns": (
        lines(
            "drink,ann,bob",
            *(
                f"{x},{9 - ORDERS['ann'].index(i)},{9 - ORDERS['bob'].index(i)}"
                for i, x in enumerate(NAMES)
            ),
        ),
        None,
        {"person": "columns"},
    ),
    "a word for no answer": (
        trials("person,a,b,choice", "{who},{a},{b},{w}") + "bob,Milk,Cola,too slow\n",
        "line 22: the choice 'too slow' is not among .* missing=",
        {"missing": "too slow"},
    ),
    "an order of serving": (
        long("judge,order,sample,hedonic", "{},{rank},{},{score}"),
        "any of 'order', 'hedonic' may hold its rating",
        {"winner": "hedonic"},
    ),
    "half a row": (PLAIN + "bob,Milk,\n", "no loser .* missing='blank'", None),
}


def said(panel):
    """For each person, how often each item beat each other."""
    people = []
    for person in panel:
        people.append(wins := Counter())
        for winner, loser, weight in zip(*person._responses.comparisons()):
            wins[panel.names[winner], panel.names[loser]] += weight
    return people


def outcome(*arguments, **keywords):
    """The comparisons, or None if refused, and all that was said."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            found, error = said(ar.read_answers(*arguments, **keywords)), ""
        except ar.InputError as raised:
            found, error = None, str(raised)
    return found, "\n".join([*(str(warning.message) for warning in caught), error]).strip()


@pytest.fixture(params=["items", "names only"])
def items(request, saved):
    return saved(ITEMS, "items.csv") if request.param == "items" else None


@pytest.mark.parametrize("layout", [*CLEAR, *POOLS])
def test_a_clear_layout_is_read_without_a_word(saved, items, layout):
    expected = TRUTH if layout in CLEAR else POOLED
    assert outcome(saved((CLEAR | POOLS)[layout]), items) == (expected, "")


@pytest.mark.parametrize("layout", NEED_ITEMS)
def test_items_are_found_under_other_spellings(saved, layout):
    assert outcome(saved(NEED_ITEMS[layout]), saved(ITEMS, "items.csv")) == (TRUTH, "")


@pytest.mark.parametrize("layout", DOUBTFUL)
def test_a_doubt_is_named_and_a_keyword_settles_it(saved, items, layout):
    content, words, keywords = DOUBTFUL[layout]
    assert not words or re.search(words, outcome(saved(content), items)[1])
    assert not keywords or outcome(saved(content), items, **keywords) == (TRUTH, "")


def test_a_matrix_may_be_meant_either_way(saved, items):
    found, words = outcome(saved(matrix("", diagonal="0")), items)
    assert (found, "winner='columns'" in words) == (POOLED, True)
    assert outcome(saved(matrix("", -1)), items, winner="columns") == (POOLED, "")
    totals = matrix("").replace("\n", ",9\n").replace(",9", ",Total", 1) + "Total,1,1,1,1,1,5\n"
    assert outcome(saved(totals), items, kind="wins") == (POOLED, "")


def test_questions_without_titles_show_their_items_in_the_answers(saved, items):
    rows = questions("{}{}").split("\n", 1)[1]
    found, words = outcome(
        saved("when," + ",".join(f"Q{n}" for n in range(10)) + "\n" + rows), items
    )
    assert found == [TRUTH[0] - TRUTH[1], TRUTH[1] - TRUTH[0]]
    assert "all chose the same item there" in words


def test_the_best_and_the_worst_of_several(saved, items):
    content = "item1,item2,item3,item4,best,worst\nMilk,Cola,Juice,Café,Cola,Milk\n"
    (wins,), _ = outcome(saved(content), items)
    assert sorted(wins) == [
        *(("Café", "Milk"), ("Cola", "Café"), ("Cola", "Juice"), ("Cola", "Milk")),
        ("Juice", "Milk"),
    ]


def test_choix_counts_the_items_from_zero(saved):
    items = saved("x\n0\n1\n5\n", "items.csv")
    found, words = outcome(saved("0,1\n2,1\n"), items, winner="x1", loser="x2")
    assert (found, "rows, from 0" in words) == ([{("1", "2"): 1, ("3", "2"): 1}], True)
    assert outcome(saved("winner,loser\n2,1\n"), items)[0] is None  # from 0, or from 1?


@pytest.mark.parametrize(
    ("row", "pairs"),
    [
        ("2,,1,,3", "20 24 04"),
        ("2,0,1,0,3", "20 24 04"),
        ("1,2,2,4,", "01 02 03 13 23"),
        ("1,2.5,2.5,4,NA", "01 02 03 13 23"),
        ("2,0,1,-99,", "12 10 20"),
    ],
)
def test_partial_and_tied_ranks(saved, items, row, pairs):
    (wins,), _ = outcome(saved(lines(",".join(NAMES), row)), items, kind="ranks")
    assert set(wins) == {(NAMES[int(a)], NAMES[int(b)]) for a, b in pairs.split()}


@pytest.mark.parametrize(
    ("rows", "kind", "is_said"),
    [
        (["1,2,2,4,5", "3,1,1,5,4", "2,1,,3,"], "ranks", True),
        (["1,2,3,4,5"] * 9 + ["1,2,3,5,5"], "ranks", True),
        (["1,2,3,,"], "ratings", True),
        (["1,6,3,2,5", "4,2,6,1,3"], "ratings", True),
        (["1,2,2,1,1", "2,2,1,1,2"], "ratings", False),
        (["5,4,4,2,5", "1,2,3,4,5", "3,3,4,5,5"], "ratings", False),
    ],
)
def test_ranks_are_told_from_ratings(saved, items, rows, kind, is_said):
    path = saved(lines(",".join(NAMES), *rows))
    assert ("kind='ranks'" in outcome(path, items)[1]) == is_said
    with warnings.catch_warnings(action="ignore"):
        assert ar.read_answers(path, items).kind == kind


@pytest.mark.parametrize(
    ("row", "lost"),
    [("7,3,-99,5,4", 1), ("7,3,999,5,-9", 2), ("70,30,99,55,40", 0), ("-3,-1,2,-7,5", 0)],
)
def test_codes_far_off_the_scale_are_no_ratings(saved, items, row, lost):
    path = saved(lines(",".join(NAMES), row, "6,6,6,6,6"))
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert ar.read_answers(path, items)[0].ratings.count(None) == lost
    assert len(caught) == bool(lost)
    assert None not in ar.read_answers(path, items, missing="none")[0].ratings
    assert ar.read_answers(path, items, missing=[6, "none"])[1].ratings == (None,) * 5


def test_a_count_is_a_weight_or_a_quick_refusal(saved):
    items = saved(ITEMS, "items.csv")
    (person,) = ar.read_answers(saved("winner,loser,n\nMilk,Cola,1e9\nCola,Milk,2\n"), items)
    assert person._responses.comparisons().weights.tolist() == [1e9, 2]
    with pytest.raises(ar.LimitError, match="1,000,000,002 answers"):
        _ = person.arrangement
    (person,) = ar.read_answers(saved("winner,loser,n\nMilk,Cola,3\nCola,Milk,0\n"), items)
    assert (person.arrangement.pairs.tolist(), person.answers) == ([[2, 3]] * 3, (1, 1, 1))
    for content in "# ALTERNATIVE NAME 1: a\n1000000000: 1\n", "tea,cola,count\n7,9,1e9\n":
        with pytest.raises(ar.LimitError, match="1,000,000,000 people"):
            ar.read_answers(saved(content))


def test_a_row_with_a_count_is_so_many_people(saved):
    panel = ar.read_answers(saved("a,b,c,Freq\n1,2,3,2\n3,2,1,0\n2,1,,3\n"), kind="ranks")
    assert [(one.name, one.ranks[0]) for one in panel] == list(zip("12345", [1, 1, 2, 2, 2]))
    assert (panel[-1].name, panel["4"].ranks, len(panel[1:3])) == ("5", (2, 1, None), 2)


def test_preflib_s_ties_and_partial_orders(saved):
    head = lines(
        "# NUMBER VOTERS: 3", *(f"# ALTERNATIVE NAME {n}: {x}, {n}" for n, x in zip("123", "abc"))
    )
    panel = ar.read_answers(saved(head + "2: {3, 1}, 2\n1: 2\n"))
    assert panel.names == ("a, 1", "b, 2", "c, 3")
    assert [one.ranks for one in panel] == [(1, 3, 1), (1, 3, 1), (None, 1, None)]
    for orders, words in [
        ("2: 1,2\n", "has '3' voters, but the orders have 2"),
        ("3: 1,4\n", "line 5: there is no alternative 4"),
        ("3: 1,1\n", "two places"),
        ("3: 1,{2\n", "no count and order"),
        ("# DATA TYPE: wmd\n1,2,1\n", "a graph"),
    ]:
        assert words in outcome(saved(head + orders))[1]


def test_answers_on_a_later_sheet(saved):
    cover = [["Drinks study"], ["People", "2"], ["Year", "2024"]]
    sheets = cover, *([row.split(",") for row in x.splitlines()] for x in (ITEMS, PLAIN))
    path = saved(workbook(*sheets), "study.xlsx")
    for items in None, path:
        found, words = outcome(path, items)
        assert (found, "the sheet 'Sheet2'; sheet=" in words) == (TRUTH, True)
    items = ar.read_items(path, sheet="sheet1")
    assert outcome(path, items, sheet=3) == (TRUTH, "")
    assert "no sheet 'Data', only 'Sheet', " in outcome(path, items, sheet="Data")[1]
    assert "no workbook" in outcome(saved(PLAIN), sheet=1)[1]


@pytest.mark.parametrize("keyword", ["winner", "loser", "person", "count"])
@pytest.mark.parametrize(
    "layout", ["German", "MTurk", "Google Forms", "an age", "arrows", "MovieLens"]
)
def test_a_keyword_that_names_no_column_is_refused(saved, items, layout, keyword):
    found, words = outcome(saved(CLEAR[layout]), items, **{keyword: "nowhere"})
    assert (found, "no column 'nowhere'" in words) == (None, True)


@pytest.mark.parametrize(
    "names", ["A,B,C,D", "item1,item2,item3,item4", "Q1,Q2,Q3,Q4", "x,Time,n,z"]
)
def test_items_may_be_called_as_other_columns_are(saved, names):
    panel = ar.read_answers(saved(f"person,{names}\nann,5,3,3,7\nbob,3,5,6,6\n"))
    assert (panel.kind, ",".join(panel.names), panel[1].ratings) == ("ratings", names, (3, 5, 6, 6))


@pytest.mark.parametrize("name", ["Total", ""])
def test_rows_of_units_and_of_totals_are_no_people(saved, items, name):
    totals = (sum(score(order.index(item) + 1) for order in ORDERS.values()) for item in range(5))
    content = below(columns("person", "{}", score), ",-,-,-,-,-") + ",".join(
        [name, *map(str, totals)]
    )
    found, words = outcome(saved(content), items)
    assert (found, "line 5, which is the sum" in words) == (TRUTH, True)
    assert outcome(saved(below(POOLS["baseball"], ",,-,-,-")), items) == (POOLED, "")


def test_a_matrix_may_have_its_names_last(saved, items):
    turned = lines(*(",".join(row.split(",")[::-1]) for row in matrix("winner").splitlines()))
    assert outcome(saved(turned), items) == (POOLED, "")


def test_ids_as_spreadsheets_spell_them(saved):
    content = "winner,loser\n1.3E+01,14.0\n１１,Ｍｉｌｋ\n"
    expected = [{("Milk", "Cola"): 1, ("Green tea", "Milk"): 1}]
    assert outcome(saved(content), saved(ITEMS, "items.csv")) == (expected, "")


def test_a_panel_without_items_has_no_geometry(saved):
    panel = ar.read_answers(saved(PLAIN))
    assert (panel.items, panel.columns, sorted(panel.names)) == (None, (), sorted(NAMES))
    assert (panel[0].arrangement, panel[0].answers) == (None, None)
    with pytest.raises(ar.InputError, match="give those with items="):
        _ = panel.window


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("layout", [*CLEAR, *POOLS])
def test_a_layout_cut_short_or_holed_gives_a_result_or_our_own_error(saved, items, layout):
    content = (CLEAR | POOLS)[layout]
    top = content.partition("\n")[0]
    holed = re.sub(r",[^,\n]*\n", ",\n", content[len(top) :])
    for damaged in top, content[: len(top) + 25], top + holed, content[len(top) :]:
        found, words = outcome(saved(damaged), items)
        assert found is not None or "table.csv" in words
