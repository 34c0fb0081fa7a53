"""The grid of cells.

Streamlit's editor reports all edits since it was drawn, and forgets them if its input changes. So it keeps
one fixed sheet while the workspace holds what its edits made of that sheet, and is replaced otherwise.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

import pandas as pd
import streamlit as st

from engine.i18n import _
from engine.reading import Sheet
from ui import workspace
from ui.messages import callback_errors

ROWS_SHOWN = 1_000
CELLS_SHOWN = 50_000
_ROW_HEIGHT = 28
_HEIGHT = 434


@dataclass
class Draft:
    base: Sheet
    rows: range  # the positions on show
    result: Sheet
    key: str = field(default_factory=lambda: f"grid-{token_hex(4)}")

    def frame(self) -> pd.DataFrame:
        """Columns go by position, since Streamlit reserves some names."""
        cells = self.base.cells.iloc[self.rows.start : self.rows.stop]
        numbers = pd.RangeIndex(self.rows.start + 1, self.rows.start + 1 + len(cells))
        return cells.set_axis(numbers).set_axis(list(self._names), axis="columns")

    def edited(self, edits: Mapping[str, Any]) -> Sheet:
        ids, names = self.base.ids[self.rows.start :], self._names
        cells = {
            (int(ids[int(row)]), names[column]): value
            for row, values in edits["edited_rows"].items()
            for column, value in values.items()
            if column in names
        }
        added = [{name: row.get(column) for column, name in names.items()} for row in edits["added_rows"]]
        return self.base.set_cells(cells).delete_rows(ids[edits["deleted_rows"]].tolist()).add_rows(added)

    def headings(self) -> dict[str, Any]:
        target = self.base.table.target
        return {
            column: st.column_config.TextColumn(f"→ {name}" if name == target else name)
            for column, name in self._names.items()
        }

    @property
    def _names(self) -> dict[str, str]:
        return {f"c{position}": name for position, name in enumerate(self.base.names)}


def grid(sheet: Sheet) -> None:
    place = st.container(key="grid")
    size = min(ROWS_SHOWN, CELLS_SHOWN // len(sheet.columns))
    start = _first_row(len(sheet.ids), size)
    draft = _draft(sheet, range(start, start + size))
    place.data_editor(
        draft.frame(),
        column_config=draft.headings(),
        # A new row goes to the end of the table, so it can be typed only where the end is on show.
        num_rows="dynamic" if draft.rows.stop >= len(draft.base.ids) else "delete",
        hide_index=False,
        disabled=["_index"],
        height=_HEIGHT,
        row_height=_ROW_HEIGHT,
        placeholder="",
        key=draft.key,
        on_change=_apply,
        args=(draft,),
    )


def _first_row(rows: int, size: int) -> int:
    if rows <= size:
        st.caption(
            _("Click a cell and type. The bottom line adds a row; tick rows at the left to delete them.")
        )
        return 0
    with st.container(horizontal=True, vertical_alignment="center"):
        start = (st.pagination(-(-rows // size), key="grid_page", max_visible_pages=5) - 1) * size
        st.caption(
            _(
                "Showing rows {first:,} to {last:,} of {rows:,}. The tree uses them all.",
                first=start + 1,
                last=min(rows, start + size),
                rows=rows,
            )
        )
    return start


def _draft(sheet: Sheet, rows: range) -> Draft:
    draft: Draft | None = st.session_state.get("draft")
    if not (draft and draft.key in st.session_state and draft.result is sheet and draft.rows == rows):
        draft = st.session_state["draft"] = Draft(sheet, rows, sheet)
    return draft


@callback_errors()
def _apply(draft: Draft) -> None:
    del st.session_state["draft"]  # if the edit is refused, the grid starts again from the workspace
    draft.result = draft.edited(st.session_state[draft.key])
    workspace.update(sheet=draft.result)
    st.session_state["draft"] = draft
