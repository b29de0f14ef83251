import csv
from pathlib import Path

import numpy as np

import arrangements as ar


def test_of_a_panel_only_the_guesser_is_flagged(run):
    p, q = ar.gaussian_pairs(60, 2, rng=0)
    arr, lines = ar.Arrangement.from_pairs(p, q), ["person,p1,p2,q1,q2,answer"]
    for name, rate in ("exact", 0), ("careless", 0.1), ("guesser", 0.5):
        answers = ar.noise.RandomFlips(rate).answers(arr, [0.2, 0.4], rng=0)
        lines += [",".join([name, *map(str, row)]) for row in np.column_stack([p, q, answers])]
    Path("panel.csv").write_text("\n".join(lines))
    estimates = run("locate panel.csv --box -1 1 --json").facts["estimates"]
    assert [one["no_better_than_chance"] for one in estimates] == [False, False, True]
    words = run("locate panel.csv --box -1 1 --out people.csv").words
    assert "for 1 person, no point explains the answers better than chance" in words
    assert "hold only if every answer is right" in words
    written = csv.DictReader(Path("people.csv").read_text().splitlines())
    assert [row["no_better_than_chance"] for row in written] == ["false", "false", "true"]
