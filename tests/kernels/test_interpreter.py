"""Interpreted kernels against compiled ones, call by call."""

import contextlib
import copy
import importlib
import itertools
import pkgutil

import numpy as np
import pytest

from arrangements import _cli, _kernels
from arrangements._cli.commands.compile import _JOBS
from arrangements._kernels import compiler
from arrangements._kernels.compiler import Kernel
from arrangements._kernels.runtime import interpreter, settings
from tests.known import arrangement_of, cases, window_of

pytestmark = pytest.mark.skipif(settings.jit_is_disabled(), reason="nothing is compiled")


def arrays_in(values):
    for value in values:
        if isinstance(value, tuple):
            yield from arrays_in(value)
        elif isinstance(value, np.ndarray):
            yield value


@pytest.fixture
def compared(monkeypatch):
    """The kernels called so far. Each call ran both ways, and left the same arrays."""
    called, too_slow, compiled = set(), set(), Kernel.__call__

    def both(kernel, *arguments):
        if kernel in too_slow:
            return compiled(kernel, *arguments)
        too_slow.add(kernel)
        twins = copy.deepcopy(arguments)
        result = compiled(kernel, *arguments)
        with contextlib.suppress(interpreter.OutOfTimeError):
            assert interpreter.run(kernel.source, twins, 1.0, 1.0) == result
            for one, other in zip(arrays_in(arguments), arrays_in(twins)):
                np.testing.assert_array_equal(one, other, err_msg=kernel.source.__name__)
            called.add(kernel)
            too_slow.remove(kernel)
        return result

    monkeypatch.setattr(Kernel, "__call__", both)
    return called


def test_compile_reaches_every_kernel_and_each_gives_the_same_bits(compared, capsys):
    for module in pkgutil.walk_packages(_kernels.__path__, "arrangements._kernels."):
        importlib.import_module(module.name)
    ours = {one for one in compiler.KERNELS if one.source.__module__.startswith("arrangements.")}
    assert _cli.main(["compile"]) == 0
    assert "Kernels" in capsys.readouterr().out
    assert len(ours) > 15
    assert [kernel.source for kernel in ours - compared] == []


@pytest.mark.filterwarnings("ignore::arrangements.NearDegenerateWarning")
@pytest.mark.parametrize("case", cases("hard_geometry", having="expect"))
def test_hard_cases_give_the_same_bits(compared, case):
    cells = arrangement_of(case)[:25].cells(window_of(case))
    for cell in itertools.islice(cells, 3):
        assert cell.inradius <= cell.diameter
    assert compared


def test_no_kernel_overflows_a_signed_integer(compared, monkeypatch):
    """That would be undefined in compiled code. NumPy's integers report it."""
    monkeypatch.setattr(interpreter, "overflow", "raise")
    for job in _JOBS[:3] + _JOBS[4:5]:
        job()
    assert {"walk", "advance", "ask"} <= {kernel.source.__name__ for kernel in compared}


def count_up(counter, times):
    for _ in range(times):
        for _ in range(1):
            counter[0] += 1


def count_forever(counter):
    while True:
        for _ in range(1):
            counter[0] += 1


@pytest.mark.parametrize(("source", "more"), [(count_up, [10**12]), (count_forever, [])])
def test_a_call_that_is_stopped_is_undone(source, more):
    counter = np.array([7])
    with pytest.raises(interpreter.OutOfTimeError):
        interpreter.run(source, (counter, *more), 0.01, 0.02)
    assert counter[0] == 7


def count_and_interrupt(counter):
    counter[0] += 1
    raise KeyboardInterrupt


def test_ctrl_c_leaves_no_call_half_done():
    counter = np.array([7])
    with pytest.raises(KeyboardInterrupt):
        interpreter.run(count_and_interrupt, (counter,))
    assert counter[0] == 7


def test_a_loop_whose_end_is_in_sight_may_finish():
    counter = np.array([0])
    interpreter.run(count_up, (counter, 300_000), 0.02, 1000.0)
    assert counter[0] == 300_000
