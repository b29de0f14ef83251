"""
Contradictory answers still have a nearest cell
===============================================

Someone answers 30 comparisons, and slips on four. No point agrees with all that they said, so the
answers have no cell. Each cell contradicts some number of them, and the nearest the fewest.

That number is a proof: at least so many answers are wrong, wherever the ideal point is. The search
finds it without listing the cells, and names the answers that the nearest cell contradicts.
"""

import matplotlib.pyplot as plt
import numpy as np

import arrangements as ar

plt.style.use(ar.plot.STYLE)

arr = ar.Arrangement.from_pairs(*ar.gaussian_pairs(30, 2, rng=1))
window, truth, slips = ar.Ball(), np.array([0.33, -0.2]), [2, 9, 17, 24]
answers = arr.signs(truth).copy()
answers[slips] *= -1

nearest = arr.nearest_cell(answers, window)
cells = arr.cells(window)
errors = (cells.signs != answers).sum(axis=1)
assert nearest.optimal
assert nearest.least == errors.min()
print(f"slips: {slips}; doubted: {nearest.violated.tolist()}")

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 5), layout="constrained")
ar.plot.cells(cells, color=errors, ax=left)
left.set_title("Answers that each cell contradicts")

ties = list(arr.cells_near(answers, nearest.least, window))
assert len(ties) == (errors == nearest.least).sum()
ar.plot.hyperplanes(arr, window, answers=answers, highlight=nearest.violated, ax=right)
for cell in ties:
    is_found = cell == nearest
    colour, label = ("#0072b2", "nearest cell") if is_found else ("#8fc3e3", "just as near")
    right.fill(*cell.polygon().exterior.xy, color=colour, label=label)
right.set_title(f"The {nearest.least} answers that the nearest contradicts")
for ax in left, right:
    ax.plot(*truth, "*", color="#d55e00", markersize=14, mec="white", label="ideal point")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
figure.legend(*right.get_legend_handles_labels(), loc="outside lower right", ncols=3)

plt.show()

# %%
# The doubted answers need not be the slips. A slip on a line that passes close to the ideal point
# just moves the cell across that line, and leaves no contradiction to find. And where cells tie,
# each has its own account of what went wrong.
