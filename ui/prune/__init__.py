"""The Prune page: the lesson view, and the working beneath it."""

from ui.prune.page import pruning

__all__ = ["pruning"]
