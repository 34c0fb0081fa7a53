"""The panels of the Evaluate page."""

from ui.evaluate.method import method_bar
from ui.evaluate.tabs import tabs

__all__ = ["method_bar", "tabs"]
