"""The weakest-link path of a full tree, with alpha chosen by 10-fold cross-validation."""

from collections.abc import Iterator

from benchmarks import learners
from benchmarks.parts.fit import KINDS
from benchmarks.tables import random_table
from benchmarks.timing import Result


def run(seed: int) -> Iterator[Result]:
    for kind in ("numeric", "numeric, regression", "mixed"):
        frame = random_table(seed, 10_000, **KINDS[kind])
        ours = learners.ours(frame, "cart", pruning="cost_complexity")
        yield Result(
            f"Cross-validated CART, 10,000 × 20, {kind}", ours, learners.rpart(frame, folds=10), faster=3
        )
