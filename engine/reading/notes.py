"""The import report: what was assumed, changed or left out, and the options that reverse or settle it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from engine.i18n import Message, listed

# From the most to the least pressing. No tree grows past an error; a question has a provisional answer.
Level = Literal["error", "question", "warning", "info"]
LEVELS: tuple[Level, ...] = ("error", "question", "warning", "info")


@dataclass(frozen=True, slots=True)
class Option:
    """A button beside a note. `Sheet.choose` carries it out."""

    label: Message
    column: str | None  # whose Choices change; absent: the ReadOptions do
    changes: tuple[tuple[str, Any], ...]

    @property
    def rereads(self) -> bool:
        """Whether the file is read afresh, which discards edits."""
        return self.column is None

    def __str__(self) -> str:
        return str(self.label)


def option(label: Message, column: str | None = None, **changes: object) -> Option:
    return Option(label, column, tuple(changes.items()))


@dataclass(frozen=True, slots=True)
class Note:
    kind: str
    level: Level
    text: Message
    options: tuple[Option, ...] = ()
    column: str | None = None
    rows: tuple[int, ...] = ()  # the ids of the rows concerned

    def __str__(self) -> str:
        return str(self.text)


@dataclass(frozen=True, slots=True)
class _Examples:
    items: tuple[str, ...]

    def __str__(self) -> str:
        return listed(self.items)


def some(items: Iterable[object], limit: int = 5) -> _Examples:
    """The first few of `items`, to be listed in whichever language the message is shown in."""
    shown: list[str] = []
    for item in items:
        if len(shown) == limit:
            return _Examples((*shown, "…"))
        text = str(item)
        shown.append(text if len(text) <= 60 else text[:59] + "…")
    return _Examples(tuple(shown))
