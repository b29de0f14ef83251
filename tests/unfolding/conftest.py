import pytest

from tests.unfolding.made_up import few_splits


@pytest.fixture(autouse=True)
def _fits_are_quick():
    with few_splits():
        yield
