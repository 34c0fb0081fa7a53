"""The page's two tabs, and the student's tree beside the node that they are working on."""

from functools import cache
from math import isnan
from pathlib import Path

import streamlit as st
from cachetools import LRUCache

from engine.conventions import CONVENTIONS
from engine.explaining import summary, words
from engine.fitting import fit
from engine.i18n import _, sentences
from engine.practice.attempt import Attempt, practice_settings
from engine.practice.lines import MOST_COUNTED
from engine.practice.so_far import tree_so_far
from ui.language import language
from ui.lesson.component import Position, mount
from ui.messages import input_errors
from ui.practice.exercises import exercises, other_language
from ui.practice.node import NodeForm
from ui.progress import working
from ui.shell import fragment
from ui.text import markdown
from ui.trees import rows_of
from ui.widgets import bound, open_tab
from ui.workspace import Workspace

_KEPT = 4  # attempts, so that a look at another table or algorithm loses nothing
_MOST_ROWS = 500
_MOST_NODES = 200  # of each kind in the list of nodes


def practice(workspace: Workspace) -> None:
    st.html(f"<style>{_styles()}</style>")
    name, tab = open_tab("practice-tab", {"by_hand": _("Work it by hand"), "exercises": _("Exercises")})
    with tab:
        if name == "exercises":
            exercises(workspace, on_open=lambda: st.session_state.update({"practice-tab": "by_hand"}))
            return
        with st.container(key="growing"), input_errors(stop=True):
            place = _attempt_for(workspace)
        _by_hand(workspace, place)


def _attempts() -> LRUCache[object, Attempt]:
    attempts: LRUCache[object, Attempt] = st.session_state.setdefault("attempts", LRUCache(_KEPT))
    return attempts


def _attempt_for(workspace: Workspace) -> object:
    """Its key among the attempts. Their trees are their own, so that no other page sees a student's choices."""
    rows = rows_of(workspace)
    settings = practice_settings(rows.settings)
    key = (workspace.sheet, hash(rows.training.index.to_numpy().tobytes()), settings)
    if key not in _attempts():
        with working(rows.training):
            _attempts()[key] = Attempt(fit(rows.training, rows.target, settings))
    return key


@fragment
def _by_hand(workspace: Workspace, place: object) -> None:
    attempt = _attempts()[place]
    lines, beside = st.columns([7, 5], gap="medium")
    with lines, st.container(key="practice", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            _node_list(attempt)
            st.button(_("Start again"), on_click=lambda: _attempts().update({place: attempt.afresh()}))
        NodeForm(attempt, CONVENTIONS[workspace.convention].notation).show()
        _onwards(attempt)
    with beside, st.container(key="practice-beside", gap="xsmall"):
        _tree(attempt)
        _rows(workspace, attempt)
        other_language(workspace)


def _node_list(attempt: Attempt) -> None:
    done, here = list(attempt.actions()), attempt.problem.node.number

    def name(number: int) -> str:
        route = " → ".join(words.route(attempt.tree, number)) or _("The root: all the rows")
        return f"{route} ✓" if number in done else route

    st.selectbox(
        _("Node"),
        sorted({here, *done[-_MOST_NODES:], *attempt.waiting()[:_MOST_NODES]}),
        format_func=name,
        label_visibility="collapsed",
        **bound(f"practice-node-{attempt.identity}-{len(done)}", here, attempt.go_to),
    )


def _onwards(attempt: Attempt) -> None:
    if not attempt.is_finished:
        return
    st.success(markdown(attempt.conclusion()), icon=":material/check_circle:")
    if waiting := attempt.waiting():
        st.button(_("Next node"), type="primary", on_click=attempt.go_to, args=[waiting[0]])
        return
    tally = _(
        "Wrong tries: {slips} · hints: {hints} · answers shown: {answers}",
        slips=attempt.slips,
        hints=attempt.hints_taken,
        answers=attempt.answers_shown,
    )
    said = sentences(_("Your tree is finished."), summary.explain_result(attempt.tree))
    st.info(f"{markdown(said)}\n\n{markdown(tally)}", icon=":material/flag:")


def _tree(attempt: Attempt) -> None:
    moment = (attempt.identity, len(attempt.finished), language())
    if st.session_state.get("practice-lesson", [None])[0] != moment:
        st.session_state["practice-lesson"] = (moment, *tree_so_far(attempt))
    _moment, lesson, numbers = st.session_state["practice-lesson"]
    here = [numbers[attempt.problem.node.number]]
    with st.container(key="practice-tree"):
        mount(
            lesson,
            Position("still", 0, None),
            key="tree-so-far",
            shown=here,
            still=True,
            height=f"{min(150 + 75 * lesson.tree.depth, 340)}px",
            highlights={"marked": here},
        )


def _rows(workspace: Workspace, attempt: Attempt) -> None:
    tree, (rows, fractions) = attempt.tree, attempt.problem.reach
    if not len(rows):
        st.caption(_("No row reaches this node."))
        return
    more = _("The first {count} are shown.", count=_MOST_ROWS) if len(rows) > _MOST_ROWS else ""
    st.caption(sentences(_("At this node: {rows}.", rows=words.rows(attempt.problem.node.rows)), more))
    names = [item.name for item in (*tree.schema.attributes, tree.schema.target)]
    frame = workspace.table.frame.loc[tree.data.index[rows[:_MOST_ROWS]], names]
    for position, item in enumerate(tree.schema.attributes):
        if item.cuts is not None:
            codes = tree.data.columns.values[position, rows[:_MOST_ROWS]]
            frame[item.name] = ["" if isnan(code) else item.text(code) for code in codes]
    if (fractions < 1).any():
        frame.insert(0, _("(row weight)"), fractions[:_MOST_ROWS].round(3), allow_duplicates=True)
    st.dataframe(
        frame.set_axis(frame.index + 1),
        placeholder="",
        height="content" if len(rows) <= MOST_COUNTED else "auto",
        row_height=24,
        column_config={tree.schema.target.name: st.column_config.Column(pinned=True)},
    )


@cache
def _styles() -> str:
    return (Path(__file__).parent / "practice.css").read_text(encoding="utf-8")
