"""The page's tabs. Only the open one is worked out."""

from collections.abc import Callable

from engine.i18n import _
from ui.evaluate import attributes, boosting, classes, comparison, depth, regions, residuals
from ui.evaluate.bench import Bench
from ui.evaluate.headline import headline
from ui.messages import input_errors
from ui.widgets import open_tab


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
    # A new table starts on the first tab, since the others can take long.
    key = f"evaluate-tab-{bench.workspace.shelf_id}"
    name, tab = open_tab(key, {name: label for name, (label, _draw) in panels.items()})
    with tab, input_errors():
        panels[name][1](bench)


def _result(bench: Bench) -> None:
    headline(bench)
    (residuals.panel if bench.study.regression else classes.mistakes)(bench)
