"""The public surface is deliberate, and every part of it has an example."""

import inspect

import pytest

from tests import surface


def test_the_surface_is_the_recorded_one():
    """A released line may gain an optional argument, and may never go."""
    recorded, found = surface.RECORD.read_text(encoding="utf-8").splitlines(), surface.lines()
    assert sorted(set(recorded) - set(found)) == [], "programs rely on these"
    assert sorted(set(found) - set(recorded)) == [], "if meant, run: python -m tests.surface"


@pytest.mark.parametrize(
    "thing", [pytest.param(thing, id=name) for name, thing in surface.named() if callable(thing)]
)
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
