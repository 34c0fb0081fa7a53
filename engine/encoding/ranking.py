"""Sort each numeric column, once for the whole tree."""

import numpy as np

from engine.compiling import kernel
from engine.layout import BLANK_RANK, Floats, Ints
from engine.work import in_parallel

_WORTH_SHARING = 50_000  # cells


def rank_columns(values: Floats, numeric: Ints) -> tuple[Ints, Floats, Ints]:
    """Each numeric attribute's keys, its distinct values in order, and how many those are."""
    keys = np.empty(values.shape, np.int64)
    distinct = np.empty(values.shape)
    ranks = np.zeros(len(values), np.int64)

    def rank(attributes: Ints) -> None:
        for attribute in attributes.tolist():
            column = values[attribute]
            blank = np.isnan(column)
            # NumPy's vectorised sort steps aside for NaN, so blanks are sorted as infinity.
            keys[attribute] = np.argsort(np.where(blank, np.inf, column) if blank.any() else column)
        _rank(values, attributes, keys, distinct, ranks)

    if values.size < _WORTH_SHARING:
        rank(numeric)
    else:
        in_parallel(rank, [numeric[start : start + 2] for start in range(0, len(numeric), 2)])
    return keys, distinct, ranks


@kernel
def _rank(values: Floats, attributes: Ints, keys: Ints, distinct: Floats, ranks: Ints) -> None:
    """Turn each list of rows in order into keys, moving the blanks to its end."""
    for attribute in attributes:
        rank, filled = -1, 0
        for position in range(values.shape[1]):
            row = keys[attribute, position]
            value = values[attribute, row]
            if value == value:
                if rank < 0 or value != distinct[attribute, rank]:
                    rank += 1
                    distinct[attribute, rank] = value
                keys[attribute, filled] = rank << 32 | row
                filled += 1
        ranks[attribute] = rank + 1
        for row in range(values.shape[1] if filled < values.shape[1] else 0):
            if values[attribute, row] != values[attribute, row]:
                keys[attribute, filled] = BLANK_RANK << 32 | row
                filled += 1
