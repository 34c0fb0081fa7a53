"""The look that every Plotly chart shares. Colours of text and grid come from the Streamlit theme."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

_CLEAR = "rgba(0,0,0,0)"


def figure(*traces: Any, height: int = 280, **layout: Any) -> go.Figure:
    """A compact, transparent figure. `layout` takes Plotly's names, such as `xaxis_title`.

    Pass users' text through `ui.text.plotly`, and give an axis of names `type="category"`.
    """
    chart = go.Figure(
        data=traces,
        layout={
            "height": height,
            "margin": {"l": 4, "r": 4, "t": 8, "b": 4},
            "paper_bgcolor": _CLEAR,
            "plot_bgcolor": _CLEAR,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
            # With no mode bar there would be no way back from a zoom.
            "xaxis": {"automargin": True, "fixedrange": True},
            "yaxis": {"automargin": True, "fixedrange": True},
        },
    )
    return chart.update_layout(**layout)


def show(chart: go.Figure, key: str, **options: Any) -> Any:
    """Draw a figure. `options` go to `st.plotly_chart`, whose result is returned."""
    return st.plotly_chart(chart, key=key, config={"displayModeBar": False}, **options)
