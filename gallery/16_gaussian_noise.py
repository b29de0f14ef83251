"""
Under Gaussian noise the error grows with the share of wrong answers
====================================================================

This is Figure 3 of Massimino and Davenport (2018): 1,000 random pairs in five dimensions, a person
at ‖x‖ = 0.7, and Gaussian noise that reverses a share κ of the answers. Now no point agrees with
them all. There is no cell, and the estimate has to be a compromise.

- **The paper's (26)** is a ν-support vector machine. It may contradict a share ν of the answers,
  and must be told ν. We give it 2κ, as the paper's simulations do. With the ν = κ of its analysis
  the margin ρ is seldom positive, and the guarantee needs that.
- **Probit** is the most likely point under Gaussian noise, so here it has exactly the right model.
- **The default** of ``ar.estimate`` is told nothing. It learns how blurred the answers are and how
  many are plain lapses, and takes the middle of the posterior.

Set ``FULL_TRIALS=1`` in the environment for the paper's 100 trials, which take about four minutes.
"""

import os

import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import brentq

import arrangements as ar

plt.style.use(ar.plot.STYLE)
TRIALS = 100 if os.environ.get("FULL_TRIALS") == "1" else 5
SHARES = np.array([0.05, 0.1, 0.2])
METHODS = {"the default": "auto", "the paper's (26)": "nu_svm", "probit": "probit"}


def blur(share):
    """The Gaussian noise that reverses this share of the answers, on average."""
    sigma = brentq(lambda sigma: ar.theory.flip_probability(5, 0.7, sigma) - share, 0.01, 10)
    return ar.noise.Gaussian(sigma)


rng, models = np.random.default_rng(0), [blur(share) for share in SHARES]
errors = {label: np.empty((len(SHARES), TRIALS)) for label in METHODS}
wrong = {label: np.empty((len(SHARES), TRIALS)) for label in METHODS}
for trial in range(TRIALS):
    arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(1000, 5, rng=rng))
    x = rng.normal(size=5)
    x *= 0.7 / np.linalg.norm(x)
    for row, (share, model) in enumerate(zip(SHARES, models)):
        answers = model.answers(arr, x, rng=trial + 1)  # the same noise, scaled up
        for label, method in METHODS.items():
            nu = 2 * share if method == "nu_svm" else None
            found = ar.estimate(arr, answers, method=method, nu=nu)
            errors[label][row, trial] = np.linalg.norm(found.point - x)
            wrong[label][row, trial] = arr.hamming(found.point, x)

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5.5))
figure.suptitle(f"Figure 3: Gaussian noise ({TRIALS} trials, ± one standard error)")
ar.plot.curves(SHARES, errors, ax=left)
ar.plot.curves(SHARES, wrong, ax=right)
left.set_ylabel("mean error")
right.set_ylabel("share of the true answers contradicted")
figure.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=3)
for ax in left, right:
    ax.get_legend().remove()
    ax.set(xlabel="share of answers reversed, κ", xticks=SHARES, ylim=(0, None))

print("mean (median) error at κ =", SHARES)
for label, trials in errors.items():
    print(f"{label:17}", *(f"{row.mean():.3f} ({np.median(row):.3f})" for row in trials), sep="  ")

# %%
# The three are close. Over the full trials probit is slightly ahead of (26), and the default keeps
# up with probit without being told the kind of noise. On the right, each estimate gets far fewer of
# the *true* answers wrong than the person did: a thousand noisy answers correct each other.
#
# A cloud in place of a cell
# --------------------------
# The default also says how sure it is. Here are draws from its posterior, in the plane.

x, model = np.array([0.3, -0.4]), ar.noise.Gaussian(0.2)
arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(60, 2, rng=1))
found = ar.estimate(arr, model.answers(arr, x, rng=1))
print(found, f"true noise {model}, fitted {found.noise}", sep="\n")
print("90% intervals:", found.interval(0.9).round(2).tolist())

figure, ax = plt.subplots(figsize=(8.5, 5))
ar.plot.estimates(found, ax=ax)
ax.plot(*x, "k*", ms=16, mec="white", zorder=6, label="the truth")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
ax.set(title="60 noisy answers", xticks=[-1, 0, 1], yticks=[-1, 0, 1])

plt.show()

# %%
# The library's (26) adds a constraint that the printed one lacks, without which it can "fit" by
# reversing every answer. See :doc:`the corrections </corrections>`.
