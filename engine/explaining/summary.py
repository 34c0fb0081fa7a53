"""A whole tree's size and fit, in words."""

import numpy as np

from engine.explaining import words
from engine.i18n import _, ngettext
from engine.tree.predicting import predict_encoded
from engine.tree.tree import Tree


def explain_result(tree: Tree) -> str:
    """The finished tree's size and fit."""
    return _("It has {size}, and {fit}.", size=size(tree), fit=training_fit(tree))


def brief(tree: Tree) -> str:
    return f"{words.leaves(tree.leaves)} · {training_fit(tree)}"


def size(tree: Tree) -> str:
    levels = ngettext("{n} level", "{n} levels", tree.depth)
    return _("{leaves} on {levels}", leaves=words.leaves(tree.leaves), levels=levels)


def training_fit(tree: Tree) -> str:
    name, value = training_score(tree)
    return f"{name} {value}"


def training_score(tree: Tree) -> tuple[str, str]:
    """Its name and its value. Class weights play no part."""
    data = tree.data
    prediction = predict_encoded(tree, list(data.columns.values), len(data.rows))
    if tree.schema.regression:
        errors = np.nan_to_num(prediction.outputs[:, 0] - data.targets)
        return _("training RMSE"), words.score(float(np.average(errors**2, weights=data.rows)) ** 0.5)
    right = np.average(prediction.labels == data.labels, weights=data.rows)
    return _("training accuracy"), words.percent(float(right))
