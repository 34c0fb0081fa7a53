"""Every formula for impurity and gain. The searches and the explanations both call these.

Entropy, Gini and squared error share one shape. For a set of rows with weight W and totals n₁, n₂, …:

    W × entropy = −(Σ nₖ·log₂ nₖ − W·log₂ W)
    W × Gini    = W − Σ nₖ² / W
    W × variance = Σ w·y² − (Σ w·y)² / W       (one "class", whose total is Σ w·y)

The part that depends on how rows are divided is called purity here. A split's gain is the rise in
purity over the node's weight, and moving a row across a cut changes just one term on each side.
"""

from math import log, log2

import numpy as np

from engine.compiling import inline, kernel
from engine.layout import LOW_BITS, Floats, Ints, Rules

RELATIVE_TOLERANCE = 1e-9
_LN_2 = log(2)


@inline
def xlogx(x: float, table: Floats) -> float:
    """x·log₂ x, which tends to zero with x. `table` holds it for whole numbers, or is empty."""
    if len(table):
        return table[int(x) & LOW_BITS]  # type: ignore[no-any-return]
    return x * log2(x) if x > 0 else 0.0


@inline
def term(total: float, entropy: bool, table: Floats) -> float:
    return xlogx(total, table) if entropy else total * total


@inline
def purity(terms: float, weight: float, entropy: bool, table: Floats) -> float:
    if entropy:
        return terms - xlogx(weight, table)
    return terms / weight if weight > 0 else 0.0


@inline
def purity_of(totals: Floats, weight: float, entropy: bool, table: Floats) -> float:
    terms = 0.0
    for label in range(len(totals)):
        terms += term(totals[label], entropy, table)
    return purity(terms, weight, entropy, table)


@inline
def impurity(counts: Floats, entropy: bool) -> float:
    """Entropy in bits, −Σ p·log₂ p, or the Gini impurity, 1 − Σ p².

    >>> round(float(impurity(np.array([9.0, 5.0]), True)), 3)  # Play Tennis
    0.94
    """
    weight = 0.0
    for label in range(len(counts)):
        weight += counts[label]
    if weight <= 0:
        return 0.0
    mean_purity = purity_of(counts, weight, entropy, counts[:0]) / weight
    return max(0.0, -mean_purity if entropy else 1 - mean_purity)


@inline
def gain(branches: float, together: float, node_weight: float) -> float:
    """The drop in impurity, from the purity of the rows with a known value, apart and together.

    Dividing by the whole node's weight scales it by the known share (Quinlan, 1993).
    """
    return max(0.0, (branches - together) / node_weight)


@inline
def cannot_reach(rise: float, first: float, weight: float, share: float, known: float, entropy: bool) -> bool:
    """Whether a cut surely adds less than `rise` to the purity: a screen with no division or logarithm.

    There are two labels at most. The first one's total is `share` (q) of the `known` weight, and `first` (p)
    of the `weight` below the cut. Each side adds its weight times (p − q)² to that label's part of the purity.
    For entropy it adds, to the whole, a divergence that in nats is at most (p − q)² / q(1 − q) and, by
    Taylor's theorem, at most (p − q)² / 2(q(1 − q) − |p − q|).
    """
    excess = first - share * weight
    if not entropy:
        return excess * excess * known < rise * weight * (known - weight)
    variance, lighter = share * (1 - share), min(weight, known - weight)
    spread = max(2 * (variance * lighter - abs(excess)), variance * lighter)
    return excess * excess * known < rise * _LN_2 * spread * (known - lighter)


@inline
def split_information(branch_terms: float, blank: float, node_weight: float, table: Floats) -> float:
    """The entropy of the branch weights, from Σ w·log₂ w. Blanks count as one more branch."""
    return max(0.0, -purity(branch_terms + xlogx(blank, table), node_weight, True, table) / node_weight)


@inline
def gain_ratio(information_gain: float, information: float) -> float:
    return information_gain / information if information > 0 else 0.0


@inline
def threshold_penalty(cuts: int, node_weight: float) -> float:
    """What C4.5 release 8 charges a numeric test for its choice among cuts (Quinlan, 1996)."""
    return log2(cuts) / node_weight


@inline
def tie_tolerance(rules: Rules, node_impurity: float) -> float:
    return rules.tolerance if rules.tolerance > 0 else RELATIVE_TOLERANCE * node_impurity


@inline
def weight_tolerance(tolerance: float, weight: float) -> float:
    """Sums of fractional weights that are this close count as equal."""
    return tolerance if tolerance > 0 else RELATIVE_TOLERANCE * weight


@inline
def majority(counts: Floats, tolerance: float) -> int:
    """The heaviest class; among equals, the one that comes first in the table."""
    best = 0
    for label in range(1, len(counts)):
        if counts[label] > counts[best] + tolerance:
            best = label
    return best


def impurities(counts: Floats | Ints, entropy: bool) -> Floats:
    """The impurity of each line of `counts`."""
    values = np.empty(len(counts))
    _impurities(np.ascontiguousarray(counts, np.float64), entropy, values)
    return values


@kernel
def _impurities(counts: Floats, entropy: bool, values: Floats) -> None:
    for line in range(len(counts)):
        values[line] = impurity(counts[line], entropy)
