"""Every tree that some alpha gives, with its errors."""

from dataclasses import dataclass

from engine.layout import Floats, Ints
from engine.pruning.cost_complexity import cross_validate, losses_along
from engine.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class ErrorPath:
    """The largest tree first. Errors are per row, with class weights if the tree has them."""

    leaves: Ints
    alphas: Floats
    training: Floats
    validated: Floats
    standard_errors: Floats
    folds: int
    least: int  # these two are places in the arrays
    one_se: int


def error_path(tree: Tree) -> ErrorPath:
    """For a tree pruned by cost-complexity or by entropy loss."""
    assert tree.pruning is not None and tree.pruning.links is not None
    grown, links = tree.grown, tree.pruning.links
    validated = cross_validate(grown, links, tree.settings)
    training = losses_along(grown, links, grown.losses("error"), grown.stayed_losses("error"))
    return ErrorPath(
        leaves=links.leaves[validated.steps],
        alphas=links.alphas[validated.steps],
        training=training[validated.steps] / grown.nodes["weight"][0],
        validated=validated.errors,
        standard_errors=validated.standard_errors,
        folds=validated.folds,
        least=validated.best("min"),
        one_se=validated.best("one_se"),
    )
