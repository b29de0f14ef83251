"""Algebraic numbers, against mpmath in 200 digits and against known identities."""

import math
import pickle
import random
from fractions import Fraction

import mpmath
import pytest
import sympy

import arrangements as ar
from arrangements._exact import numbers
from arrangements._exact.algebraic.elements import Algebraic
from arrangements._exact.algebraic.expressions import from_text
from arrangements._exact.algebraic.fields import NumberField
from arrangements._exact.algebraic.residues import combined, residue_maps


def read(value):
    return numbers.real(value, "x")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(2) + sqrt(3) - sqrt(5 + 2*sqrt(6))", 0),
        ("cos(2*pi/5) - (sqrt(5) - 1)/4", 0),
        ("cos(pi/7) - cos(2*pi/7) + cos(3*pi/7)", "1/2"),
        ("tan(pi/7) * tan(2*pi/7) * tan(3*pi/7) / sqrt(7)", 1),
        ("cbrt(2 + sqrt(5)) + cbrt(2 - sqrt(5))", 1),
        ("cbrt(cbrt(2) - 1) - cbrt(1/9) + cbrt(2/9) - cbrt(4/9)", 0),
        ("2**(2/3) * 2^(1/3)", 2),
        ("(4**(1/9) + 2**(1/9)) / 2**(1/9) - 2**(1/9)", 1),
        ("8**(-2/3)", "1/4"),
        ("sqrt(2 + sqrt(2)) / cos(pi/8)", 2),
        ("sin(pi/61)**2 + cos(pi/61)**2", 1),
        ("cos(0*pi/5) + sin(-7*pi/6)", "3/2"),
        ("-2**2 + 2**3**2 - 1.5e1", 493),
        ("1 - 2 - 3 + 12/2/3", -2),
        ("√5·√20 − SIN(π/2)", 9),
    ],
)
def test_an_expression_whose_value_is_rational_is_that_rational(text, value):
    assert type(read(text)) is Fraction
    assert read(text) == Fraction(value)
    assert ar.Ball(f"1 + ({text})**2").radius == 1 + float(Fraction(value)) ** 2


ATOMS = [
    ["sqrt(2)", "sqrt(3)", "sqrt(6)", "sqrt(8/3)"],
    ["cos(2*pi/7)", "sin(pi/7)", "sqrt(7)", "tan(3*pi/14)"],
    ["2**(1/3)", "sqrt(1+2**(1/3))", "4**(1/3)"],
    ["cos(pi/9)", "sqrt(5)", "cos(pi/5)", "5**(1/4)"],
]


def expression(rng, atoms, depth):
    if depth == 0:
        return rng.choice([*atoms, f"({rng.randint(-9, 9) or 1}/7)"])
    left, right = (expression(rng, atoms, depth - 1) for _ in range(2))
    return rng.choice([f"({left}+{right})", f"({left}*{right})", f"({left}/(1+{right}**2))"])


@pytest.mark.parametrize("atoms", ATOMS)
def test_random_expressions_agree_with_many_digits(atoms):
    rng = random.Random(0)
    for _ in range(12):
        text = expression(rng, atoms, 3)
        given = sympy.sympify(text, rational=True)
        value, expected = read(text), Fraction(str(given.evalf(200)))
        assert abs(numbers.approximation(value, 600) - expected) < abs(expected) / 10**170 + 1e-190
        assert (float(value), math.floor(value)) == (float(expected), math.floor(expected))
        assert value == read(given) == pickle.loads(pickle.dumps(value))
        if isinstance(value, Algebraic):
            assert value == from_text(value.text, is_saved=True) == read(value.to_sympy())
            assert hash(value) == hash(read(given))


def test_tiny_numbers_have_their_sign_and_size():
    tiny = read("(sqrt(2) - 1)**1000")
    assert 0 < tiny < Fraction(1, 10**382) < 10 * tiny
    assert tiny * read("(sqrt(2) + 1)**1000") == 1
    assert abs(tiny.exponent - 1000 * math.log2(math.sqrt(2) - 1)) <= 2


def test_sympys_own_algebraic_numbers():
    x = sympy.Symbol("x")
    root = read(sympy.CRootOf(3 * x**5 - 7 * x + 1, 1))
    assert 3 * root**5 - 7 * root + 1 == 0
    assert float(root) == pytest.approx(mpmath.findroot(lambda x: 3 * x**5 - 7 * x + 1, 0.1))
    assert from_text(root.text, is_saved=True) == root
    assert read(sympy.GoldenRatio) == read(sympy.AlgebraicNumber(sympy.sqrt(5), [1, 1])) / 2
    assert read(sympy.tan(3 * sympy.pi / 7)) == read("1/tan(pi/14)")


def test_the_house_bounds_every_conjugate():
    for text in "7*cos(pi/7)**5*64 - 3", "(sqrt(2) - sqrt(3))**7", "2**(1/3) - 5*sqrt(1+2**(1/3))":
        value = read(text).numerator
        roots = value.field.multiplication_matrix(value.polynomial).charpoly().complex_roots()
        assert max(abs(complex(root)) for root, _ in roots) <= value.house


@pytest.mark.parametrize("atoms", ATOMS)
def test_residues_keep_sums_and_products(atoms):
    ((a, b),) = numbers.in_one_field([(read("+".join(atoms)), read(f"3*{atoms[1]}-1"))])
    a, b = a.numerator, b.numerator
    maps = residue_maps(a.field, 3)
    assert len({one.prime for one in maps if sympy.isprime(one.prime)}) == 3
    for residue in (*maps, combined(maps)):
        assert residue(a * b + a) == (residue(a) * residue(b) + residue(a)) % residue.prime


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("9**9**9**9", "limit of 10,000 digits"),
        ("(1+sqrt(2))**999999999", "limit of 10,000 digits"),
        ("1e99999999999*sqrt(2)", "limit of 10,000 digits"),
        ("cos(pi/1000003)", "degree above the limit of 128"),
        ("2**(1/1000003)", "degree above the limit of 128"),
        ("2**(1/256)", "degree above the limit of 128"),
        ("(" * 99 + "1" + ")" * 99, "nested"),
        ("(7e-3000)**(1/127)", "limit of 10,000 digits"),
        ("2020-01-05", "looks like a date"),
        ("1/2/2020", "looks like a date"),
        ("10-20", "a range"),
        ("(5)", "accountant"),
        ("log(2)", "unknown name 'log'"),
        ("__import__('os').getcwd()", "unknown name '__import__'"),
        ("(1).real", "unknown name 'real'"),
        ("root(0, -2, 0, 1)", "unknown name 'root'"),
        ("pi", "pi is not an algebraic number"),
        ("pi + sqrt(2)", "pi is not an algebraic number"),
        ("cos(1)", "rational multiple of pi"),
        ("cos(sqrt(2)*pi)", "irrational multiple of pi"),
        ("2**sqrt(2)", "irrational exponent"),
        ("sqrt(-1)", "complex"),
        ("(-8)**(1/3)", "cbrt takes the real root"),
        ("1+2j", "complex"),
        (1j, "complex"),
        ("tan(pi/2)", "divides by zero"),
        ("1/(sqrt(2)**2 - 2)", "divides by zero"),
        ("2pi", "an operator such as"),
        ("sqrt(2", "closing bracket"),
        ("sqrt(1,5)", "closing bracket"),
        (sympy.pi, "pi is not an algebraic number"),
        (sympy.log(2), "'log'"),
        (sympy.Symbol("y"), "'y'"),
        (sympy.sqrt(-2), "complex"),
        (sympy.oo, "no real algebraic number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_anything_else_is_refused_by_name(given, cause):
    with pytest.raises(ar.ArrangementError, match=rf"normals\[0\]\[1\] is .*{cause}"):
        ar.Arrangement([[1, given]])


def test_numbers_that_fit_no_one_field_are_refused_together():
    with pytest.raises(ar.LimitError, match="all of items needs a number field"):
        ar.Arrangement.from_items([["cos(pi/61)"], ["cos(pi/67)"]])
    with pytest.raises(ar.LimitError, match="all of the rows needs a number field"):
        ar.Arrangement([["cos(pi/61)"]]) + ar.Arrangement([["cos(pi/67)"]])


def test_long_independent_roots_need_no_factoring(monkeypatch):
    monkeypatch.setattr(NumberField, "multiplication_matrix", None)
    value = read("+".join(f"sqrt(1e999+{k})" for k in (1, 3, 7, 9, 13, 17, 19)))
    assert value.field.degree == 128
    assert float(value * value / 10**999) == 49


def test_a_window_must_be_rational():
    with pytest.raises(ar.InputError, match=r"radius is 'sqrt\(2\)', which is irrational"):
        ar.Ball("sqrt(2)")
