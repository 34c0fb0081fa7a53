"""From a table to a pruned tree."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from engine.encoding.attributes import distinct_cells
from engine.encoding.dataset import column_named, encode_dataset, infer_task, row_sizes
from engine.growing.grower import grow
from engine.layout import Flags
from engine.pruning.methods import NEEDS_VALIDATION, prune
from engine.sampling import hold_out
from engine.settings import Settings, settings_for
from engine.tree.tree import Tree


def fit(
    frame: pd.DataFrame,
    target: str,
    preset: str | Settings = "id3",
    *,
    validation: pd.DataFrame | None = None,
    weights: ArrayLike | None = None,
    **changes: Any,
) -> Tree:
    """Grow a tree that predicts `target` from every other column, and prune it.

    `changes` are fields of `Settings`. `weights` says how many rows each row counts as. A method that
    needs validation rows and is given none holds out a seeded share of `frame`.
    """
    settings, target = settings_for(preset, **changes), str(target)
    if settings.pruning in NEEDS_VALIDATION and validation is None:
        settings = with_task(settings, frame, target)
        held = held_out(frame, target, settings)
        frame, validation = frame[~held], frame[held]
        weights = None if weights is None else row_sizes(weights, np.ones(len(held), bool))[~held]
    return prune(grow(encode_dataset(frame, target, settings, weights), settings), settings, validation)


def with_task(settings: Settings, frame: pd.DataFrame, target: str) -> Settings:
    """Settle the task on the whole table, since a part of it might suggest the other."""
    return settings if settings.task else replace(settings, task=infer_task(column_named(frame, target)))


def held_out(frame: pd.DataFrame, target: str, settings: Settings) -> Flags:
    """The seeded share of rows that serves for validation."""
    answers = column_named(frame, target)
    regression = with_task(settings, frame, target).task == "regression"
    strata = np.where(answers.isna(), 1, 0) if regression else distinct_cells(answers, target)[0]
    return hold_out(strata, settings.validation_share, settings.seed)
