"""Check a certificate about the widest cell of an arrangement: python checker.py CERT.json

This file stands alone. It uses only the standard library, and only exact arithmetic. The exit
status is 0 if the certificate is valid, 1 if it is not, 2 if there is no file to read or too little
memory, and 70 for an error of this program.

A half-space is a list of integers h, meaning h[0] + h[1]·x₁ + ... + h[n]·xₙ > 0, and the point x
is any positive multiple of (1, x₁, ..., xₙ). The format is described in docs/formats.md.
"""

import hashlib
import itertools
import json
import math
import re
import sys
import traceback
from decimal import Decimal
from fractions import Fraction
from typing import Any

__all__: list[str] = []  # this is a program; `theory.check_certificate` is the function

FORMAT, VERSION = "arrangements-certificate", 1
MAX_DIM, MAX_VERTICES, MAX_BYTES = 10, 500_000, 1 << 28
# Work is counted in products of short integers, and may grow only with the number of splits.
FIRST_ALLOWANCE, ALLOWANCE_PER_SPLIT = 100_000_000, 1_000_000
NUMBER = re.compile(r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999}|\.[0-9]{1,99})?")
COMMON = {"format", "version", "kind", "claim", "dim", "rows", "window", "digest"}
KINDS: dict[str, tuple[set[str], str]] = {
    "lower_bound": ({"points", "length"}, "Some cell is at least min(2R, 2nR/(e m)) wide."),
    "witness": ({"points", "length", "epsilon"}, "Some cell is wider than {epsilon}."),
    "covering": ({"splits", "epsilon"}, "No cell is wider than {epsilon}."),
}
E_FROM_BELOW = sum(Fraction(1, math.factorial(k)) for k in range(20))

Vector = list[int]
Piece = list[tuple[frozenset[int], Vector]]  # each vertex, and the n cuts that meet there


class Invalid(Exception):
    """The reason why a certificate proves nothing."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Invalid(reason)


def digest(certificate: dict[str, Any]) -> str:
    """This shows that no field was changed by accident. The proof does not rest on it."""
    rest = {key: value for key, value in certificate.items() if key != "digest"}
    return hashlib.sha256(
        json.dumps(rest, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()


def number(text: Any) -> Fraction:
    require(isinstance(text, str) and NUMBER.fullmatch(text), "a number is not like 3, 0.3 or 1/3")
    return Fraction(text)


def numbers(texts: Any, count: int) -> list[Fraction]:
    require(isinstance(texts, list) and len(texts) == count, f"a list needs {count} numbers")
    return [number(text) for text in texts]


def whole(values: list[Any]) -> Vector:
    """A positive multiple that is whole."""
    common = math.lcm(*(value.denominator for value in values))
    return reduced([int(value * common) for value in values])


def reduced(vector: Vector) -> Vector:
    divisor = math.gcd(*vector)
    return [entry // divisor for entry in vector]


def dot(first: Any, second: Any) -> Any:
    return sum(a * b for a, b in zip(first, second))


def squared_distance(first: Any, second: Any) -> Any:
    return sum((a - b) ** 2 for a, b in zip(first, second))


def above(row: list[Fraction]) -> Vector:
    """The half-space a·x > b of a row (a₁, ..., aₙ, b)."""
    require(any(row[:-1]), "a row has a zero normal")
    return whole([-row[-1], *row[:-1]])


def opposite(half: Vector) -> Vector:
    return [-entry for entry in half]


def count_distinct(rows: list[Vector]) -> int:
    """By sorting: a set takes quadratic time on integers that share a hash."""
    return sum(1 for _ in itertools.groupby(sorted(max(row, opposite(row)) for row in rows)))


class Window:
    """A ball, which has a radius, or else the inside of some walls."""

    def __init__(self, description: Any, dim: int) -> None:
        ((shape, given),) = description.items()
        self.radius, self.center = Fraction(0), [Fraction(0)] * dim
        self.walls: list[Vector] = []
        if shape == "ball" and given.keys() == {"radius", "center"}:
            self.radius, self.center = number(given["radius"]), numbers(given["center"], dim)
            require(self.radius > 0, "the radius is not positive")
        else:
            require(shape == "walls" and isinstance(given, list) and given, "unknown window")
            self.walls = [opposite(above(numbers(wall, dim + 1))) for wall in given]


def check_witness(certificate: Any, rows: list[Vector], window: Window) -> Fraction:
    """Return a length that some cell reaches.

    Step from the middle of the two points a little into the window, clear of every row. The cell
    there has both points in its closure, provided that no row has them on opposite sides.
    """
    one, other = (numbers(point, certificate["dim"]) for point in certificate["points"])
    first, second = whole([1, *one]), whole([1, *other])
    for row in rows:
        low, high = sorted([dot(row, first), dot(row, second)])
        require(not low < 0 < high, "a row separates the two points")
    for wall in window.walls:
        low, high = sorted([dot(wall, first), dot(wall, second)])
        require(low >= 0 and high > 0, "the points are outside the window, or along one wall")
    for point in (one, other) if window.radius else ():
        require(squared_distance(point, window.center) <= window.radius**2, "a point is outside")
    length = number(certificate["length"])
    require(length > 0 and length**2 <= squared_distance(one, other), "the length is not reached")
    return length


def check_lower_bound(length: Fraction, rows: list[Vector], window: Window, dim: int) -> None:
    """With fewer hyperplanes than dimensions, a diameter of the ball is parallel to them all."""
    require(window.radius, "the bound is about balls")
    m = count_distinct(rows)
    require(m < dim or length * E_FROM_BELOW * m >= 2 * dim * window.radius, "the length is short")


class Covering:
    """Replays splits by rows. Every cell stays within one piece, so narrow pieces prove the claim.

    Other planes may only trim away what is outside the ball: a split by one would divide cells.
    """

    def __init__(self, rows: list[Vector], window: Window, dim: int, epsilon: Fraction) -> None:
        self.rows, self.window, self.dim, self.epsilon = rows, window, dim, epsilon
        self.allowance, self.labels = FIRST_ALLOWANCE, itertools.count(2 * dim)

    def check(self, splits: Any) -> None:
        require(isinstance(splits, list), "the splits are not a list")
        if not splits and 0 < 2 * self.window.radius <= self.epsilon:
            return  # the whole ball is narrow enough
        waiting = [self.whole_window()]
        vertices = len(waiting[0])  # of all the waiting pieces
        for split in splits:
            require(waiting, "there are splits left over")
            piece, self.allowance = waiting.pop(), self.allowance + ALLOWANCE_PER_SPLIT
            if split is None:
                self.check_narrow(piece)
                parts = []
            elif type(split) is int:
                require(0 <= split < len(self.rows), "a split names no row")
                row = self.rows[split]
                parts = [self.cut(piece, opposite(row)), self.cut(piece, row)]
            else:
                parts = [self.cut(piece, self.around_ball(split))]
            waiting += parts
            vertices += sum(map(len, parts)) - len(piece)
            require(vertices <= MAX_VERTICES, "the pieces have too many vertices")
        require(not waiting, "the splits leave part of the window uncovered")

    def whole_window(self) -> Piece:
        """The cube around a ball, or the polytope of the walls, cut from a far larger cube."""
        walls, dim = self.window.walls, self.dim
        largest = max((abs(entry) for wall in walls for entry in wall), default=0)
        reach = self.window.radius or math.factorial(dim + 1) * largest**dim  # by Cramer's rule
        self.spend(8 * dim**2 << dim, whole([1, reach, *self.window.center]))
        piece = []
        for bits in itertools.product((0, 1), repeat=dim):
            corner = [x + (2 * bit - 1) * reach for x, bit in zip(self.window.center, bits)]
            piece.append((frozenset(2 * k + bits[k] for k in range(dim)), whole([1, *corner])))
        for wall in walls:
            piece = self.cut(piece, wall)
        clear_of_cube = all(min(cuts) >= 2 * dim for cuts, _ in piece)
        require(not walls or (piece and clear_of_cube), "the window is empty or unbounded")
        return piece

    def around_ball(self, trim: Any) -> Vector:
        """The half-space d·(x - centre) < s·radius of (d₁, ..., dₙ, s), which holds the ball."""
        *way, size = numbers(trim, self.dim + 1)
        holds_ball = self.window.radius and size > 0 and dot(way, way) <= size**2
        require(holds_ball, "a trim cuts into the window")
        return opposite(above([*way, dot(way, self.window.center) + size * self.window.radius]))

    def cut(self, piece: Piece, half: Vector) -> Piece:
        """The part of a piece inside a half-space.

        A vertex on the plane counts as outside, as if the plane had moved in by an infinitesimal
        that dwarfs all earlier ones. So just n cuts meet at each vertex, and an edge joins the two
        vertices that share n - 1 of them.
        """
        label, kept = next(self.labels), []
        edges: dict[frozenset[int], list[tuple[int, Vector]]] = {}
        for cuts, vertex in piece:
            self.spend(8 * self.dim**2, vertex + half)
            value = dot(half, vertex)
            if value > 0:
                kept.append((cuts, vertex))
            for left in cuts:
                edges.setdefault(cuts - {left}, []).append((value, vertex))
        for cuts, ends in edges.items():
            (low, outer), (high, inner) = sorted(ends)
            if low <= 0 < high:
                crossing = [high * a - low * b for a, b in zip(outer, inner)]
                kept.append((cuts | {label}, reduced(crossing)))
        return kept

    def check_narrow(self, piece: Piece) -> None:
        """A polytope is as wide as its farthest two vertices."""
        top, bottom = self.epsilon.as_integer_ratio()
        vertices = {tuple(vertex) for _, vertex in piece}
        self.spend(2 * self.dim * len(vertices) ** 2, [top, bottom, *itertools.chain(*vertices)])
        for v, w in itertools.combinations(vertices, 2):
            square = sum((a * w[0] - b * v[0]) ** 2 for a, b in zip(v[1:], w[1:]))
            require(square * bottom**2 <= (top * v[0] * w[0]) ** 2, "a piece is too wide")

    def spend(self, products: int, operands: Vector) -> None:
        self.allowance -= products * (1 + max(map(abs, operands)).bit_length() // 512) ** 2
        require(self.allowance >= 0, "checking it would take too long")


def establish(certificate: Any) -> None:
    """Raise unless the claim follows from the rows and the window."""
    require(
        isinstance(certificate, dict) and certificate.get("format") == FORMAT, "not a certificate"
    )
    version, kind, dim = certificate["version"], certificate["kind"], certificate["dim"]
    require(type(version) is int and version == VERSION, f"its version is not {VERSION}")
    fields, claim = KINDS[kind]
    require(certificate.keys() == COMMON | fields, "it has the wrong fields")
    require(certificate["digest"] == digest(certificate), "it has been altered")
    require(certificate["claim"] == claim.format(**certificate), "its claim is not of its kind")
    require(type(dim) is int and 1 <= dim <= MAX_DIM, f"its dimension is not 1 to {MAX_DIM}")
    require(isinstance(certificate["rows"], list), "the rows are not a list")
    rows = [above(numbers(row, dim + 1)) for row in certificate["rows"]]
    window = Window(certificate["window"], dim)
    if kind == "lower_bound":
        check_lower_bound(check_witness(certificate, rows, window), rows, window, dim)
        return
    epsilon = number(certificate["epsilon"])
    require(epsilon > 0, "epsilon is not positive")
    if kind == "witness":
        require(check_witness(certificate, rows, window) > epsilon, "the length is short")
    else:
        Covering(rows, window, dim, epsilon).check(certificate["splits"])


def fault(certificate: Any) -> str | None:
    """None if a certificate is valid, and otherwise the reason why it is not."""
    try:
        establish(certificate)
    except Invalid as reason:
        return str(reason)
    except MemoryError:  # which says nothing about the certificate
        raise
    except Exception:  # whatever else goes wrong, nothing has been proved
        return "it is malformed"
    return None


def setting(certificate: Any) -> str:
    """What the claim of a valid certificate is about, with every number exact."""
    dim, rows, window = certificate["dim"], certificate["rows"], certificate["window"]
    m = count_distinct([above(numbers(row, dim + 1)) for row in rows])
    if "ball" in window:
        radius, center = window["ball"]["radius"], ", ".join(window["ball"]["center"])
        where = f"the ball of radius R = {radius} about ({center})"
    else:
        where = "the polytope " + ", ".join(map(inequality, window["walls"]))
    planes = f"m = {m} distinct hyperplane{'s' * (m != 1)} in dimension n = {dim}"
    return f"The cells are those of {planes}, within {where}."


def inequality(wall: list[str]) -> str:
    """A wall, with its first coefficient made 1."""
    *normal, offset = map(number, wall)
    (axis, lead), *rest = ((k, a) for k, a in enumerate(normal, 1) if a)

    def text(value: Fraction) -> str:  # by way of Decimal, since str refuses a very long int
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")

    terms = "".join(f" {'+' if a * lead > 0 else '-'} {text(abs(a / lead))} x{k}" for k, a in rest)
    return f"x{axis}{terms} {'<' if lead > 0 else '>'} {text(offset / lead)}"


def parse(data: bytes) -> Any:
    """What a file holds, or None if it is no JSON. A repeated key would have two readings."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), "a key is repeated")
        return dict(pairs)

    try:
        return json.loads(data, object_pairs_hook=unique) if len(data) <= MAX_BYTES else None
    except (Invalid, ValueError, RecursionError):
        return None


def check_file(arguments: list[str]) -> int:
    try:
        (path,) = arguments
        with open(path, "rb") as file:
            certificate = parse(file.read(MAX_BYTES + 1))
    except (OSError, ValueError) as error:
        print(f"usage: python checker.py CERT.json ({error})", file=sys.stderr)
        return 2
    reason = fault(certificate)
    if reason:
        print(f"INVALID: {reason}")
        return 1
    print(f"valid: {certificate['claim']}\n{setting(certificate)}")
    return 0


def main(arguments: list[str]) -> int:
    """Left to Python, a crash would exit with 1, as if the certificate were invalid."""
    try:
        return check_file(arguments)
    except MemoryError:
        print("out of memory, so the certificate was not checked", file=sys.stderr)
        return 2
    except Exception:
        traceback.print_exc()
        return 70


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
