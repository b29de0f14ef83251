"""
Descriptions alone are enough to draw a map of the items
========================================================

Everything so far has assumed that items have coordinates. Often they have only words. Nowak's
(2013) BeerMapper placed beers by their reviews, and ``ar.embed_texts`` follows its recipe. Weigh
each text's words by how rare they are, list the texts most like it, and move points about until
each is nearer to its listed neighbours than to the rest.

Our items are SciPy's functions, and a text is the opening of a docstring. The map is never told
which subpackage a function comes from, so that makes a fair test. This example needs scikit-learn,
which the project's ``text`` extra installs.
"""

import inspect
import re

import matplotlib.pyplot as plt
import numpy as np
from scipy import integrate, linalg, ndimage, optimize, signal, spatial, stats

import arrangements as ar

plt.style.use(ar.plot.STYLE)
PACKAGES = [stats, signal, linalg, ndimage, optimize, integrate]


def opening(function):
    """The docstring up to its results. Mentions of scipy.something would give the game away."""
    return re.sub(r"scipy[.\w]*", "", inspect.getdoc(function).split("Returns\n---")[0][:1000])


catalogue = [
    (name, package.__name__, opening(function))
    for package in PACKAGES
    for name, function in inspect.getmembers(package, inspect.isfunction)
    if name in package.__all__ and function.__doc__
]
names, homes, texts = zip(*catalogue)
names, homes = np.array(names), np.array(homes)
points = ar.embed_texts(texts, dim=2, neighbors=30, rng=0)

figure, ax = plt.subplots()
for package, marker in zip(PACKAGES, "osD^vP"):
    at_home = points[homes == package.__name__]
    ax.scatter(*at_home.T, marker=marker, s=45, ec="white", lw=0.5, label=package.__name__)
ax.set(title=f"{len(names)} functions of SciPy, placed by their docstrings", aspect="equal")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), markerscale=1.5)
ax.set_axis_off()

_, nearest = spatial.KDTree(points).query(points, 11)
alike, chance = np.mean(homes[nearest[:, 1:]] == homes[:, None]), np.mean(homes == homes[:, None])
print(f"of a function's ten nearest, {alike:.0%} share its subpackage; by chance, {chance:.0%}")
assert alike > 2 * chance

# %%
# The subpackages come apart. The picture has no axes because they would mean nothing, and the gaps
# between distant clusters mean little. Only nearness counts.
#
# From a map to a recommendation
# ------------------------------
# A reader needs one function but does not know its name. They can only say which of two is closer
# to what they want, and we let the map decide that for them.

distances = np.linalg.norm(points - points[names == "cholesky"], axis=1)
search = ar.Search(items=points, rng=0)
for number in range(1, 21):
    query = search.ask()
    search.tell(query, distances[query.i] < distances[query.j])
    chosen, other = sorted([query.i, query.j], key=distances.__getitem__)
    if number <= 5:
        print(f"{number}. {names[chosen]} is closer than {names[other]}")
print(f"the best after {number} answers:", ", ".join(names[search.best_items(4)]))

plt.show()

# %%
# This reader agrees with the map by construction. A real one will not quite, so search with
# ``noise="unknown"``, and in more than two dimensions. For a table of your own texts, run
# ``arrangements embed texts.csv --out map.csv`` and then ``arrangements ask map.csv``.
