"""The Learn page."""

from ui.learn.page import sections

__all__ = ["sections"]
