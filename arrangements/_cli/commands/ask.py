"""Find a person's favourite items by asking which of two they prefer."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from arrangements._arrays import Floats
from arrangements._cli import input_options, keyboard, output_files, terminal
from arrangements._cli.ask_files import STATE_STEM, AnswersFile, reserved
from arrangements._cli.commands import ask_start
from arrangements._cli.report import Report, coordinates
from arrangements._exact.numbers import as_floats
from arrangements._learning.search.favourites import favourites
from arrangements._learning.search.newcomer import NewcomerState
from arrangements._learning.search.query import Query
from arrangements._learning.search.session import Search
from arrangements._learning.search.state import state_of
from arrangements._storage.atomic import as_path
from arrangements._tables import write_csv
from arrangements._tables.formats.sources import STANDARD_INPUT
from arrangements._tables.read_geometry import Items
from arrangements._text import counted
from arrangements.errors import InputError

_ANSWERS = {"1": 1, "a": 1, keyboard.LEFT: 1, "2": -1, "b": -1, keyboard.RIGHT: -1, "p": None}
_HELP = "Press 1 or 2 to choose, p to pass, u to undo, q to stop."
_ENDINGS = {
    "stopped": "you stopped",
    "finished": "no question is left that would tell more",
    "sure": "the favourite is as sure as --until asks",
    "limit": "that is as many as --questions allows",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="ITEMS", nargs="?", help="a table of named items and their coordinates")
    add("--model", metavar="FILE", help="in place of ITEMS, a map that `unfold --model` saved")
    add(
        "--state",
        metavar="FILE",
        help=f"saved after each answer, and resumed if it exists (default: a new {STATE_STEM}.npz)",
    )
    add("--out", metavar="ANSWERS", help="keep the answers in a .csv file for `locate`")
    add(
        "--noise",
        metavar="N",
        help="unknown (the default), none if every answer is right, or the share that is wrong",
    )
    add(
        "--top", metavar="K", type=input_options.count, default=5, help="items to list (default: 5)"
    )
    add("--questions", metavar="M", type=input_options.count, help="stop at this many in all")
    add("--until", metavar="P", help="stop once the favourite is this sure, such as 0.9")
    add(
        "--seed", type=input_options.count, help="for the same questions again (default: a new one)"
    )
    group = parser.add_argument_group("reading the file")
    group.add_argument("--kind", choices=["items"], help="what a row is; here always items")
    input_options.add_format(group)
    input_options.add_coordinates(group)
    input_options.add_window(parser)


def run(arguments: Namespace) -> Report:
    input_options.refuse_sphere(arguments, "a search")
    source = ask_start.source(arguments)
    if STANDARD_INPUT in (source, arguments.state):
        raise InputError("standard input is for the keys, so ITEMS and --state must be files")
    output_files.check_suffix("--out", arguments.out, ("", ".csv", ".txt"))
    with reserved(arguments.state, arguments.out, source) as state:
        return _run(arguments, state)


def _run(arguments: Namespace, state: str) -> Report:
    until = None if arguments.until is None else input_options.positive(arguments.until, "--until")
    if until is not None and until > 1:
        raise InputError(f"--until is a chance, such as 0.9, and cannot be {arguments.until}")
    interview = _Interview(*ask_start.start(arguments, state), state, arguments.out)
    if interview.search.history:
        terminal.say(f"Resuming after {counted(len(interview.search.history), 'answer')}.")
        interview.save()
    try:
        with keyboard.pressed() as pressed:
            terminal.say(_HELP)
            ending = interview.conduct(pressed, arguments.questions, until)
    except KeyboardInterrupt:
        if interview.search.history:
            interview.save()
            terminal.note(f"your answers are saved; go on with --state {state}")
        raise
    except InputError:  # such as a full disk
        if os.path.isfile(as_path(state)):
            terminal.note(f"to go on from what was saved, pass --state {state}")
        raise
    return _report(interview, arguments, ending)


@dataclass
class _Interview:
    search: Search
    items: Items
    state: str
    out: str | None
    answers: AnswersFile | None = field(init=False)

    def __post_init__(self) -> None:
        self.answers = AnswersFile(self.out, self._table()) if self.out else None

    def conduct(self, pressed: Iterator[str], most: int | None, until: Fraction | None) -> str:
        """Ask until something ends it, and say what."""
        while most is None or len(self.search.history) < most:
            so_far = ""
            if self.search.history:
                (best,), (chance,) = favourites(state_of(self.search), 1)
                if until is not None and chance >= until:
                    return "sure"
                so_far = f"  ({self.best} so far: {self.name(best)}, {_percent(chance)})"
            query = self.search.ask()
            if query is None:
                return "finished"
            self._show(query, so_far)
            if not self._take(query, pressed):
                return "stopped"
            self.save()
        return "limit"

    def _show(self, query: Query, so_far: str) -> None:
        terminal.say("")
        terminal.say(f"Question {len(self.search.history) + 1}: which do you prefer?{so_far}")
        for key, item in enumerate((query.i, query.j), 1):
            assert item is not None
            terminal.say(f"  {key}  {self.name(item)}")

    def _take(self, query: Query, pressed: Iterator[str]) -> bool:
        """Wait for a key that changes the search. False is the end."""
        for key in pressed:
            if key in _ANSWERS:
                answer = _ANSWERS[key]
                self.search.tell(query, answer)
                chosen = query.i if answer == 1 else query.j
                assert chosen is not None
                terminal.say(f"  >  {self.name(chosen) if answer else 'passed'}")
                return True
            if key == "u" and self.search.history:
                self.search.undo()
                terminal.say("  >  took back the last answer")
                return True
            if key == "q":
                break
            terminal.say("There is nothing to undo." if key == "u" else _HELP)
        return False

    def name(self, item: int) -> str:
        """With its position, if the name alone does not tell which item it is."""
        names = self.items.names or ()
        name = names[item] if names else ""
        if name and names.count(name) == 1:
            return name
        return f"{name or f'item {item + 1}'} {coordinates(self.unscaled(self.items.points[item]))}"

    def unscaled(self, point: Floats) -> Floats:
        scaling = self.items._scaling
        return as_floats(scaling.origin) + as_floats(scaling.unit) * point if scaling else point

    @property
    def best(self) -> str:
        """On a panel's map, distance is not all that makes a favourite."""
        return "best" if isinstance(state_of(self.search), NewcomerState) else "nearest"

    @property
    def has_own_names(self) -> bool:
        names = self.items.names or ("",)
        return all(names) and len(set(names)) == len(names)

    def save(self) -> None:
        self.search.save(self.state)
        self.write_answers()

    def write_answers(self) -> None:
        if self.answers:
            self.answers.write(self._table())

    def _table(self) -> bytes:
        rows = self._by_name() if self.has_own_names else self._by_position()
        return write_csv.encoded("".join(write_csv.csv_lines(rows)))

    def _by_name(self) -> Iterator[list[write_csv.Field]]:
        yield ["winner", "loser"]
        names = self.items.names or ()
        for query, answer in self.search.history:
            if answer and query.i is not None and query.j is not None:
                yield [names[item] for item in (query.i, query.j)[::answer]]

    def _by_position(self) -> Iterator[list[write_csv.Field]]:
        yield [*(f"{end}{axis + 1}" for end in "pq" for axis in range(self.search.dim)), "answer"]
        for query, answer in self.search.history:
            yield [*query.p.tolist(), *query.q.tolist(), ("tie", "p", "q")[answer or 0]]


def _percent(chance: float) -> str:
    """A share of the samples is never certainty."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def _report(interview: _Interview, arguments: Namespace, ending: str) -> Report:
    search, items, report = interview.search, interview.items, Report()
    terminal.say("")
    about = f"{counted(len(items), 'item')} in {counted(search.dim, 'dimension')}"
    report.add("Input", f"{ask_start.source(arguments)}: {about}", kind="items", dim=search.dim)
    scale = items._scaling.name if items._scaling else "none"
    scaled = "" if scale == "none" else f" (scaled by {scale}, as is the window)"
    report.add("Columns", ", ".join(items.columns) + scaled, columns=items.columns, scale=scale)
    if search.window._bounding_box(search.dim):
        input_options.report_window(report, search.window, search.dim)
    passes = sum(answer is None for _, answer in search.history)
    given = len(search.history) - passes
    text = f"{given:,}{f', and {passes:,} passed' if passes else ''}; {_ENDINGS[ending]}"
    report.add("Answers", text, answers=given, passes=passes, ended=ending)
    _report_findings(report, interview, arguments.top, given)
    is_saved = os.path.exists(as_path(interview.state))
    report.facts["state"] = interview.state if is_saved else None
    if is_saved:
        report.add("Saved", f"go on with --state {interview.state}")
    if arguments.out:
        interview.write_answers()
        how = "with --items and the same flags" if interview.has_own_names else "with this window"
        report.add("Wrote", f"{arguments.out}, for `arrangements locate` {how}", out=arguments.out)
    if interview.answers and (earlier := interview.answers.earlier):
        report.add("Kept", f"{earlier}, with what {arguments.out} held before", earlier=earlier)
    return report


def _report_findings(report: Report, interview: _Interview, top: int, given: int) -> None:
    found, names = interview.search.estimate(), interview.items.names
    point, interval = interview.unscaled(found.point), interview.unscaled(found.interval(0.9).T).T
    nearest = [
        {"item": item, "name": names[item] if names else None, "chance": chance}
        for item, chance in zip(
            *(part.tolist() for part in favourites(state_of(interview.search), top))
        )
    ]
    report.facts.update(point=point, interval=interval, nearest=nearest)
    report.facts.update(violated=found.violated, on_boundary=found.on_boundary)
    if not given:
        return
    wrong = f"it contradicts {len(found.violated):,} of {counted(given, 'answer')}"
    edge = ", and is pressed against the window, so your ideal may lie beyond it"
    report.add("Ideal point", f"{coordinates(point)}; {wrong}{edge * found.on_boundary}")
    for rank, one in enumerate(nearest):
        chance = _percent(one["chance"]) + " likely to be your favourite" * (not rank)
        report.add(
            "" if rank else interview.best.title(),
            f"{rank + 1}. {interview.name(one['item'])}: {chance}",
        )
