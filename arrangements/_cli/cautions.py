"""What `locate` says about estimates that should not be taken at face value."""

from typing import Any

from arrangements._cli.report import Report
from arrangements._text import counted


def add_cautions(report: Report, facts: list[dict[str, Any]], noun: str) -> None:
    """`facts` has an entry for each estimate, and `noun` is what people gave: "rating", say."""

    def who(key: str) -> str:
        count = sum(one["people"] for one in facts if one[key])
        return "" if len(facts) == 1 else f"for {counted(count, 'person', 'people')}, "

    if any(one["no_better_than_chance"] for one in facts):
        report.add(
            "Chance",
            f"{who('no_better_than_chance')}no point explains the {noun}s better than chance, so "
            "the estimate means little. They may be guesses, or too few, or depend on something "
            "that the columns do not hold.",
        )
    if any(one["on_boundary"] for one in facts):
        report.add(
            "At the edge",
            f"{who('on_boundary')}the best fit is pressed against the window, so the ideal point "
            "may lie beyond it, or there may be none. --ball or --box sets a wider window.",
        )
    if len(facts) > 1 and any(one["error_bound"] is not None for one in facts):
        report.add("Error bounds", f"those of --out and --json hold only if every {noun} is right")
