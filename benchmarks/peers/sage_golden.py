"""Sage on a central arrangement over ℚ(√5). This runs in Sage's interpreter.

It reads [task, normals as text, repeats] in JSON, and writes [answer, least CPU seconds].
"""

import json
import sys
import time

import passagemath_polyhedra  # noqa: F401 (it sets Sage up)
from sage.geometry.hyperplane_arrangement.arrangement import HyperplaneArrangements
from sage.rings.number_field.number_field import QuadraticField

FIELD = QuadraticField(5, "r")  # with r > 0
TASKS = {
    "regions": lambda arr: len(arr.regions()),
    "polynomial": lambda arr: [int(x) for x in arr.characteristic_polynomial().list()[::-1]],
}


def solve(task, normals):
    values = {text: FIELD(text.replace("sqrt(5)", "r")) for text in set().union(*normals)}
    space = HyperplaneArrangements(FIELD, tuple(f"x{k}" for k in range(len(normals[0]))))
    return TASKS[task](space([[0, *map(values.get, normal)] for normal in normals]))


def main():
    task, normals, repeats = json.load(sys.stdin)
    solve(task, normals[-6:])  # loads what the timed call needs
    times = []
    for _ in range(repeats):
        start = time.process_time()
        answer = solve(task, normals)
        times.append(time.process_time() - start)
    print(json.dumps([answer, min(times)]))


if __name__ == "__main__":
    main()
