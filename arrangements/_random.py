"""The `rng=` argument."""

from typing import Any

import numpy as np

from arrangements.errors import InputError


def generator(rng: Any) -> np.random.Generator:
    """The generator that an `rng=` argument stands for."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise InputError(
            f"rng must be None, a seed that is not negative, or a NumPy Generator, not {rng!r}"
        ) from None
