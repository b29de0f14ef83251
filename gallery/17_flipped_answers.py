"""
Blatant lies are the easiest to ignore, once you expect some
============================================================

These are Figures 4 and 5 of Massimino and Davenport (2018), in the setting of the last example.
Gaussian noise spoils only close calls. Now any answer may be reversed: first at random, as by a
slip of the finger, and then by an adversary who picks the bisectors farthest from the person.

What matters is how much an estimator pays for an answer that it contradicts. Probit pays about the
square of the distance to that bisector, so a few far lies drag it away. The paper's (26), with
ν = 2κ, pays the distance. The default allows that any answer may be a lapse, so it pays a fixed
price however far off the lie is.

Set ``FULL_TRIALS=1`` in the environment for the paper's 100 trials, which take about eight minutes.
"""

import os
from collections import defaultdict

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)
TRIALS = 100 if os.environ.get("FULL_TRIALS") == "1" else 3
SHARES = np.array([0.05, 0.1, 0.2])
LIARS = {"flipped at random": ar.noise.RandomFlips, "the farthest flipped": ar.noise.FarthestFlips}
METHODS = {"the default": "auto", "the paper's (26)": "nu_svm", "probit": "probit"}

rng, margins = np.random.default_rng(0), []
errors = defaultdict(lambda: np.empty((len(SHARES), TRIALS)))
wrong = defaultdict(lambda: np.empty((len(SHARES), TRIALS)))
for trial in range(TRIALS):
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(1000, 5, rng=rng))
    x = rng.normal(size=5)
    x *= 0.7 / np.linalg.norm(x)
    for liar, model in LIARS.items():
        for row, share in enumerate(SHARES):
            answers = model(share).answers(arr, x, rng=rng)
            for label, method in METHODS.items():
                nu = 2 * share if method == "nu_svm" else None
                found = ar.estimate(arr, answers, method=method, nu=nu)
                errors[liar, label][row, trial] = np.linalg.norm(found.point - x)
                wrong[liar, label][row, trial] = arr.hamming(found.point, x)
                if method == "nu_svm":
                    margins.append(found.rho)

figure, axes = plt.subplots(1, 2, figsize=(10, 5.5), sharey=True)
figure.suptitle(f"Reversed answers ({TRIALS} trials, ± one standard error)")
for ax, number, liar in zip(axes, (4, 5), LIARS):
    ar.plot.curves(SHARES, {label: errors[liar, label] for label in METHODS}, ax=ax)
    ax.set(title=f"Figure {number}: {liar}", xlabel="share of answers reversed, κ", yscale="log")
    ax.set_xticks([0.05, 0.1, 0.15, 0.2])
    ax.get_legend().remove()
axes[0].set(ylabel="mean error", yticks=[0.003, 0.01, 0.03, 0.1, 0.3, 1])
axes[0].yaxis.set_major_formatter("{x:g}")
figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)

print("mean error (and the true answers contradicted) at κ =", SHARES)
for liar, label in errors:
    means = zip(errors[liar, label].mean(axis=1), wrong[liar, label].mean(axis=1))
    print(f"{liar:20} {label:16}", *(f"{error:.3f} ({share:5.1%})" for error, share in means))
print(f"(26) had a positive margin ρ in {np.sum(np.array(margins) > 0)} of {len(margins)} fits")

plt.show()

# %%
# The adversary is the worst case for probit and the *best* for the default. What pins a person down
# is the bisectors that pass close by, and this adversary leaves every one of them alone.
#
# **This differs from the paper.** Its Figure 5 has (26) break down once more than about 17% are
# reversed, often with ρ ≤ 0, and it leaves such outliers as an open problem. Here nothing breaks at
# 20%. The program is not convex, and the paper states neither its starting point nor the variance
# of these pairs. We use the variance of its theory, 2R²/n. The library starts at the centre of the
# ball, and tries a second start only if that ends with ρ ≤ 0.
