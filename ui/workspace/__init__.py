"""The user's workspace: one frozen value, from which everything on screen derives."""

from ui.workspace.session import (
    can_redo,
    can_undo,
    change_settings,
    commit,
    current,
    open_sample,
    open_sheet,
    open_workspace,
    redo,
    reset_settings,
    undo,
    update,
)
from ui.workspace.value import Workspace

__all__ = [
    "Workspace",
    "can_redo",
    "can_undo",
    "change_settings",
    "commit",
    "current",
    "open_sample",
    "open_sheet",
    "open_workspace",
    "redo",
    "reset_settings",
    "undo",
    "update",
]
