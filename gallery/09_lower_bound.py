"""
However the questions are chosen, some cell stays wide
======================================================

Two people in one cell give the same answers, so no estimator can tell them apart. Theorem 2 of
Massimino and Davenport (2018) says that if the m questions are fixed in advance, two such people
can always be found far apart. The proof takes three steps:

1. m hyperplanes in n dimensions make at most F cells, by Buck's formula.
2. So some cell holds at least 1/F of the volume of the ball, whose radius is R.
3. Of all shapes of one volume, a ball has the least diameter. So that cell is at least 2R/F^(1/n)
   across.

The theorem then rounds F up to (em/n)ⁿ, which leaves the floor 2nR/(e·m). That step needs m ≥ n.
With far fewer questions the printed floor exceeds the ball's own width, so the library caps it at
2R.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(14, 2, rng=3))
cells = arr.cells(ar.Ball())
check = ar.theory.check_lower_bound(arr)
print(check)

floors = {
    f"by the {len(cells)} cells of the disc": 2 / np.sqrt(len(cells)),
    f"by Buck's {ar.theory.buck(len(arr), 2)} cells": check.volume_bound,
    "Theorem 2": check.lower_bound,
}
assert check.holds
assert check.diameter > max(floors.values())

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4.8), width_ratios=[1.1, 1])
ar.plot.cells(cells, ax=left)
left.set_title("Two people who give the same answers")
places = np.arange(1, len(cells) + 1)
right.bar(places, np.sort(cells.diameters)[::-1], width=1, color="#9ecae1")
ar.plot.curves(places, {}, reference=floors, ax=right)
right.legend(title="floors for the widest cell", alignment="left")
right.set(xlabel="cells, widest first", ylabel="diameter", title="The widest clears every floor")

# %%
# The two ends of the marked chord are the theorem's *witness*. On the right, many cells are below
# the floors: the theorem speaks of the widest alone. The floors are low because the proof imagines
# round cells of one size, and lines make neither.
#
# The witness is a proof
# ----------------------
# Its coordinates are rational, so anyone can confirm without rounding that no line parts the two
# points. A certificate holds them with the lines, ready for ``json.dump``.

for point in check.witness:
    print("witness:", np.array(point, dtype=float))
first, second = (arr.signs(point) for point in check.witness)
print("lines that part them:", np.sum(first * second < 0))

certificate = check.certificate()
print("the certificate is valid:", ar.theory.check_certificate(certificate))
assert ar.theory.check_certificate(certificate)

plt.show()

# %%
# Try ``ar.families.grid(14, 2)`` in place of the random pairs. The bars become nearly level, and
# the tallest is still well above the floors. The next example asks how low it can be pushed.
