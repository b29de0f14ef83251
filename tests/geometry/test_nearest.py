"""The nearest cell and the cells near it, against the full listing."""

import itertools
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import arrangements as ar
from arrangements._geometry.nearest import branch_and_bound, minimization, search


@pytest.fixture(params=["by vertices", "by conflicts"])
def each_search(request, monkeypatch):
    """Either search at every rank, from a poor first guess, so that it has to find the cell."""
    monkeypatch.setattr(branch_and_bound, "MAX_VERTEX_RANK", 9 * (request.param == "by vertices"))
    guesses = search.guesses
    for module in search, minimization:
        monkeypatch.setattr(module, "guesses", lambda given: itertools.islice(guesses(given), 1))


def gaussian(dim, m, seed=0):
    return ar.Arrangement.from_pairs(*ar.gaussian_pairs(m, dim, rng=seed))


def flipped(arr, count, seed=0):
    """The answers of a point, with some of them turned round."""
    rng = np.random.default_rng(seed)
    answers = arr.signs(rng.normal(size=arr.dim) / (2 * arr.dim**0.5)).copy()
    answers[rng.choice(len(arr), count, replace=False)] *= -1
    return answers


def small_integers(dim, m, seed):
    """Rows that repeat, oppose, meet in flats, lie on the box's walls and touch the ball."""
    rng = np.random.default_rng(seed)
    normals = rng.integers(-1, 2, (m, dim))
    normals[~normals.any(axis=1), 0] = 1
    return ar.Arrangement(normals, rng.integers(-1, 2, m))


def windows(dim):
    slab = np.eye(dim, dtype=int)[:1]
    return [None, ar.Ball(), ar.Box(-1, 1), ar.Polytope(slab, [1]), ar.Ball("1/2", center=1)]


def agrees_with_the_listing(arr, window, seed):
    rng = np.random.default_rng(seed)
    given = rng.choice([1, -1, 0], len(arr), p=[0.45, 0.45, 0.1])
    answers = [sign or None for sign in given.tolist()]
    listed = np.unique(arr.cells(window).signs * np.abs(given), axis=0)
    wrong = listed * given < 0
    whole = rng.integers(0, 4, len(arr)).tolist()
    spread = [Fraction(3) ** int(power) * w for w, power in zip(whole, rng.integers(-90, 90, 999))]
    for weights in None, whole, spread:
        exact = np.array(weights or [1] * len(arr), dtype=object)
        cell = arr.nearest_cell(answers, window, weights=weights)
        assert cell.optimal
        assert cell.least == exact[cell.violated].sum() == min(wrong @ exact)
        assert (listed == cell.signs).all(axis=1).any()
    counts = wrong.sum(axis=1)
    for errors in max(counts.min() - 1, 0), counts.min() + 2:
        near = list(arr.cells_near(answers, errors, window))
        assert sorted(c.signs.tolist() for c in near) == listed[counts <= errors].tolist()
    for cell in near[:2]:
        alone = arr.cell([sign or None for sign in cell.signs.tolist()], window)
        assert cell.contains(cell.exact_point)
        assert cell.facets.tolist() == alone.facets.tolist()
        assert cell.touches_window == alone.touches_window
        assert cell.inradius == pytest.approx(alone.inradius)


@pytest.mark.usefixtures("each_search")
@pytest.mark.parametrize(("dim", "m"), [(1, 9), (2, 16), (3, 13), (5, 10)])
@pytest.mark.parametrize("rows", [gaussian, small_integers])
def test_agrees_with_the_listing_in_every_window(rows, dim, m):
    for seed, window in enumerate(windows(dim)):
        agrees_with_the_listing(rows(dim, m, seed), window, seed)


@pytest.mark.usefixtures("each_search")
@pytest.mark.parametrize(
    "arr",
    [
        ar.families.regular_polygon(5),
        ar.families.coxeter("H3"),
        ar.families.braid(4),
        ar.Arrangement.from_items(list(itertools.product([-1, 0, 1], repeat=2))),
        ar.Arrangement([[3, 4], [1, 0], [0, 1], [5, 12], [1, 0]], [5, "3/5", "4/5", 13, -1]),
        ar.Arrangement([[1, 0]] * 6, [f"1.{'0' * 40}{k}" for k in range(6)]),
    ],
    ids=["pentagon", "H3", "braid", "lattice", "on the circle", "slivers"],
)
@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
def test_agrees_with_the_listing_on_degenerate_and_irrational_rows(arr):
    for seed, window in enumerate([None, ar.Ball()]):
        agrees_with_the_listing(arr, window, seed)


@pytest.mark.usefixtures("each_search")
@pytest.mark.parametrize("dim", [1, 2, 3, 5])
def test_agrees_with_the_listing_on_the_sphere(dim):
    agrees_with_the_listing(ar.Arrangement(gaussian(dim, 11).normals), ar.Sphere(2), dim)
    with pytest.raises(ar.InputError, match="misses the origin"):
        gaussian(dim, 2).nearest_cell([1, 1], ar.Sphere())


def test_agrees_with_the_listing_in_eight_dimensions():
    agrees_with_the_listing(gaussian(8, 13), None, 0)


def test_the_two_searches_agree_past_what_can_be_listed(monkeypatch):
    arr = gaussian(4, 120)
    answers = flipped(arr, 12)
    by_vertices = arr.nearest_cell(answers, ar.Ball())
    monkeypatch.setattr(branch_and_bound, "MAX_VERTEX_RANK", 0)
    assert 6 < by_vertices.least == arr.nearest_cell(answers, ar.Ball()).least <= 12


def test_the_paley_tournament_needs_its_known_seven_upsets():
    arr = ar.Arrangement.from_items(np.eye(7, dtype=int))  # every ranking is a cell
    cell = arr.nearest_cell([(j - i) % 7 in (1, 2, 4) for i, j in arr.pairs.tolist()])
    assert (len(cell.violated), cell.optimal) == (7, True)


@pytest.mark.usefixtures("each_search")
def test_of_cells_that_tie_the_one_with_the_largest_inradius_is_taken():
    tied = 0
    for seed in range(8):
        arr = gaussian(2, 20, seed)
        answers, cells = flipped(arr, 8, seed), arr.cells(ar.Ball())
        errors = (cells.signs != answers).sum(axis=1)
        radii = cells.inradii[errors == errors.min()]
        assert arr.nearest_cell(answers, ar.Ball()).inradius == pytest.approx(radii.max())
        tied += len(radii) > 1
    assert tied > 2


@pytest.mark.usefixtures("each_search")
@pytest.mark.parametrize("answers", [[1, -1, 1], [-1, 1, 1]])
def test_a_question_answered_both_ways_leaves_the_wider_side_in_either_order(answers):
    cell = ar.Arrangement([[1]] * 3, [9, 9, 1]).nearest_cell(answers, ar.Box(0, 10))
    assert (cell.signs.tolist(), cell.least, cell.optimal) == ([-1, -1, 1], 1, True)


def test_answers_that_have_a_cell_get_it():
    arr = gaussian(12, 60)
    answers = flipped(arr, 0)
    cell = arr.nearest_cell(answers, ar.Ball())
    assert (cell.least, cell.optimal, cell.violated.tolist()) == (0, True, [])
    assert [cell] == list(arr.cells_near(answers, 0, ar.Ball())) == [arr.cell(answers, ar.Ball())]


@pytest.mark.parametrize("rows", [0, 2])
def test_no_answers_leave_the_window(rows):
    arr, answers = gaussian(2, 2)[:rows], [None] * rows
    assert arr.nearest_cell(answers, ar.Box(0, 2)).volume == pytest.approx(4)
    assert [c.volume for c in arr.cells_near(answers, 3, ar.Box(0, 2))] == [pytest.approx(4)]


def test_the_floor_is_of_the_kind_of_the_weights():
    arr, answers = ar.Arrangement([[1]] * 4), [1, 1, -1, None]
    assert arr.nearest_cell(answers, weights=["1/3", "1/3", 1, None]).least == Fraction(2, 3)
    least = arr.nearest_cell(answers, weights=[0.1, 0.2, 1, np.nan]).least
    assert least == 0.3 < Fraction(0.1) + Fraction(0.2) < 0.1 + 0.2


def test_rounded_weights_do_not_list_the_ties_among_rows_of_no_weight():
    arr = gaussian(10, 300)
    weights = np.exp(np.random.default_rng(0).normal(size=300) * 3) * (np.arange(300) < 40)
    answers = flipped(arr, 100)
    cell = arr.nearest_cell(answers, weights=weights, time_limit=60)
    assert cell.least == arr[:40].nearest_cell(answers[:40], weights=weights[:40]).least > 0


@pytest.mark.parametrize(("dim", "m"), [(4, 200), (8, 70)])
def test_every_floor_on_the_way_holds_and_it_rises(dim, m, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_WORK", 100_000)
    arr = gaussian(dim, m)
    found = minimization.Minimization(search.WeightedAnswers(arr, flipped(arr, m // 6), None))
    floors = [found.floor for _ in found.steps()]
    assert floors == sorted(floors)
    assert found.best.cost / 2 <= floors[-1] <= found.best.cost


def test_ctrl_c_and_a_time_limit_give_the_best_so_far():
    arr = gaussian(3, 200)
    answers = flipped(arr, 20)
    least = arr.nearest_cell(answers).least

    def interrupt(share):
        if share < 1:
            raise KeyboardInterrupt

    for why, how in ("interrupted", {"progress": interrupt}), ("time", {"time_limit": 1e-9}):
        with pytest.warns(UserWarning, match=why):
            cell = arr.nearest_cell(answers, **how)
        assert not cell.optimal
        assert cell.least < least <= len(cell.violated)
        assert cell.contains(cell.exact_point)
        assert "the floor is" in repr(cell)


@pytest.mark.parametrize("window", [ar.Ball(), ar.Box(-1, 1), ar.Sphere(2)])
def test_the_estimate_by_fewest_errors_is_the_centre_of_the_nearest_cell(window):
    arr = ar.Arrangement(gaussian(3, 40).normals) if window == ar.Sphere(2) else gaussian(3, 40)
    answers = flipped(arr, 8)
    found = ar.estimate(arr, answers, window, method="fewest_errors")
    assert len(found.violated) == (arr.cells(window).signs != answers).sum(axis=1).min() > 0
    assert found.point == pytest.approx(arr.nearest_cell(answers, window).chebyshev_center)
    assert (found.method, found.cell, found.error_bound) == ("fewest_errors", None, None)


@pytest.mark.filterwarnings("ignore:(?!the nearest cell is too thin)")
def test_an_estimate_says_when_the_nearest_cell_holds_no_float():
    arr = ar.Arrangement([[1]] * 2, [1, 1 + Fraction(1, 10**30)])
    with pytest.warns(UserWarning, match="too thin for floats"):
        ar.estimate(arr, [1, -1], ar.Ball(2), method="fewest_errors")


def test_ctrl_c_stops_an_estimate_by_fewest_errors():
    def interrupt(share):
        if share == 0:
            raise KeyboardInterrupt

    arr = gaussian(2, 40)
    with pytest.raises(KeyboardInterrupt):
        ar.estimate(arr, flipped(arr, 8), method="fewest_errors", progress=interrupt)


def test_progress_rises_to_one_and_the_result_pickles():
    arr, shares = gaussian(4, 300), []
    cell = arr.nearest_cell(flipped(arr, 45), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[-2] <= shares[-1] == 1
    copy = pickle.loads(pickle.dumps(cell))
    assert (copy, copy.least, list(copy.violated)) == (cell, cell.least, list(cell.violated))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": [1]}, "each of the 2 rows"),
        ({"weights": [1, -1]}, r"weights\[1\] is -1"),
        ({"weights": [1, None]}, r"weights\[1\] is missing"),
        ({"weights": [np.inf, 1]}, r"weights\[0\]"),
        ({"time_limit": 0}, "time_limit"),
        ({"window": ar.Box([0, 0, 0], 1)}, "window has 3 dimensions"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ar.InputError, match=message):
        gaussian(2, 2).nearest_cell([1, 1], **options)


@pytest.mark.parametrize("errors", [-1, 0.5, None])
def test_cells_near_refuses_a_bad_count_before_it_is_iterated(errors):
    with pytest.raises(ar.InputError, match="errors"):
        gaussian(2, 2).cells_near([1, 1], errors)


DRINKS = ar.Arrangement.from_items([[0, 0], [4, 0], [1, 3], [3, 2]], names=["a", "b", "c", "c"])


def test_a_cells_ranking_gives_its_signs():
    for cell in DRINKS.cells():
        assert DRINKS.answers_for(cell.ranking) == cell.signs.tolist()


def test_a_ranking_is_silent_on_what_it_leaves_out():
    assert DRINKS.answers_for(["b", 3, "a"]) == [-1, None, -1, None, 1, None]
    assert DRINKS.answers_for(["b", 3], top=True) == [-1, None, -1, 1, 1, -1]
    assert DRINKS.answers_for([]) == [None] * 6
    turned = ar.Arrangement.from_items([[0], [1], [2]], [(2, 0), (0, 2), (2, 0)])
    assert turned.answers_for(iter([0, 2])) == [-1, 1, -1]


@pytest.mark.parametrize(
    ("ranking", "message"),
    [
        (["a", 0], "'a' twice"),
        (["d"], "no item has that name"),
        (["c"], r"items \[2, 3\] share"),
        ([4], "0 to 3"),
        ([-1], "at least 0"),
        ([1.5], "whole number"),
        ([True, False], "an answer and not an item"),
        (pd.Series({"b": 0, "a": 1}), "pass the names"),
        ("ab", "must be a list"),
        ({0, 1}, "must be a list"),
        (None, "must be a list"),
    ],
)
def test_a_bad_ranking_is_explained(ranking, message):
    with pytest.raises(ar.InputError, match=message):
        DRINKS.answers_for(ranking)


def test_a_ranking_needs_items_and_names_need_names():
    with pytest.raises(ar.InputError, match="from_items"):
        gaussian(2, 2).answers_for([0, 1])
    with pytest.raises(ar.InputError, match="no names"):
        ar.Arrangement.from_items([[0], [1]]).answers_for(["a"])
