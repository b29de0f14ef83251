"""
Counting disagreements measures distance, far better than Theorem 4 proves
==========================================================================

The farther apart two people are, the more bisectors pass between them. Theorem 4 of Massimino and
Davenport (2018) makes that uniform. For most draws of random pairs, the share of questions on which
*any* two people disagree lies between two straight lines in their distance.

This is why wrong answers are not fatal. If a share κ of the answers is reversed, and an estimate
contradicts no more than κ of what it heard, then estimate and truth disagree on at most 2κ. The
lower line turns that into a distance, which is the paper's recovery bound (30).

We measure both steps at the size of the paper's own simulations: 1,000 pairs in five dimensions.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.5))
BELOW = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.17)}

distances = np.linspace(0, 2, 11)
apart = ar.theory.experiments.hamming(5, distances, m=1000, rng=0)
assert np.all((apart["lower_bound"] <= apart["least"]) & (apart["most"] <= apart["upper_bound"]))

lines = {"Theorem 4, upper": apart["upper_bound"], "Theorem 4, lower": apart["lower_bound"]}
ar.plot.curves(distances, {"measured: mean and range": apart["mean"]}, reference=lines, ax=left)
left.fill_between(distances, apart["least"], apart["most"], color="C0", alpha=0.2, lw=0)
left.set(xlabel="distance between two people", ylabel="share of answers that differ")
left.set_xticks([0, 0.5, 1, 1.5, 2])
left.set_title("Disagreement tracks distance")
left.legend(**BELOW)

flips = np.linspace(0, 0.2, 5)
found = ar.theory.experiments.recovery(5, flips=flips, m=1000, rng=0)
print(found)
assert np.all(found["vacuous"])

limits = {"the bound (30)": found["bound"], "the width of the ball": 2}
ar.plot.curves(
    flips, {"the worst estimate found": found["worst_error"]}, reference=limits, ax=right
)
right.set(xlabel="share reversed by an adversary, κ", ylabel="error", yscale="log")
right.set_xticks(flips)
right.yaxis.set_major_formatter("{x:g}")
right.set_title("The guarantee is wider than the ball")
right.legend(**BELOW)

# %%
# The theorem is true, and at this size it promises nothing. Its lower line has not left zero, so
# the recovery bound is many times the width of the ball. The measured band is narrow and nearly
# straight, and the printed errors grow about in proportion to κ, as the argument says they should.
#
# The error on the right is not that of a good estimator. It is the worst that was found among the
# points that contradict at most κ of the answers, after an adversary reversed answers so as to
# favour one false point.
#
# How many pairs would the bound need?
# ------------------------------------

for m in 10**3, 10**5, 10**7, 10**9:
    bounds = [ar.theory.recovery_bound(m, 5, flips=share).value for share in (0, 0.01)]
    clean, noisy = np.ceil(100 * np.array(bounds)) / 100  # up, so that they stay bounds
    print(f"m = {m:>13,}: error at most {clean:6.2f}, or {noisy:6.2f} with 1% reversed")

plt.show()

# %%
# With 1% of the answers reversed, no number of pairs brings the bound under 2. Read it for its
# shape, and take sizes from measurement. The paper does not evaluate its constants;
# :doc:`the theory page </theory>` does.
