"""Find each numeric attribute's best threshold at each node, in one pass over its presorted rows."""

from math import floor, inf, log10

from engine.compiling import inline, kernel
from engine.layout import (
    BLANK_RANK,
    CONSTANT,
    LOW_BITS,
    NO_GAIN,
    TOO_SMALL,
    USABLE,
    Columns,
    Floats,
    Ints,
    Level,
    Record,
    Records,
    Rules,
)
from engine.splitting.impurity import (
    gain,
    purity,
    split_information,
    term,
    threshold_penalty,
    tie_tolerance,
    weight_tolerance,
    xlogx,
)

_LEAST_GAP = 1e-5  # C4.5 does not cut between closer values
_LARGEST_MINIMUM = 25.0


@kernel
def search_numeric(
    columns: Columns,
    level: Level,
    rules: Rules,
    attributes: Ints,
    found: Records,
    scratch: Floats,
    trace: Floats,
) -> None:
    """Fill `found[attribute, node]`. `trace`, unless empty, gets the gain of the cut above each rank."""
    for attribute in attributes:
        keys, distinct = level.keys[attribute], columns.distinct[attribute]
        for place in range(len(level.open)):
            _scan(level, rules, level.open[place], keys, distinct, found[attribute, place], scratch, trace)


@inline
def _scan(
    level: Level,
    rules: Rules,
    number: int,
    keys: Ints,
    distinct: Floats,
    best: Record,
    scratch: Floats,
    trace: Floats,
) -> None:
    node, entries, table, entropy = level.nodes[number], level.entries, level.xlogx, rules.entropy
    left, right, left_term, right_term = scratch[0], scratch[1], scratch[2], scratch[3]
    classes, start, end = len(left), node["start"], node["end"]
    for label in range(classes):
        right[label] = 0.0 if rules.regression else level.counts[number, label]
    known, known_rows = node["weight"], node["rows"]
    while end > start and keys[end - 1] >> 32 == BLANK_RANK:
        end -= 1
        entry = entries[keys[end] & LOW_BITS]
        right[entry["label"]] -= entry["amount"]
        known -= entry["weight"]
        known_rows -= entry["rows"]
    best["blanks"] = node["end"] - end
    if end == start or keys[start] >> 32 == keys[end - 1] >> 32:
        best["status"] = CONSTANT
        return

    left_terms = right_terms = 0.0
    for label in range(classes):
        left[label] = left_term[label] = 0.0
        right_term[label] = term(right[label], entropy, table)
        right_terms += right_term[label]
    together = purity(right_terms, known, entropy, table)
    least = _least_side(rules, known_rows, classes) - weight_tolerance(rules.tolerance, known_rows)
    tolerance = tie_tolerance(rules, node["impurity"])
    margin = tolerance * node["weight"]
    to_beat = together + margin if rules.needs_gain else -inf
    weight = rows = best_weight = 0.0
    best_position, tried = -1, 0
    for position in range(start & LOW_BITS, end - 1):
        entry = entries[keys[position] & LOW_BITS]
        label = entry["label"] & LOW_BITS
        left[label] += entry["amount"]
        right[label] -= entry["amount"]
        new_left, new_right = term(left[label], entropy, table), term(right[label], entropy, table)
        left_terms += new_left - left_term[label]
        right_terms += new_right - right_term[label]
        left_term[label], right_term[label] = new_left, new_right
        weight += entry["weight"]
        rows += entry["rows"]
        low, high = keys[position] >> 32, keys[position + 1] >> 32
        if low == high or rows < least or known_rows - rows < least:
            continue
        if rules.numeric_penalty and distinct[low] + _LEAST_GAP >= distinct[high]:
            continue
        tried += 1
        apart = purity(left_terms, weight, entropy, table) + purity(
            right_terms, known - weight, entropy, table
        )
        if len(trace):
            trace[low] = gain(apart, together, node["weight"])
        if apart > to_beat:
            to_beat, best_position, best_weight = apart + margin, position, weight
            best["gain"] = apart

    best["tried"] = tried
    if best_position < 0:
        best["status"] = NO_GAIN if tried else TOO_SMALL
        return
    best["low"], best["high"] = keys[best_position] >> 32, keys[best_position + 1] >> 32
    best["gain"] = gain(best["gain"], together, node["weight"])
    if rules.numeric_penalty:
        best["gain"] -= threshold_penalty(tried, node["weight"])
    best["status"] = NO_GAIN if rules.numeric_penalty and best["gain"] < tolerance else USABLE
    if entropy:
        sides = xlogx(best_weight, table) + xlogx(known - best_weight, table)
        best["split_information"] = split_information(sides, node["weight"] - known, node["weight"], table)


@inline
def _least_side(rules: Rules, known_rows: float, classes: int) -> float:
    """C4.5 asks each side for a tenth of the rows per class, but for no more than 25."""
    tenth = 0.1 * known_rows / classes
    return (
        min(tenth, _LARGEST_MINIMUM) if rules.numeric_penalty and tenth > rules.min_leaf else rules.min_leaf
    )


@inline
def threshold_between(columns: Columns, attribute: int, low_rank: int, high_rank: int, snap: bool) -> float:
    """The midpoint of two values or, with `snap`, the table's largest value that does not exceed it."""
    distinct, grain = columns.distinct[attribute], columns.grain[attribute]
    low, high = float(distinct[low_rank]), float(distinct[high_rank])
    middle = low / 2 + high / 2
    if snap:
        while high_rank - low_rank > 1:
            probe = (low_rank + high_rank) // 2
            if distinct[probe] < middle + 1e-6:
                low_rank = probe
            else:
                high_rank = probe
        return float(distinct[low_rank])
    if grain > 0:
        middle = floor(middle / grain) * grain
    elif 1e-8 < abs(middle) < 1e14:
        # Rounding to 15 digits makes 0.3815 of 0.38149999999999995, so the printed rule is the real one.
        scale = 10.0 ** float(14 - floor(log10(max(abs(low), abs(high), abs(middle)))))
        tidy = floor(middle * scale + 0.5) / scale
        middle = tidy if low <= tidy < high else middle
    return middle if low <= middle < high else low
