"""The page's tabs. Only the open one is worked out."""

from collections.abc import Callable

import streamlit as st

from engine.i18n import _
from ui.evaluate import attributes, boosting, classes, comparison, depth, regions, residuals
from ui.evaluate.bench import Bench, choose, chosen
from ui.evaluate.headline import headline
from ui.language import language
from ui.messages import input_errors


def tabs(bench: Bench) -> None:
    panels: dict[str, tuple[str, Callable[[Bench], None]]] = {
        "result": (_("Result"), _result),
        "classes": (_("Precision and ROC"), classes.scores),
        "depth": (_("Overfitting"), depth.panel),
        "attributes": (_("Importance"), attributes.panel),
        "regions": (_("Regions"), regions.panel),
        "comparison": (_("Three algorithms"), comparison.panel),
        "boosting": (_("Boosting"), boosting.panel),
    }
    if bench.study.regression:
        del panels["classes"], panels["boosting"]
    names, key = {label: name for name, (label, _draw) in panels.items()}, f"evaluate-tab-{language()}"
    st.session_state[key] = panels[chosen("tab", "result", panels)][0]
    drawn = st.tabs(list(names), key=key, on_change=lambda: choose("tab", names[st.session_state[key]]))
    for tab, (_label, draw) in zip(drawn, panels.values(), strict=True):
        if tab.open:
            with tab, input_errors():
                draw(bench)


def _result(bench: Bench) -> None:
    headline(bench)
    (residuals.panel if bench.study.regression else classes.mistakes)(bench)
