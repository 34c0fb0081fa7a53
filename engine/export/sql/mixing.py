"""Fractional weights as arithmetic.

A node's output is the sum of its children's, each times the fraction of the row that goes there: 1 or 0 by
the test, or the child's share of the training weight if the test cannot tell.
"""

from math import ceil

from engine.encoding.attributes import Attribute
from engine.export.answers import tie_margin
from engine.export.limits import SQL_MIX_LEVELS, check_levels
from engine.export.sql.cases import subtree_shapes
from engine.export.sql.terms import among, condition, literal
from engine.tree.nested import plain_classes
from engine.tree.predicting import tested_attributes
from engine.tree.records import Node
from engine.tree.tree import Tree

_BRACKETED_LEVELS = 16  # SQLite's parser holds 100 symbols, so higher up only some levels get brackets
_LONGEST_SUM = 12
_MANY_CATEGORIES = 12  # a longer list is written once, not at every branch
_PLUS = "\n    + "


def by_weights(tree: Tree) -> str:
    check_levels(tree, SQL_MIX_LEVELS, "SQL")
    mixer, names = _Mixer(tree), [literal(name) for name in plain_classes(tree)]
    if tree.schema.regression:
        expression = mixer.output(0)
    elif len(names) == 2:
        half = literal(0.5 + tie_margin(tree) / 2)
        expression = f"CASE WHEN {mixer.output(1)}\n    > {half} THEN {names[1]} ELSE {names[0]} END"
    else:
        # The handicap gives a tie to the earlier class.
        votes = "\n  UNION ALL ".join(
            f"SELECT {name} AS answer, {mixer.output(label)} - {label * tie_margin(tree):g} AS vote"
            for label, name in enumerate(names)
        )
        expression = f"(SELECT answer FROM (\n  {votes}\n  ) AS votes ORDER BY vote DESC LIMIT 1)"
    if not mixer.flags:
        return f"  {expression}"
    flags = ",\n    ".join(
        f"CASE WHEN {among(attribute, attribute.categories)} THEN 1 ELSE 0 END AS {flag}"
        for attribute, flag in mixer.flags.items()
    )
    return f"  (SELECT {expression}\n  FROM (SELECT {flags}) AS seen)"


class _Mixer:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.sizes, self.heights = subtree_shapes(tree)
        self.weights = tree.nodes["weight"].tolist()
        self.stride = ceil(tree.depth / _BRACKETED_LEVELS)
        self.splits = [tree.node(number) for number in range(len(tree)) if self.heights[number]]
        tested = [tree.schema.attributes[position] for position in tested_attributes(tree)]
        self.flags: dict[Attribute, str] = {
            attribute: f"splitlens_seen_{place}"
            for place, attribute in enumerate(tested, 1)
            if len(attribute.categories) > _MANY_CATEGORIES and tree.settings.categorical != "subsets"
        }

    def output(self, column: int) -> str:
        """One column of the tree's outputs: a class's share, or the mean."""
        values = self.tree.outputs[:, column].tolist()
        sums: dict[int, list[str]] = {}
        for node in reversed(self.splits):
            known, terms = self._known(node), []
            # The largest child goes first, where its bracket costs the parser least.
            for child in sorted(node.children, key=lambda child: -self.sizes[child]):
                if below := sums.pop(child, None):
                    fraction = self._fraction(node, child, known)
                    terms += [f"{term} * {fraction}" for term in self._bracketed(child, below)]
            sums[node.number] = terms + self._leaves(node, values, known)
        return _sum(sums[0]) or "0"

    def _known(self, node: Node) -> str:
        assert node.test
        flag = self.flags.get(node.test.attribute)
        return f"{flag} = 1" if flag else condition(node.test, range(len(node.children)))

    def _fraction(self, node: Node, child: int, known: str) -> str:
        assert node.test
        taken, share = condition(node.test, [node.children.index(child)]), self.weights[child] / node.weight
        return f"CASE WHEN {taken} THEN 1 WHEN {known} THEN 0 ELSE {literal(share)} END"

    def _bracketed(self, number: int, terms: list[str]) -> list[str]:
        height = self.heights[number]
        wanted = height <= _BRACKETED_LEVELS or height % self.stride == 0 or len(terms) > 2 * _LONGEST_SUM
        return [f"({_sum(terms)})"] if wanted and len(terms) > 1 else terms

    def _leaves(self, node: Node, values: list[float], known: str) -> list[str]:
        """One term for all of a node's leaves, unless they add nothing."""
        assert node.test
        branches: dict[float, list[int]] = {}
        mixed = 0.0
        for branch, child in enumerate(node.children):
            if values[child] and not self.heights[child]:
                branches.setdefault(values[child], []).append(branch)
                mixed += values[child] * self.weights[child] / node.weight
        arms = [
            f"WHEN {condition(node.test, some)} THEN {literal(value)}" for value, some in branches.items()
        ]
        if sum(map(len, branches.values())) < len(node.children):
            arms.append(f"WHEN {known} THEN 0")
        return [f"CASE {' '.join(arms)} ELSE {literal(mixed)} END"] if branches else []


def _sum(terms: list[str]) -> str:
    """SQLite counts each term of a sum as a level, so a long one is added up in brackets."""
    while len(terms) > _LONGEST_SUM:
        starts = range(1, len(terms), _LONGEST_SUM)
        terms = [terms[0], *(f"({_PLUS.join(terms[start : start + _LONGEST_SUM])})" for start in starts)]
    return _PLUS.join(terms)
