from fractions import Fraction

import numpy as np
import pytest

import arrangements as ar
from tests.known import DATA, needs_data

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

UNLIKE = "name,grams,price,same\na,100,1,7\nb,400,1.5,7\nc,200,4,7\n"


def test_unlike_units_are_pointed_out_unless_a_scale_was_chosen(saved):
    with pytest.warns(UserWarning, match=r"'grams' spreads 95 times as far as 'price'.*'range'"):
        warned = ar.read(saved(UNLIKE))
    assert ar.read(saved(UNLIKE), scale="none") == warned


def test_a_fivefold_spread_is_not_yet_unlike(saved):
    assert len(ar.read(saved("x,y\n0,0\n1,5\n2,10\n"))) == 3


def test_range_is_exact(saved):
    items = ar.read_items(saved(UNLIKE), scale="range")
    assert items.exact_points == ((0, 0, 0), (1, Fraction(1, 6), 0), (Fraction(1, 3), 1, 0))


def test_sd_gives_z_scores_by_a_divisor_of_six_digits(saved):
    items = ar.read_items(saved(UNLIKE), columns=["GRAMS", "price"], scale="sd")
    assert items.exact_points[0][0] == (100 - Fraction(700, 3)) / (300 * Fraction("0.509175"))
    np.testing.assert_allclose(items.points.std(axis=0, ddof=1), 1, rtol=5e-6)


@pytest.mark.parametrize("scale", ["range", "sd"])
def test_scaled_items_do_not_depend_on_the_units(saved, scale):
    points = ar.read_items(
        saved("celsius,fahrenheit\n0,32\n10,50\n35,95\n"), scale=scale
    ).exact_points
    assert all(celsius == fahrenheit for celsius, fahrenheit in points)


def test_pairs_are_scaled_over_both_of_their_points(saved):
    arr = ar.read(saved("p1,q1\n10,20\n50,30\n"), scale="range")
    assert arr == ar.Arrangement.from_pairs([[0], [1]], [["1/4"], ["1/2"]])


def test_decimals_round_before_anything_else(saved):
    path = saved("x\n.73199999\n0.125\n-1/3\n")
    assert ar.read_items(path, decimals=2).points.ravel().tolist() == [0.73, 0.12, -0.33]
    with pytest.raises(ar.InputError, match=r"line 2: p and q are both \(1\) after rounding"):
        ar.read(saved("p1,q1\n1.01,1.02\n"), decimals=1)


@needs_data
def test_real_tables():
    with pytest.warns(UserWarning, match="at one position"):
        sweets = ar.read(DATA / "candy/candy-data.csv", columns="sugarpercent,pricepercent")
    assert (len(sweets.names), sweets.names[0], len(sweets)) == (85, "100 Grand", 3548)
    with pytest.warns(UserWarning, match="'extraction' spreads 16 times as far as 'strength'"):
        brews = ar.read(DATA / "coffee/brews.csv")
    assert (brews.dim, brews.names[0], len(brews)) == (3, "87-1.0-16", 351)
