"""The workspace's tree. Growing is cached apart from pruning, so that moving alpha regrows nothing."""

from dataclasses import dataclass, replace

import pandas as pd
import streamlit as st

from engine import samples
from engine.errors import InputError
from engine.fitting import fit, held_out, with_task
from engine.pruning.methods import NEEDS_VALIDATION, prune
from engine.reading import Matched, Sheet, match_sheet
from engine.settings import Settings
from engine.tree.tree import Tree
from ui.memory import remember
from ui.messages import input_errors
from ui.progress import working
from ui.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Rows:
    """The table as the tree sees it: the attributes and the target, indexed by row id."""

    training: pd.DataFrame
    validation: pd.DataFrame | None
    target: str
    settings: Settings  # the workspace's, with the task settled


def matched_to(workspace: Workspace, sheet: Sheet) -> Matched:
    """A validation or test file, read as the workspace's table was."""
    return remember(
        workspace, "matched", (workspace.sheet, sheet), lambda: match_sheet(sheet, workspace.table)
    )


def rows_of(workspace: Workspace) -> Rows:
    """Rows that the user picked for validation are never grown on; a seeded share is held out only if needed."""
    table, chosen = workspace.table, workspace.validation
    if table.problem:
        raise InputError("{problem}", problem=table.problem)
    frame = table.frame.drop(columns=table.ignored) if table.ignored else table.frame
    settings = with_task(workspace.settings, frame, table.target)
    if isinstance(chosen, Sheet):
        matched = matched_to(workspace, chosen)
        if not matched.has_target:
            raise InputError("The validation file has no values for the target “{name}”.", name=table.target)
        return Rows(frame, matched.frame, table.target, settings)
    if chosen:
        held = frame.index.isin(chosen)
    elif settings.pruning in NEEDS_VALIDATION:
        held = held_out(frame, table.target, settings)
    else:
        return Rows(frame, None, table.target, settings)
    if held.all():
        raise InputError("Every row is a validation row, so none is left to grow the tree on.")
    return Rows(frame[~held], frame[held], table.target, settings)


def training_size(workspace: Workspace) -> int:
    """The table's rows, less those that the user picked for validation."""
    picked = workspace.validation if isinstance(workspace.validation, tuple) else ()
    return max(1, int((~workspace.table.frame.index.isin(picked)).sum()))


def tree_of(workspace: Workspace) -> Tree:
    """The tree after pruning; `.grown` is the one before. Raises `InputError` if none can be grown."""
    key = (workspace.sheet, workspace.validation, workspace.settings)
    return remember(workspace, "tree", key, lambda: _pruned(workspace))


def page_tree(workspace: Workspace) -> Tree:
    """`tree_of`, for the top of a page: progress floats above it, and an error ends it."""
    with st.container(key="growing"), input_errors(stop=True):
        return tree_of(workspace)


def own_tree_of(workspace: Workspace) -> Tree:
    """The tree that the algorithm would give without the user's forced splits and cuts."""
    return tree_of(replace(workspace, changes={**workspace.changes, "forced": (), "cuts": ()}))


def _pruned(workspace: Workspace) -> Tree:
    rows = rows_of(workspace)
    settings = rows.settings
    shared = not workspace.validation and rows.validation is not None
    held = (settings.validation_share, settings.seed) if shared else workspace.validation
    growth = settings.for_growth()
    with working(rows.training):
        grown = remember(
            workspace,
            "grown",
            (workspace.sheet, held, growth),
            lambda: fit(rows.training, rows.target, growth),
        )
        return prune(grown, settings, _numbered_as_in_the_book(workspace, rows.validation))


def _numbered_as_in_the_book(workspace: Workspace, rows: pd.DataFrame | None) -> pd.DataFrame | None:
    """A sample's rows go by their label column. A user's own labels stay out, since handouts show these."""
    labels = samples.sample(workspace.sample).ignored[:1] if workspace.sample else ()
    if (
        rows is None
        or isinstance(workspace.validation, Sheet)
        or not set(labels) & set(workspace.sheet.names)
    ):
        return rows
    return rows.set_axis(pd.Index(workspace.sheet.cells.loc[rows.index, labels[0]]))
