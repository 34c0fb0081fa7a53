"""The sidebar: which table, which algorithm, which pruning."""

from ui.controls.sidebar import sidebar

__all__ = ["sidebar"]
