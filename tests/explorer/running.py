"""A real explorer and a real Chromium, for the tests and the benchmark."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
LINKS = json.loads((Path(__file__).parents[1] / "samples" / "links-1.json").read_text())


@contextmanager
def explorer(*arguments):
    """The command's process, and the address that it printed."""
    command = [sys.executable, "-m", "arrangements", "explore", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*command, "--json", *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, json.loads(line)["url"]
        finally:
            process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()
