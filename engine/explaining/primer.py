"""The figures behind the primer."""

from itertools import product

import numpy as np
import pandas as pd

from engine.layout import Floats
from engine.splitting.impurity import impurities
from engine.tree.tree import Tree


def mixes(total: int) -> dict[str, Floats]:
    """Each impurity of two classes, as the first goes from none of `total` to all."""
    first = np.arange(total + 1.0)
    counts = np.column_stack([first, total - first])
    return {
        "entropy": impurities(counts, True),
        "Gini": impurities(counts, False),
        "error": counts.min(axis=1) / total,
    }


def combinations(tree: Tree) -> list[tuple[tuple[str, ...], int, bool]]:
    """Every combination of the categories, with the class that it is given and whether a training row has it."""
    attributes = tree.schema.attributes
    every = list(product(*(attribute.categories for attribute in attributes)))
    labels = tree.prediction(pd.DataFrame(every, columns=[attribute.name for attribute in attributes])).labels
    seen = {
        tuple(attribute.text(value) for attribute, value in zip(attributes, row, strict=True))
        for row in tree.data.columns.values.T
    }
    return [(values, int(label), values in seen) for values, label in zip(every, labels, strict=True)]
