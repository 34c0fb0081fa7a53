"""The lesson view's browser code. Its files share one scope, so that it needs no bundler and no server."""

from functools import cache
from pathlib import Path

_WEB = Path(__file__).parent / "web"
_SCRIPTS = ("dom", "model", "layout", "camera", "tree", "panel", "controls", "keys", "player")


@cache
def text(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def script() -> str:
    """Defines the class `Player`."""
    return "\n".join(text(f"{name}.js") for name in _SCRIPTS)
