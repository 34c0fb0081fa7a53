"""Widgets that show the workspace and change it, and dialogs that speak the user's language."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from engine.reading import Sheet
from ui import workspace
from ui.language import language
from ui.messages import callback_errors
from ui.shell import fragment


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, as after an undo, and hands over a new one."""
    key = f"{key}-{language()}"  # the browser would keep showing an option in the old language
    st.session_state[key] = value
    return {"key": key, "on_change": callback_errors()(lambda: on_change(st.session_state[key]))}


@callback_errors()
def edit(method: Callable[..., Sheet], *arguments: object) -> None:
    """Apply a method of Sheet to the table as it is now, which may be newer than the one on screen."""
    workspace.update(sheet=method(workspace.current().sheet, *arguments))


def dialog(
    title: str, body: Callable[[], None], width: Literal["small", "medium", "large"] = "small"
) -> None:
    """`body` closes it with `st.rerun()`."""
    st.dialog(title, width=width)(fragment(body))()
