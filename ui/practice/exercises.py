"""The Exercises tab: set one, open it, and download variants to print."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from secrets import randbelow
from typing import Any

import streamlit as st

from engine.conventions import ALGORITHMS, CONVENTIONS
from engine.exercises import printing, spec
from engine.exercises.drawing import NUMERIC, SHAPES
from engine.exercises.exercise import Exercise, generate
from engine.exercises.spec import ExerciseSpec
from engine.exercises.themes import themes
from engine.explaining.document import Text
from engine.i18n import _, sentences, speaking
from ui.documents import show_document
from ui.language import language
from ui.text import markdown
from ui.widgets import bound
from ui.workspace import Workspace, links, open_workspace

_SPEC = "exercise-spec"


def exercises(workspace: Workspace, on_open: Callable[[], None]) -> None:
    chosen = st.session_state.get(_SPEC) or workspace.exercise or ExerciseSpec(1, next(iter(themes())))
    exercise = generate(replace(chosen, language=language()))

    def open_it() -> None:
        open_workspace(Workspace.of_exercise(exercise.spec))
        on_open()

    controls, preview = st.columns([5, 6], gap="large")
    with controls:
        _controls(exercise.spec)
        _downloads(exercise, workspace)
    with preview, st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            st.markdown(f"**{markdown(exercise.title)}**", width="content")
            st.button(_("Work this one"), type="primary", on_click=open_it)
        show_document([Text(printing.task(exercise)), printing.table(exercise)], "exercise")
        with st.expander(_("Link for students")):
            url = links.url(Workspace.of_exercise(exercise.spec), st.context.url or "", language())
            st.code(url, language=None, wrap_lines=True)


def other_language(workspace: Workspace) -> None:
    """Offer an open exercise in the reader's language, if it is in the other."""
    if workspace.exercise and not workspace.is_own and workspace.exercise.language != language():
        translated = replace(workspace.exercise, language=language())
        if st.button(_("Start this exercise again in English")):
            open_workspace(Workspace.of_exercise(translated))
            st.rerun()


def _controls(chosen: ExerciseSpec) -> None:
    def change(name: str, value: Any) -> None:
        st.session_state[_SPEC] = replace(st.session_state.get(_SPEC, chosen), **{name: value})

    def field(name: str) -> dict[str, Any]:
        return bound(f"exercise-{name}", getattr(chosen, name), partial(change, name))

    titles = {key: theme[language()].title for key, theme in themes().items()}
    levels = {key: _(name) for key, name in spec.DIFFICULTIES.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(_("Theme"), list(titles), format_func=titles.__getitem__, **field("theme"))
        st.number_input(_("Seed"), 0, spec.LAST_SEED, width=120, **field("seed"))
        st.button(_("Another"), on_click=lambda: change("seed", randbelow(10_000)))
    with st.container(horizontal=True):
        st.segmented_control(
            _("Algorithm"),
            spec.ALGORITHMS,
            format_func=ALGORITHMS.__getitem__,
            required=True,
            **field("algorithm"),
        )
        st.segmented_control(_("Levels of splits"), spec.DEPTHS, required=True, **field("depth"))
    st.segmented_control(
        _("Difficulty"), list(levels), format_func=levels.__getitem__, required=True, **field("difficulty")
    )
    shape = SHAPES[chosen.difficulty]
    size = _(
        "{least} to {most} rows and {count} attributes.",
        least=shape.rows[0],
        most=shape.rows[-1],
        count=len(shape.columns),
    )
    numeric = _("One is numeric.") if NUMERIC in shape.columns else ""
    st.caption(sentences(size, numeric, _("Every split has one clear winner.")))


def _downloads(exercise: Exercise, workspace: Workspace) -> None:
    # A download is made later, outside this run, so it must bring its language along.
    code, notation = language(), CONVENTIONS[workspace.convention].notation
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            count = st.number_input(
                _("Variants to print"),
                1,
                printing.MOST_VARIANTS,
                1,
                width=150,
                key="variants",
                persist_state="session",
            )
            worked = st.checkbox(
                _("Full working in the keys"), True, key="worked-keys", persist_state="session"
            )

        def sheets() -> str:
            with speaking(code):
                return printing.to_sheets(printing.variants(exercise.spec, count))

        def keys() -> str:
            with speaking(code):
                return printing.to_keys(printing.variants(exercise.spec, count), notation, worked=worked)

        stem = f"{exercise.spec.theme}_{exercise.spec.seed}"
        with st.container(horizontal=True):
            for label, make, name in (
                (_("Exercise sheets"), sheets, "sheets"),
                (_("Answer keys"), keys, "keys"),
            ):
                st.download_button(
                    label,
                    make,
                    f"{stem}_{name}.html",
                    "text/html",
                    icon=":material/download:",
                    on_click="ignore",
                )
        st.caption(
            _("Each variant takes the next seed and starts a new page. Open a file in a browser to print it.")
        )
