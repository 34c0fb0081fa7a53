"""The rules as a table: how large each segment is, how it differs from the whole, and how well it holds."""

from typing import Any

import numpy as np
import pandas as pd

from engine.export.rules import class_rows, rules
from engine.i18n import _
from engine.layout import Floats, Ints
from engine.pruning.validation import validation_of
from engine.tree.tree import Tree


def segments(
    tree: Tree, held_out: pd.DataFrame | None = None, focus: int | None = None, brief: bool = False
) -> pd.DataFrame:
    """A row for each rule. Share and lift are those of the class `focus`, or else of each rule's answer.

    `held_out` are rows with a target that the tree was not grown on. `headings` names the columns for people.
    """
    found = rules(tree)
    leaves = np.array([rule.node for rule in found])
    nodes = tree.nodes[leaves]
    columns: dict[str, Any] = {
        "rule": [rule.number for rule in found],
        "premise": [rule.premise(brief) for rule in found],
    }
    if tree.schema.regression:
        spread = np.where(nodes["rows"] > 0, np.sqrt(nodes["impurity"]), np.nan)
        columns |= {"answer": nodes["mean"], "rows": nodes["rows"], "spread": spread}
    else:
        labels = nodes["label"] if focus is None else np.full(len(leaves), focus)
        counts = class_rows(tree)
        share = _ratio(counts[leaves, labels], nodes["rows"])
        columns |= {
            "answer": np.array(tree.schema.target.categories, object)[nodes["label"]],
            "rows": nodes["rows"],
            "share": share,
            "lift": _ratio(share, counts[0, labels] / counts[0].sum()),
        }
    if held_out is not None:
        columns |= _held_out(tree, held_out, leaves)
    return pd.DataFrame(columns)


def headings(tree: Tree, focus: int | None = None) -> dict[str, str]:
    name = "" if focus is None else tree.schema.target.categories[focus]
    return {
        "rule": _("Rule"),
        "premise": _("Conditions"),
        "answer": _("Prediction"),
        "rows": _("Rows"),
        "spread": _("Standard deviation"),
        "share": _("Class share") if focus is None else _("Share of {name}", name=name),
        "lift": _("Lift"),
        "held_rows": _("Held-out rows"),
        "held_accuracy": _("Held-out accuracy"),
        "held_rmse": _("Held-out RMSE"),
    }


def usual_focus(tree: Tree) -> int | None:
    """Of two classes, the rarer is nearly always the one that is looked for."""
    counts = class_rows(tree)[0]
    return int(counts.argmin()) if len(counts) == 2 else None


def _held_out(tree: Tree, frame: pd.DataFrame, leaves: Ints) -> dict[str, Floats]:
    tally = validation_of(tree, frame).plain
    reach = tally.reach[leaves]
    loss = _ratio(tally.loss[leaves], reach)
    quality = {"held_rmse": np.sqrt(loss)} if tree.schema.regression else {"held_accuracy": 1 - loss}
    return {"held_rows": reach, **quality}


def _ratio(part: Floats, whole: Floats) -> Floats:
    return part / np.where(whole > 0, whole, np.nan)
