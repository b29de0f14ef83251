"""
"This one or that one?" finds a favourite colour, slips and all
===============================================================

Few people can give the red, green and blue of their favourite colour, but anyone can say which of
two they prefer. The items here are Matplotlib's named colours, as points of the RGB cube.

Our simulated person likes a colour better the nearer it is to their favourite. They waver over
close calls, and one time in twenty they press the wrong key. The search is told none of this. With
``noise="unknown"`` it keeps a posterior over the ideal point *and* over how reliable the answers
are, and asks whatever it expects to learn the most from.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import CSS4_COLORS, to_rgb
from scipy.spatial import KDTree

import arrangements as ar

plt.style.use(ar.plot.STYLE)
FAVOURITE, QUESTIONS = "goldenrod", 40
palette = {to_rgb(code): name for name, code in CSS4_COLORS.items()}  # some have two names
colours, names = np.array(list(palette)), list(palette.values())
favourite, nearest = names.index(FAVOURITE), KDTree(colours)

rng, person = np.random.default_rng(2), ar.noise.Gaussian(0.03, lapse=0.05)
search = ar.Search(ar.Box(0, 1), items=colours, noise="unknown", rng=2)
rows, slips, chances = [], [], []
for number in range(1, QUESTIONS + 1):
    query = search.ask()
    question = ar.Arrangement.from_pairs([query.p], [query.q])
    (answer,) = person.answers(question, colours[favourite], rng=rng)
    search.tell(query, answer)
    chosen, other = (query.i, query.j) if answer > 0 else (query.j, query.i)
    rows.append([chosen, other, search.best_items(1)[0]])
    if answer != question.signs(colours[favourite])[0]:
        slips.append(number)
    chances.append(np.mean(nearest.query(search.samples)[1] == favourite))

figure, (top, bottom) = plt.subplots(2, sharex=True, figsize=(10, 5.5))
figure.suptitle(f"Looking for {FAVOURITE} among {len(names)} colours")
numbers = np.arange(1, QUESTIONS + 1)
for height, swatches in zip((2.3, 1.3, 0), np.transpose(rows)):
    top.bar(numbers, 0.9, 0.86, height - 0.45, color=colours[swatches], ec="0.6", lw=0.5)
top.set_yticks([2.3, 1.3, 0], ["preferred", "rejected", "best guess"], size=13)
top.tick_params(length=0)
top.spines[:].set_visible(False)
top.plot(slips, np.full(len(slips), 3.05), "kv", ms=8)
bottom.plot(numbers, chances, "o-", color=FAVOURITE, ms=5)
bottom.plot(slips, np.take(chances, np.subtract(slips, 1)), "kv", ms=10, label="a wrong answer")
bottom.set(xlabel="question", xlim=(0.3, QUESTIONS + 0.7))
bottom.set(ylabel=f"belief in\n{FAVOURITE}", ylim=(-0.05, 1.05))
bottom.yaxis.set_major_formatter("{x:.0%}")
bottom.legend(loc="upper left")

print("wrong answers:", slips)
print("best guesses:", ", ".join(names[item] for item in search.best_items(3)))

plt.show()

# %%
# Each column is one question. The two colours need not be anything like the favourite: what counts
# is where their bisector passes. A wrong answer is a setback, and later answers outvote it.
#
# Wrong answers are far more than one in twenty, because a good question is a close call. For the
# same reason confidence lags behind the best guess: from close calls alone it takes a while to tell
# a careful person from one who is guessing.
#
# Play it yourself
# ----------------
# Run ``arrangements explore`` and open "Twenty questions". For the terminal, write a table with the
# columns ``name, red, green, blue`` and run ``arrangements ask colours.csv --until 0.9``.
#
# Expect to be a harder case than the simulation. Distance in the RGB cube is a crude model of how
# alike two colours look, and a person who loves both blue and orange has no single ideal point.
