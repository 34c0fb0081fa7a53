"""The typed table that a tree is grown from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from engine.i18n import Message
from engine.reading.advice import attribute_notes, holds_classes, target_notes
from engine.reading.columns import Column, Habits, Kind, Typed
from engine.reading.grid import Ints, Mask, each_column
from engine.reading.notes import LEVELS, Note, option, some
from engine.reading.roles import Reason, is_frame_index, left_out, reason_to_leave_out, suggest_target


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # every column, ignored or not, indexed by row id; only rows that have a target
    notes: list[Note]  # the most pressing first
    target: str
    ignored: list[str]
    columns: Mapping[str, Column] = field(repr=False)
    typed: Mapping[str, Typed] = field(repr=False)

    @property
    def attributes(self) -> list[str]:
        return [name for name in self.columns if name != self.target and name not in self.ignored]

    @property
    def kinds(self) -> dict[str, Kind]:
        return {name: typed.kind for name, typed in self.typed.items()}

    @property
    def has_classes(self) -> bool:
        return holds_classes(self.typed[self.target])

    @property
    def problem(self) -> Note | None:
        """Why no tree can be grown yet, if none can."""
        return next((note for note in self.notes if note.level == "error"), None)


def type_columns(columns: Sequence[Column], habits: Habits) -> dict[str, Typed]:
    """Type each column alone, then let those that show the file's habits settle those that do not."""
    alone = each_column(lambda column: column.typed(habits), columns, len(columns[0].cells))
    typed = {column.name: one for column, one in zip(columns, alone, strict=True)}
    marks = {one.decimal for one in typed.values() if not one.unclear} - {None}
    orders = {one.day_first for one in typed.values() if not one.unclear} - {None}
    shown = replace(
        habits,
        decimal=marks.pop() if len(marks) == 1 and not habits.workbook else habits.decimal,
        day_first=orders.pop() if len(orders) == 1 else habits.day_first,
    )
    return {
        column.name: column.typed(shown) if typed[column.name].unclear else typed[column.name]
        for column in columns
    }


def build_table(
    columns: Sequence[Column], ids: Ints, target: str | None, habits: Habits, file_notes: Iterable[Note]
) -> Table:
    by_name = {column.name: column for column in columns}
    typed = type_columns(columns, habits)
    reasons = {name: reason_to_leave_out(by_name[name], typed[name]) for name in typed}
    if is_frame_index(columns, typed[columns[0].name]):
        reasons[columns[0].name] = "row_label"
    notes = list(file_notes)
    if target is None:
        target = suggest_target(columns, typed, reasons)
        notes.append(
            Note("target", "info", Message("{name} is taken as the target.", name=target), column=target)
        )
    dropped = _dropped(columns, target, reasons)
    ignored = [
        name for name in by_name if name != target and (name in dropped or by_name[name].choices.ignored)
    ]
    for name, column in by_name.items():
        labels = name in dropped or (name != target and column.choices.ignored is not None)
        if (
            labels
            and reasons[name] == "row_label"
            and typed[name].kind == "numeric"
            and not column.choices.kind
        ):
            typed[name] = column.choosing(kind="categorical").typed(habits)
    keep = np.asarray(pd.notna(typed[target].values))
    frame = pd.DataFrame({name: one.values for name, one in typed.items()}, index=pd.Index(ids))
    attributes = {name: one for name, one in typed.items() if name != target and name not in ignored}
    notes += [left_out(name, reason) for name, reason in dropped.items()]
    notes += [note for name in typed if name not in ignored for note in typed[name].notes]
    notes += _gaps(attributes, target, typed[target], keep, ids)
    notes += target_notes(by_name[target], typed[target], int(keep.sum()))
    notes += attribute_notes(attributes, typed[target], keep, ids)
    notes.sort(key=lambda note: LEVELS.index(note.level))
    return Table(frame if keep.all() else frame[keep], notes, target, ignored, by_name, typed)


def _dropped(
    columns: Sequence[Column], target: str, reasons: Mapping[str, Reason | None]
) -> dict[str, Reason]:
    """The columns left out by default. The last attribute never is."""
    usable = [column for column in columns if column.name != target and not column.choices.ignored]
    dropped = {
        column.name: reason
        for column in usable
        if column.choices.ignored is None and (reason := reasons[column.name])
    }
    if usable and len(dropped) == len(usable):
        del dropped[max(reversed(dropped), key=lambda name: dropped[name] not in ("empty", "constant"))]
    return dropped


def _gaps(attributes: Mapping[str, Typed], name: str, target: Typed, keep: Mask, ids: Ints) -> Iterator[Note]:
    if not attributes:
        text = Message("A tree needs at least one column besides the target {name}.", name=name)
        yield Note("no_attributes", "error", text)
    if not keep.any():
        yield Note("no_rows", "error", Message("No row has a value for the target {name} yet.", name=name))
    elif not keep.all():
        text = Message(
            "Rows left out because the target {name} is blank: {count:,} (row {rows}).",
            name=name,
            count=int((~keep).sum()),
            rows=some(np.flatnonzero(~keep) + 1),
        )
        own = option(
            Message("Keep them as a class of their own"), name, kind="categorical", blank_is_category=True
        )
        options = (own,) if holds_classes(target) else ()
        yield Note("no_target", "warning", text, options, name, tuple(ids[~keep].tolist()))
    counts = {column: np.count_nonzero(pd.isna(typed.values) & keep) for column, typed in attributes.items()}
    if total := sum(counts.values()):
        where = some(f"{column} ({count:,})" for column, count in counts.items() if count)
        yield Note(
            "blanks", "info", Message("Blank cells: {count:,}, in {columns}.", count=total, columns=where)
        )
