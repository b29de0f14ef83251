"""The public surface is deliberate, and every part of it has an example."""

import inspect

import pytest

import arrangements as ar

NAMES = """
    Arrangement ArrangementError Ball Box Cell CellComplex Estimate InconsistentAnswersError
    InputError LimitError Minimizer NearDegenerateWarning Polytope Query Ranking Search
    TooManyCellsError embed_texts estimate estimate_from_ratings families gaussian_pairs
    hit_and_run hit_and_run_path load_cells minimize noise plot policies rank_items read
    read_answers read_items theory
"""


def public(space, prefix):
    for name in space.__all__:
        thing = getattr(space, name)
        if inspect.ismodule(thing):
            yield from public(thing, f"{prefix}.{name}")
        else:
            yield pytest.param(thing, id=f"{prefix}.{name}")


def test_the_top_level_names_are_these():
    assert sorted(ar.__all__) == sorted(NAMES.split())


@pytest.mark.parametrize("thing", list(public(ar, "ar")))
def test_a_public_name_and_its_members_have_examples(thing):
    members = {
        name: member
        for name, member in (inspect.getmembers(thing) if inspect.isclass(thing) else ())
        if name[0] != "_"
        and (inspect.isfunction(member) or hasattr(member, "fget") or hasattr(member, "func"))
    }
    lacking = [
        name
        for name, part in {"itself": thing, **members}.items()
        if ">>>" not in (inspect.getdoc(part) or "")
    ]
    assert not lacking
