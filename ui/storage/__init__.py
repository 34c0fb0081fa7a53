"""Keeping the workspace in the user's browser. The server stores nothing."""

from ui.storage.keeper import forget, is_restored, keep, project_button, save_changes, shelf, warn_if_unsaved

__all__ = ["forget", "is_restored", "keep", "project_button", "save_changes", "shelf", "warn_if_unsaved"]
