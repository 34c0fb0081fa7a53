"""The fields of one case. It starts as a row of the table, so there is always a path to show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from math import floor, inf, log10
from typing import Any

import pandas as pd
import streamlit as st

from engine.encoding.attributes import Attribute
from engine.i18n import _
from engine.tree.tree import Tree
from ui.text import markdown
from ui.widgets import bound
from ui.workspace import Workspace

_KEY = "predict-case"
_FIELDS_SHOWN = 12
_EARLIEST, _LATEST = date(1, 1, 2), date(9999, 12, 30)


@dataclass
class _Case:
    table: str  # the key of the sheet that it belongs to
    row: int = 1
    edits: dict[str, Any] = field(default_factory=dict)

    def start_from(self, row: int) -> None:
        self.row, self.edits = row, {}


def case_form(workspace: Workspace, tree: Tree) -> pd.DataFrame:
    """Draw the fields, and return the case as a frame of one row."""
    case: _Case | None = st.session_state.get(_KEY)
    if case is None or case.table != workspace.sheet.key:
        case = st.session_state[_KEY] = _Case(workspace.sheet.key)
    typed, attributes = workspace.table.typed, tree.schema.attributes
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        last = len(workspace.sheet.ids)
        st.number_input(_("Start from row"), 1, last, **bound("case-row", case.row, case.start_from))
        blanks = dict.fromkeys(attribute.name for attribute in attributes)
        st.button(_("Clear"), key="case-clear", on_click=case.edits.update, args=(blanks,))
    values = {item.name: typed[item.name].values[case.row - 1] for item in attributes} | case.edits

    def show(positions: list[int]) -> None:
        for position in positions:
            name = attributes[position].name
            known, change = workspace.table.frame[name].dropna(), partial(case.edits.__setitem__, name)
            _field(attributes[position], known, values[name], f"case-{position}", change)

    # Nodes are numbered level by level, so this is the order in which the tree asks.
    asked = [position for position in pd.unique(tree.nodes["attribute"]).tolist() if position >= 0]
    first = asked[:_FIELDS_SHOWN]
    show(first)
    unasked = [position for position in range(len(attributes)) if position not in asked]
    if others := asked[_FIELDS_SHOWN:] + unasked * tree.rules.surrogates:
        section = st.expander(_("Other columns"), key="case-others", on_change="rerun")
        if section.open:
            with section:
                show(others)
    elif unasked:
        st.caption(_("The tree never asks about the other columns."))
    return pd.DataFrame([values])


def _field(
    attribute: Attribute, column: "pd.Series[Any]", value: Any, key: str, change: Callable[[Any], None]
) -> None:
    label, blank, value = markdown(attribute.name), _("blank"), None if pd.isna(value) else value
    # Each kind of field has a key of its own, since another table may put another kind in this place.
    if attribute.kind == "date":
        moment = None if value is None else pd.Timestamp(value).floor("us").to_pydatetime()
        if (column == column.dt.normalize()).all():
            day = bound(f"{key}-day", moment and moment.date(), change)
            st.date_input(label, None, _EARLIEST, _LATEST, format="YYYY-MM-DD", **day)
        else:
            time = bound(f"{key}-time", moment, change)
            st.datetime_input(label, None, _EARLIEST, _LATEST, format="YYYY-MM-DD", **time)
    elif attribute.kind == "numeric" or attribute.cuts is not None:
        number = bound(f"{key}-number", None if value is None else float(value), change)
        st.number_input(label, value=None, step=_step(column), format="%.15g", placeholder=blank, **number)
    else:
        options = list(dict.fromkeys([*attribute.categories, *([] if value is None else [value])]))
        category = bound(f"{key}-category", value, change)
        st.selectbox(label, options, None, placeholder=blank, accept_new_options=True, **category)


def _step(column: "pd.Series[float]") -> float:
    """A power of ten that crosses the column's range in some tens of clicks."""
    spread = float(column.max() - column.min())
    step = 10.0 ** floor(log10(spread) - 1) if 0 < spread < inf else 1.0
    return max(step, 1.0) if (column % 1 == 0).all() else step
