"""The panels of the Practice page."""

from ui.practice.page import practice

__all__ = ["practice"]
