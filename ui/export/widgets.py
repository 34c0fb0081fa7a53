"""Pieces that the Export and Predict pages share."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.export.tables import to_csv, to_xlsx
from engine.i18n import _
from ui.widgets import bound

K = TypeVar("K", bound=str)


def open_tab(key: str, labels: Mapping[K, str]) -> tuple[K, DeltaGenerator]:
    """Draw tabs and return the open one, which stays open through a change of page or language."""
    names = {label: name for name, label in labels.items()}
    name: K = st.session_state.get(key, next(iter(labels)))
    choice = bound(key, labels[name], lambda label: st.session_state.update({key: names[label]}))
    return name, st.tabs(list(names), **choice)[list(labels).index(name)]


def table_downloads(
    stem: str, as_text: Callable[[], pd.DataFrame], as_typed: Callable[[], pd.DataFrame], key: str
) -> None:
    """A CSV file and a workbook, each made only when it is asked for."""
    icon = ":material/download:"
    st.download_button(
        _("CSV"),
        lambda: to_csv(as_text()),
        f"{stem}.csv",
        "text/csv",
        f"{key}-csv",
        on_click="ignore",
        icon=icon,
    )
    st.download_button(
        _("Excel"),
        lambda: to_xlsx(as_typed()),
        f"{stem}.xlsx",
        key=f"{key}-xlsx",
        on_click="ignore",
        icon=icon,
    )
