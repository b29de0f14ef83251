import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from arrangements._cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def facts(self):
        return json.loads(self.out)

    @property
    def words(self):
        """The report, however it was wrapped."""
        return " ".join(self.out.split())


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a scratch folder that holds a few small files."""
    monkeypatch.chdir(tmp_path)
    Path("items.csv").write_text("name,x,y\ntea,0,0\ncola,7,1\nmilk,2,8\n=juice,-6,3\n")
    Path("triangle.csv").write_text("a1,a2,b\n1,0,0\n0,1,0\n1,1,1\n")
    Path("axes.csv").write_text("a1,a2,b\n1,0,0\n0,1,0\n-2,0,0\n")

    def run(line):
        return Outcome(main(line.split()), *capsys.readouterr())

    return run
