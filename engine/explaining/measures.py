"""What a tree's numbers are called."""

from dataclasses import dataclass
from typing import Literal

from engine.i18n import _
from engine.tree.records import Candidate
from engine.tree.tree import Tree

Kind = Literal["gain", "gain_ratio", "gini", "variance", "order"]


@dataclass(frozen=True, slots=True)
class Measure:
    kind: Kind
    impurity: str  # of a node
    remainder: str  # of a split's branches together
    gain: str
    score: str  # what the candidates are compared by

    def shown(self, candidate: Candidate) -> float:
        """The number that the books quote for a candidate: for Gini, the index and not its drop."""
        return candidate.remainder if self.kind == "gini" else candidate.score


def measure_of(tree: Tree) -> Measure:
    criterion = tree.settings.criterion
    if tree.schema.regression:
        kind: Kind = "order" if criterion == "order" else "variance"
        return Measure(kind, _("variance"), _("Variance after"), _("Drop"), _("drop in variance"))
    if criterion == "gini":
        return Measure("gini", _("Gini"), _("Gini index"), _("Drop"), _("Gini index"))
    score = _("gain ratio") if criterion == "gain_ratio" else _("gain")
    return Measure(criterion, _("entropy"), _("Entropy after"), _("Gain"), score)
