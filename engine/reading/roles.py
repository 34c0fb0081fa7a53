"""Which column is the target, and which columns say nothing that a tree should learn."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engine.i18n import Message
from engine.reading.columns import Column, Typed
from engine.reading.grid import matches
from engine.reading.notes import Note, option

Reason = Literal["row_label", "constant", "free_text", "empty", "remarks"]

_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|[rtu]id)|.*[a-z\u4e00-\u9fff]I[Dd]|.*[编序学工单账证卡]号码?|"
    r"(?i:(?:tele)?phone(?:[ _](?:no|number))?)|.*(?:手机|电话)(?:号码?)?"
)
# These also name real attributes, so the values must look like labels too.
_LABEL_NAME = re.compile(
    r"(?i)#|№|(?:.*[\W_])?(?:no|nr|num|number|name)\.?|n[°º]|s/?n|index|idx|row(?:names?)?|unnamed: ?0|"
    r"example|instance|case|sample|obs|observation|record|item|day|serial|key|code|customer|patient|"
    r"student|person|subject|序|行号|号码|样本|样例|实例|.*(?:姓名|名称|名字)"
)
_REMARK_NAME = re.compile(r"(?i)notes?|comments?|remarks?|备注|说明|注释")
_UNIQUE_FROM = 8  # in fewer rows, real categories often all differ


def reason_to_leave_out(column: Column, typed: Typed) -> Reason | None:
    known = int(np.count_nonzero(pd.notna(typed.values)))
    if not known:
        return "empty"
    if (column.unnamed or _REMARK_NAME.fullmatch(column.name)) and known <= len(typed.values) / 4:
        return "remarks"
    if known < 2:
        return None
    if typed.kind == "categorical":
        return _reason_for_text(column, typed, known)
    if known == len(typed.values) and typed.values.min() == typed.values.max():
        return "constant"
    return "row_label" if typed.kind == "numeric" and _numbers_label_rows(column, typed, known) else None


def is_frame_index(columns: Sequence[Column], first: Typed) -> bool:
    """The row labels that pandas and R write without a name. After filtering they are any whole numbers."""
    unnamed = columns[0].unnamed or columns[0].name == "Unnamed: 0"
    if not unnamed or first.kind != "numeric" or any(column.unnamed for column in columns[1:]):
        return False
    values = first.values
    return (
        len(values) > 3
        and bool(((values >= 0) & (values % 1 == 0)).all())
        and len(np.unique(values)) == len(values)
    )


def _reason_for_text(column: Column, typed: Typed, known: int) -> Reason | None:
    distinct = len(typed.categories)
    if distinct == 1:
        return "constant" if known == len(typed.values) else None
    if distinct >= 0.9 * known and _ID_NAME.fullmatch(column.name):
        return "row_label"
    if typed.mostly_values or distinct < known / 2:
        return None
    length = pc.mean(pc.utf8_length(typed.categories)).as_py()
    prose = length > 30 or matches(typed.categories[:100], r"(?:\S+ ){4,}.*|.*[一-鿿]{10}.*").mean() > 0.5
    if prose and distinct >= 5 and distinct > 0.8 * known:
        return "free_text"
    if distinct == known and (_LABEL_NAME.fullmatch(column.name) or column.unnamed or _serial(typed, known)):
        return "row_label" if known > 2 else None
    return "row_label" if known >= _UNIQUE_FROM and distinct >= 0.95 * known else None


def _serial(typed: Typed, known: int) -> bool:
    """Codes such as D1, D2, D3."""
    stems = pc.replace_substring_regex(typed.categories[:100], r"\d+$", "#")
    return known >= 4 and len(pc.unique(stems)) == 1


def _numbers_label_rows(column: Column, typed: Typed, known: int) -> bool:
    if _ID_NAME.fullmatch(column.name) or matches(column.cells[:20], r"0\d{2,}").any():
        values = typed.values[~np.isnan(typed.values)]
        return bool((values % 1 == 0).all()) and len(np.unique(values)) >= 0.9 * known
    if column.unnamed or _LABEL_NAME.fullmatch(column.name):
        return counts_rows(typed, gaps=not column.unnamed or known >= _UNIQUE_FROM)
    return False


def counts_rows(typed: Typed, gaps: bool = False) -> bool:
    """Whether the values run 1, 2, 3 or 0, 1, 2; with `gaps`, even after rows were shuffled or deleted."""
    if typed.kind != "numeric" or (not gaps and typed.values[:2].tolist() not in ([0, 1], [1, 2])):
        return False
    values = typed.values[~np.isnan(typed.values)]
    if len(values) < 3 or values.min() < 0 or (values[:100] % 1).any():
        return False
    if gaps:
        return bool(values.max() < 1.5 * len(values)) and len(np.unique(values)) == len(values)
    return bool((np.diff(values) == 1).all())


def suggest_target(
    columns: Sequence[Column], typed: Mapping[str, Typed], reasons: Mapping[str, Reason | None]
) -> str:
    """The last column, unless it is plainly an ID, a date or a remark."""
    for column in columns[:0:-1]:
        reason = reasons[column.name]
        named = _ID_NAME.fullmatch(column.name) or _REMARK_NAME.fullmatch(column.name)
        aside = reason in ("free_text", "remarks") or (reason and named) or column.choices.ignored
        if not (aside or reason == "empty" or typed[column.name].kind == "date"):
            return column.name
    return columns[-1].name


def left_out(name: str, reason: Reason) -> Note:
    text = {
        "row_label": Message(
            "{name} is left out as a row label: it tells rows apart but predicts nothing.", name=name
        ),
        "constant": Message("{name} is left out because every row has the same value.", name=name),
        "free_text": Message("{name} is left out because it is free text.", name=name),
        "empty": Message("{name} is left out because it is empty.", name=name),
        "remarks": Message("{name} is left out because it holds only a few remarks.", name=name),
    }[reason]
    return Note(reason, "info", text, (option(Message("Put it back"), name, ignored=False),), name)
