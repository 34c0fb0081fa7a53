"""The Grow page: the lesson view, and the tabs beneath it."""

from ui.grow.page import growth

__all__ = ["growth"]
