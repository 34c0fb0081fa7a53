"""The tabs that look across a level, and across all levels."""

import plotly.graph_objects as go
import streamlit as st

from engine.explaining import words
from engine.explaining.document import Grid
from engine.explaining.levels import Level, descent, level_of
from engine.explaining.measures import measure_of
from engine.i18n import _
from ui import charts
from ui.documents import show_document
from ui.grow.focus import Focus
from ui.text import plotly

_ACCENT = "#5b6be0"
_SHADES = ("#5b6be0", "#8f9bee")
_MOST_SPLITS = 40


def this_level(focus: Focus) -> None:
    level = level_of(focus.tree, focus.number)
    st.caption(level.caption)
    if level.attributes:
        charts.show(_heat_map(level), "level-scores")
    show_document([Grid(level.header, level.outcomes)], "outcomes")


def _heat_map(level: Level) -> go.Figure:
    # Axes go by position, since two nodes can have the same name.
    cells = go.Heatmap(
        z=[[cell.strength for cell in row] for row in level.scores],
        text=[[f"<b>★ {cell.text}</b>" if cell.won else cell.text for cell in row] for row in level.scores],
        texttemplate="%{text}",
        textfont={"size": 14, "color": "#1c2230"},
        colorscale=[[0, "#eef0fb"], [1, "#9aa6f5"]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=3,
        ygap=3,
        hoverinfo="skip",
    )

    def axis(names: list[str], **more: object) -> dict[str, object]:
        ticks = {
            "tickvals": list(range(len(names))),
            "ticktext": [plotly(words.shortened(name)) for name in names],
        }
        return {**ticks, "showgrid": False, "zeroline": False, "tickfont": {"size": 14}, **more}

    return charts.figure(
        cells,
        height=44 + 36 * len(level.scores) + 50 * (len(level.attributes) > 7),
        xaxis=axis(level.attributes, side="top"),
        yaxis=axis(level.places, autorange="reversed"),
    )


def all_levels(focus: Focus) -> None:
    tree = focus.tree
    fall, impurity = descent(tree), measure_of(tree).impurity
    left, right = st.columns(2, gap="large")
    with left:
        st.caption(_("The weighted {impurity} left after each level", impurity=impurity))
        labelled = len(fall.left) <= 10
        line = go.Scatter(
            x=list(range(len(fall.left))),
            y=fall.left,
            text=[words.score(value) for value in fall.left],
            mode="lines+markers+text" if labelled else "lines+markers",
            textposition="top right",
            cliponaxis=False,
            line={"color": _ACCENT},
            fill="tozeroy",
            hovertemplate="%{text}<extra></extra>",
        )
        levels = {"title": _("Levels grown"), "dtick": max(1, len(fall.left) // 10)}
        charts.show(
            charts.figure(line, xaxis=levels, yaxis_rangemode="tozero", margin={"t": 24, "r": 30}), "descent"
        )
    with right:
        st.caption(_("Each split's share of the whole drop"))
        parts = fall.parts(tree, _MOST_SPLITS)
        bars = go.Bar(
            x=[part.share for part in parts],
            y=[part.level for part in parts],
            text=[plotly(f"{part.name} {words.percent(part.share)}") for part in parts],
            orientation="h",
            textposition="auto",
            marker={"color": [_SHADES[place % 2] for place in range(len(parts))]},
            hovertemplate="%{text}<extra></extra>",
        )
        chart = charts.figure(
            bars,
            barmode="stack",
            uniformtext={"minsize": 11, "mode": "hide"},
            xaxis_tickformat=".0%",
            yaxis={"title": _("Level"), "autorange": "reversed", "dtick": levels["dtick"]},
        )
        charts.show(chart, "shares")
