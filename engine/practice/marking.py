"""Mark a number that a student has typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor, log10

from engine.explaining import words
from engine.i18n import _
from engine.practice import mistakes
from engine.practice.entries import Entry, read_entry
from engine.practice.lines import Line, Problem
from engine.practice.rounding import by_hand
from engine.splitting.impurity import gain_ratio


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool
    reason: str = ""  # such as a `Mistake`
    text: str = ""


RIGHT = Verdict(True)


def unreadable() -> Verdict:
    return Verdict(False, "unreadable", _("Type one number, such as 0.375 or 3/8."))


def mark_number(
    problem: Problem, line: Line, text: str, earlier: Mapping[Line, str] | None = None
) -> Verdict:
    """`earlier` holds what the student typed on other lines, so that an error is traced to where it began."""
    verdicts = [_mark(problem, line, entry, earlier or {}) for entry in read_entry(text)]
    return max(verdicts, key=lambda one: (one.right, one.reason != "wrong"), default=unreadable())


def _mark(problem: Problem, line: Line, entry: Entry, earlier: Mapping[Line, str]) -> Verdict:
    exact, least = problem.value(line), _least_places(problem, line)
    # 0.5 stands for 0.500, and nobody is held to a fourth decimal.
    places = least if entry.places == least else least + 1
    unit = 10.0**-places

    def matches(value: float) -> bool:
        return _is_at(entry, value, unit)

    if matches(exact) or any(one.value == entry.value for one in read_entry(words.score(exact))[:1]):
        return RIGHT
    if any(map(matches, _totals(problem, line))):
        said = _("Right, as a total squared error. Per row, this line is {value}.", value=words.score(exact))
        return Verdict(True, "total", said)
    slack = 10.0 ** -(least + 1)
    neighbours = list(mistakes.neighbours(problem, line))
    # Rounding never excuses a number that is plainly another attribute's.
    if abs(entry.value - exact) < 1.5 * unit or not any(matches(value) for _name, value in neighbours):
        kept = range(places, least + 3)
        if abs(entry.value - exact) < 40 * slack and any(map(matches, by_hand(problem, line, kept))):
            said = _("Right. With no rounding on the way it is {value}.", value=words.score(exact))
            return Verdict(True, "rounded", said)
    if (carried := _carried(problem, line, earlier)) is not None and abs(entry.value - carried) <= unit:
        return Verdict(
            False, "carried", _("This follows from your earlier lines, but one of those is wrong.")
        )
    slips = [*mistakes.slips(problem, line), *neighbours, *mistakes.other_cuts(problem, line)]
    near = [
        (not matches(value), order, mistake)
        for order, (mistake, value) in enumerate(slips)
        if abs(entry.value - value) <= min(unit / 2 + slack, abs(entry.value - exact) - unit / 100)
    ]
    if near:
        mistake = min(near)[2]
        return Verdict(False, mistake, _(mistakes.MESSAGES[mistake], impurity=problem.measure.impurity))
    if entry.places is not None and 0 < entry.places < least and _is_at(entry, exact, 10.0**-entry.places):
        return Verdict(False, "coarse", _("Give more decimals."))
    if abs(entry.value - exact) <= 5 * slack:
        return Verdict(False, "close", _("Close, but not quite. Keep more decimals on the way."))
    return Verdict(False, "wrong", _("Not right yet."))


def _is_at(entry: Entry, value: float, unit: float) -> bool:
    """Whether `value` rounds to the entry. A half may go either way."""
    return abs(entry.value - value) <= unit * (0.5 + 1e-6)


def _least_places(problem: Problem, line: Line) -> int:
    """Two decimals; for regression, what the size of the node's own numbers calls for."""
    scale = abs(problem.node.mean) if line.kind == "mean" else problem.node.impurity
    if not problem.tree.rules.regression or line.kind == "share" or not scale:
        return 2
    size = floor(log10(scale))
    return max(-100, min(2 - size if size >= 0 else 1 - size, 100))


def _totals(problem: Problem, line: Line) -> list[float]:
    """Books such as Li Hang's compare squared errors, and never divide them by the rows."""
    if not problem.tree.rules.regression:
        return []
    if group := problem.group_of(line):
        return [group.loss]
    if line.test is None or line.kind == "share":
        return []
    split = problem.split(line.test)
    left = split.remainder * split.known.weight
    if line.kind == "remainder":
        return [left]
    return [split.known.loss - left] + ([] if split.blank else [left])


def _carried(problem: Problem, line: Line, earlier: Mapping[Line, str]) -> float | None:
    """The line as it follows from the student's own earlier numbers, if any of those is wrong."""
    values, spoilt = [], False
    for needed in problem.needs(line):
        text = earlier.get(needed, "")
        entries = read_entry(text)
        if entries and not mark_number(problem, needed, text).right:
            own: float | None = min(
                (one.value for one in entries), key=lambda v: abs(v - problem.value(needed))
            )
        else:
            own = None if entries else _carried(problem, needed, earlier)
        spoilt |= own is not None
        values.append(problem.value(needed) if own is None else own)
    if not spoilt or line.test is None:
        return None
    if line.kind == "remainder":
        return sum(share * impurity for share, impurity in zip(values[::2], values[1::2], strict=True))
    if line.kind == "ratio":
        return gain_ratio(*values)
    return (
        problem.split(line.test).known_share * (values[0] - values[1]) - problem.candidate(line.test).penalty
    )
