"""Listing cells as Rada and Černý (2018) do, with every LP warm-started in HiGHS."""

import time

import highspy
import numpy as np

_INFINITY = highspy.kHighsInf
_DECIDED = highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible


class Cone:
    """Points (1, x), scaled up until each row that has been given a side clears it by one."""

    def __init__(self, rows):
        self.solver, width = highspy.Highs(), rows.shape[1]
        settings = {"output_flag": False, "presolve": "off", "solver": "simplex", "threads": 1}
        for name, value in settings.items():
            self.solver.setOptionValue(name, value)
        self.solver.addVars(width, [1] + [-_INFINITY] * (width - 1), [_INFINITY] * width)
        for row in rows:
            self.solver.addRow(-_INFINITY, _INFINITY, width, np.arange(width, dtype=np.int32), row)

    def take(self, row, sign):
        """Require one side of a row, or with a sign of 0 neither."""
        low, high = 1 if sign > 0 else -_INFINITY, -1 if sign < 0 else _INFINITY
        self.solver.changeRowBounds(row, low, high)

    def point(self):
        self.solver.run()
        if self.solver.getModelStatus() not in _DECIDED:  # now and then a warm start fails
            self.solver.clearSolver()
            self.solver.run()
        if self.solver.getModelStatus() != _DECIDED[0]:
            return None
        return np.array(self.solver.getSolution().col_value)


def list_cells(normals, offsets, budget=3.0):
    """The signs found within a budget of CPU seconds, the seconds, and whether that was all."""
    rows, found = np.column_stack([-offsets, normals]), []
    cone, signs = Cone(rows), np.zeros(len(rows), dtype=np.int8)
    start = time.process_time()

    def visit(row, witness):
        if row == len(rows):
            found.append(signs.tobytes())
            return
        near = 1 if rows[row] @ witness > 0 else -1
        for sign in (near, -near):
            if sign != near and time.process_time() - start > budget:
                break
            signs[row] = sign
            cone.take(row, sign)
            # The witness answers for its own side, unless it lies on the hyperplane.
            is_free = sign == near and abs(rows[row] @ witness) > 1e-9 * abs(witness).max()
            point = witness if is_free else cone.point()
            if point is not None:
                visit(row + 1, point)
        cone.take(row, 0)

    visit(0, np.r_[1, np.random.default_rng(0).normal(scale=0.3, size=normals.shape[1])])
    seconds = time.process_time() - start
    return found, seconds, seconds <= budget


def cells_per_second(normals, offsets, budget=3.0):
    found, seconds, _ = list_cells(normals, offsets, budget)
    return len(found) / seconds
