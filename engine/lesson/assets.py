"""The lesson view's browser code. Its files share one scope, so that it needs no bundler and no server."""

from functools import cache
from pathlib import Path

WEB = Path(__file__).parent / "web"
_SCRIPTS = ("dom", "model", "layout", "camera", "tree", "panel", "controls", "keys", "player")


@cache
def script() -> str:
    """Defines the class `Player`."""
    return "\n".join((WEB / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)


@cache
def styles() -> str:
    return (WEB / "lesson.css").read_text(encoding="utf-8")
