"""The widgets of one node's form. Each box is marked as soon as the student leaves it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.conventions import Notation
from engine.i18n import _
from engine.practice import hints
from engine.practice.attempt import Attempt
from engine.practice.entries import LONGEST
from engine.practice.lines import Line
from engine.tree.tests import Test
from ui.documents import show_document
from ui.language import language
from ui.text import markdown

NAME_WIDTH, BUTTONS_WIDTH = 112, 104
ROW: dict[str, Any] = {"horizontal": True, "wrap": False, "vertical_alignment": "center", "gap": "xsmall"}
_MOST_PILLS = 12


class Boxes:
    def __init__(self, attempt: Attempt, notation: Notation) -> None:
        self._attempt, self._notation = attempt, notation
        self._problem, self._work = attempt.problem, attempt.work
        self._first_wrong = attempt.first_wrong()
        self._marks: list[str] = []

    def row(self, line: Line, prefix: str = "") -> DeltaGenerator:
        """For a name, boxes and buttons side by side."""
        return st.container(key=f"boxes-{prefix}{self.key_of(line)}", **ROW)

    def header(self, lines: Sequence[Line]) -> None:
        with self.row(lines[0], "header-"):
            st.space(NAME_WIDTH)
            for line in lines:
                st.caption(markdown(hints.label(self._problem, line)), width="stretch")
            st.space(BUTTONS_WIDTH)

    def number(self, line: Line, label: str) -> None:
        self._text(line, label, self._work.typed.get(line, ""), partial(self._attempt.enter, line))

    def cut(self, line: Line, label: str) -> None:
        """A number is typed. Groups and dates are picked from a list."""
        cut, enter = self._work.cuts.get(line.name, ""), partial(self._attempt.enter_cut, line.name)
        if self._problem.tests[line.name].attribute.kind == "numeric":
            self._text(line, label, str(cut), enter, "≤ ?")
            return
        rivals = self._problem.rivals(line.name)
        self._mark(line)
        st.selectbox(
            markdown(label),
            range(len(rivals)),
            index=rivals.index(cut) if isinstance(cut, Test) else None,
            format_func=lambda index: hints.sides(rivals[index]),
            placeholder="?",
            label_visibility="collapsed",
            **self.wired(self.key_of(line), lambda index: enter("" if index is None else rivals[index])),
        )

    def _text(
        self, line: Line, label: str, text: str, enter: Callable[[str], None], prompt: str = ""
    ) -> None:
        st.text_input(
            markdown(label),
            text,
            max_chars=LONGEST,
            autocomplete="off",
            placeholder=prompt,
            icon=self._mark(line),
            label_visibility="collapsed",
            **self.wired(self.key_of(line), enter),
        )

    def _mark(self, line: Line) -> str | None:
        """Note the box's colour, and return its icon."""
        if not (verdict := self._attempt.verdict(line)):
            return None
        colour = "right" if verdict.right else "wrong"
        self._marks.append(f".st-key-{self.key_of(line)} {{ --mark: var(--{colour}); }}")
        return ":material/check:" if verdict.right else ":material/close:"

    def paint(self) -> None:
        """From outside, since a box that moved to a container of another colour would lose the focus."""
        st.html(f"<style>{' '.join(self._marks)} </style>")

    def pick(
        self, line: Line, label: str, names: dict[Any, str], value: Any, enter: Callable[[Any], None]
    ) -> None:
        def picked(value: Any) -> None:
            if value is not None:
                enter(value)

        options = self.wired(f"{self.key_of(line)}-{language()}", picked)
        options |= {"label_visibility": "collapsed", "disabled": self._attempt.is_finished}
        with st.container(**ROW):
            if len(names) > _MOST_PILLS:
                index = None if value is None else list(names).index(value)
                st.selectbox(label, list(names), index, names.__getitem__, placeholder=label, **options)
            else:
                shown = {key: markdown(name) for key, name in names.items()}
                st.container().pills(
                    label, list(names), default=value, required=True, format_func=shown.__getitem__, **options
                )
            with st.container(width=BUTTONS_WIDTH):
                self.hint_button([line])
        self.feedback(line)

    def hint_button(self, lines: Sequence[Line]) -> None:
        """It helps with the first of the lines that is still open."""
        left = [line for line in lines if not self._attempt.is_settled(line)]
        step = self._work.help.get(left[0], 0) if left else 0
        st.button(
            (_("Hint"), _("More help"), _("The answer"))[step],
            type="tertiary",
            key=f"hint-{self.key_of(lines[-1])}",
            disabled=not left,
            on_click=self._while_here(lambda: self._attempt.ask(left[0])),
        )

    def feedback(self, line: Line, *, named: bool = False) -> None:
        verdict = self._attempt.verdict(line)
        if verdict and verdict.text:
            name = f"{markdown(hints.label(self._problem, line))} · " if named else ""
            flag = _("First wrong line")
            first = f"**{flag}** · " if line == self._first_wrong else ""
            with st.container(key=f"{'right' if verdict.right else 'wrong'}-{self.key_of(line)}"):
                st.markdown(f"{first}{name}{markdown(verdict.text)}")
        if not (verdict and verdict.right) and (blocks := self._attempt.help(line, self._notation)):
            show_document(blocks, f"help-{self.key_of(line)}")

    def key_of(self, line: Line) -> str:
        """A score's box stays when the cut changes. The boxes of its branches do not."""
        cut = None if line.kind in ("cut", *self._problem.scores) else line.test
        where = abs(hash((self._problem.path, line.name, line.branch, cut)))
        return f"{line.kind}-{self._attempt.identity}-{where}"

    def wired(self, key: str, enter: Callable[[Any], object]) -> dict[str, Any]:
        """Unlike `bound`, it never writes to the widget, which would wipe what the student is typing."""
        return {"key": key, "on_change": self._while_here(lambda: enter(st.session_state[key]))}

    def _while_here(self, act: Callable[[], object]) -> Callable[[], None]:
        """Leaving a box and leaving the node can arrive together, in either order."""

        def run() -> None:
            with self._attempt.at(self._problem.path):
                act()

        return run
