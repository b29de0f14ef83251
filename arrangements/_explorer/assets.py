"""The page's files, which ship in the package."""

import functools
from importlib import resources
from pathlib import PurePath

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@functools.cache
def page_files() -> dict[str, str]:
    """By name. They are read once, so that nothing in a request is ever taken for a path."""
    folder = resources.files("arrangements._explorer") / "page"
    wanted = (file for file in folder.iterdir() if PurePath(file.name).suffix in MEDIA_TYPES)
    return {file.name: file.read_text(encoding="utf-8") for file in wanted}
