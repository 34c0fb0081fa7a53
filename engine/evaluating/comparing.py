"""Where trees grown on the same rows first part ways, and why."""

from collections import deque
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from engine.explaining import words
from engine.explaining.growth import explain_node
from engine.explaining.measures import measure_of
from engine.i18n import _, sentences
from engine.tree.records import Candidate, Node
from engine.tree.tree import Tree


def first_difference(trees: Sequence[Tree]) -> tuple[int, ...] | None:
    """Each tree's number for the shallowest node that they treat differently; None if there is none.

    Tests are the same if they divide the rows alike, whatever their form or the order of their branches.
    """
    if all(_identical(trees[0], other) for other in trees[1:]):
        return None
    waiting = deque([(0,) * len(trees)])
    while waiting:
        numbers = waiting.popleft()
        first, *others = branches = _branches(trees, numbers)
        if any(other.keys() != first.keys() for other in others):
            return numbers
        waiting.extend(tuple(children[key] for children in branches) for key in first)
    return None


def _identical(one: Tree, other: Tree) -> bool:
    """A short cut for large trees that are the same throughout, as regression trees on numbers are."""
    split = one.nodes["children"] > 0
    return (
        np.array_equal(one.nodes["children"], other.nodes["children"])
        and np.array_equal(one.pool, other.pool)
        and all(
            np.array_equal(one.nodes[field][split], other.nodes[field][split])
            for field in ("attribute", "kind", "threshold")
        )
    )


def _branches(trees: Sequence[Tree], numbers: tuple[int, ...]) -> list[dict[Hashable, int]]:
    """For each tree, the node's children under keys that say which rows they take."""
    nodes = [tree.node(number) for tree, number in zip(trees, numbers, strict=True)]
    groups = [
        {
            child: set(group)
            for child, group in zip(node.children, node.test.groups, strict=False)
            if rows[child]
        }
        for node, rows in zip(nodes, (tree.nodes["rows"] for tree in trees), strict=True)
        if node.test and node.test.groups
    ]
    # A test may also name categories that no row here has.
    present = set.intersection(*(set().union(*one.values()) for one in groups)) if groups else set()
    keyed: list[dict[Hashable, int]] = []
    for tree, node in zip(trees, nodes, strict=True):
        if not (test := node.test):
            keyed.append({})
        elif test.threshold is None:
            name = test.attribute.name
            keyed.append(
                {(name, frozenset(group & present)): child for child, group in groups.pop(0).items()}
            )
        else:
            position, columns = tree.schema.positions[test.attribute.name], tree.data.columns
            rank = np.searchsorted(
                columns.distinct[position, : columns.ranks[position]], test.threshold, "right"
            )
            keyed.append({(position, int(rank), side): child for side, child in enumerate(node.children)})
    return keyed


def explain_difference(trees: Mapping[str, Tree], numbers: tuple[int, ...]) -> dict[str, str]:
    """For each named tree, what it does at its node, and how its own scores rate the others' choices."""
    places = list(zip(trees.values(), numbers, strict=True))
    tests = [tree.node(number).test for tree, number in places]
    chosen = list(dict.fromkeys(test.attribute.name for test in tests if test))
    return {name: _reason(*place, chosen) for name, place in zip(trees, places, strict=True)}


def _reason(tree: Tree, number: int, chosen: list[str]) -> str:
    node = tree.node(number)
    if not (test := node.test):
        return explain_node(tree, number)
    if was_raised(tree, number):
        return _("Pruning raised {test} to here from further down.", test=words.question(test))
    candidates = {one.attribute.name: one for one in tree.candidates(number)}
    own = candidates[test.attribute.name]
    rivals = (_rival(tree, node, own, candidates[name]) for name in chosen if name != test.attribute.name)
    return sentences(explain_node(tree, number), *rivals)


def was_raised(tree: Tree, number: int) -> bool:
    """If so, the node's scores are those of the place where it was grown."""
    origin = tree.pruning.origin[number] if tree.pruning else number
    return bool(tree.grown.nodes["depth"][origin] != tree.nodes["depth"][number])


def _rival(tree: Tree, node: Node, own: Candidate, rival: Candidate) -> str:
    name, measure = rival.attribute.name, measure_of(tree)
    score = words.score(measure.shown(rival))
    if rival.status == "tied":
        return ""  # the node's own sentence names the tie
    if rival.status not in ("usable", "below_average"):
        return _("{name} has no split that these rules allow.", name=name)
    if rival.status == "below_average" and rival.score > own.score:
        return _(
            "{name} has the ratio {score}, but its gain, {gain}, is below the average, {average}.",
            name=name,
            score=score,
            gain=words.score(rival.gain),
            average=words.score(node.average_gain),
        )
    if measure.kind == "gain_ratio" and rival.gain > own.gain:
        return _(
            "{name} gains more ({gain} against {own}), but dividing by its split information, {information}, "
            "leaves {score}.",
            name=name,
            gain=words.score(rival.gain),
            own=words.score(own.gain),
            information=words.score(rival.split_information),
            score=score,
        )
    if measure.kind == "gini" and (own.has_blanks or rival.has_blanks):
        return _(
            "{name} lowers the impurity by less: {gain} against {own}.",
            name=name,
            gain=words.score(rival.gain),
            own=words.score(own.gain),
        )
    return _("The {measure} of {name} is {score}.", name=name, measure=measure.score, score=score)
