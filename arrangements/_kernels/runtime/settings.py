"""Numba's settings, read without the half second that importing it takes."""

import os
import sys


def _setting(name: str) -> str:
    if config := sys.modules.get("numba.core.config"):
        return str(getattr(config, name, None) or "")
    return os.environ.get(f"NUMBA_{name}", "")


def jit_is_disabled() -> bool:
    return _setting("DISABLE_JIT") not in ("", "0")


def checks_bounds() -> bool:
    return _setting("BOUNDSCHECK") not in ("", "0")


def cache_root() -> str:
    return _setting("CACHE_DIR")
