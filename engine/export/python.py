"""The tree as a Python module that needs nothing installed.

It is a flat table of nodes and a short loop, so it grows in line with the tree and has no limit on depth.
Users' text enters it only through `repr`.
"""

from math import isfinite
from typing import Any

from engine.encoding.attributes import Attribute
from engine.export.answers import answers, holds_truths, last_resort, tests_in_turn, tie_margin
from engine.export.limits import PYTHON_NODES, check_nodes
from engine.tree.nested import plain_classes
from engine.tree.records import Node
from engine.tree.tests import Test
from engine.tree.tree import Tree

_HEAD = '''\
"""A decision tree from Splitlens. Call predict({"column": value, ...}).

A blank is None, NaN, "" or an absent key. A category that the tree has not seen counts as a blank.
"""
'''
_NODES = """
# A test is (column, threshold, next node if <=, next node if >) or (column, {category: next node}).
"""
_NEXT_NODE = '''

def next_node(test, row):
    """Where a test sends the row, or None if it cannot tell."""
    column = test[0]
    value = row.get(column)
    if value is None or str(value) in ("", "<NA>") or value != value:
        return None
{conversions}\
    if len(test) == 4:
        return test[2] if {comparable} <= test[1] else test[3]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return test[1].get(str(value))
'''
_BANDS = """\
    if column in BANDS:
        cuts, names = BANDS[column]
        value = names[sum(float(value) > cut for cut in cuts)]
"""
_DATES = """\
    if column in DATES:
        value = datetime.fromisoformat(str(value)).replace(tzinfo=None)
"""
_BY_SURROGATES = '''

def predict(row):
    """Where a node's own test meets a blank, its surrogates are tried in turn, then its larger side."""
    node = NODES[0]
    while "tests" in node:
        choices = (next_node(test, row) for test in node["tests"])
        number = next(filter(None, choices), node["otherwise"])
        if number is None:
            break
        node = NODES[number]
    return node["answer"]
'''
_BY_WEIGHTS = '''

def leaves(row):
    """The leaves that the row reaches, each with a fraction of it. A blank divides it by training weight."""
    reached, waiting = [], [(0, 1.0)]
    for number, fraction in waiting:
        node = NODES[number]
        if "test" not in node:
            reached.append((node, fraction))
        elif (child := next_node(node["test"], row)) is not None:
            waiting.append((child, fraction))
        else:
            waiting += [(child, fraction * share) for child, share in node["blank"].items()]
    return reached


def predict(row):
    reached = leaves(row)
    if len(reached) == 1:
        return reached[0][0]["answer"]
'''
_MEAN = """\
    return sum(leaf["answer"] * fraction for leaf, fraction in reached)
"""
_VOTE = """\
    shares = dict.fromkeys(CLASSES, 0.0)
    for leaf, fraction in reached:
        for name, share in leaf["shares"].items():
            shares[name] += fraction * share
    best = CLASSES[0]
    for name in CLASSES:  # a tie goes to the earlier class
        if shares[name] > shares[best] + {margin!r}:
            best = name
    return best
"""


class _Source(str):
    """Code that stands in a literal as it is."""

    def __repr__(self) -> str:
        return str.__str__(self)


def to_python(tree: Tree) -> str:
    check_nodes(tree, PYTHON_NODES, "Python")
    attributes = tree.schema.attributes
    bands = {item.name: (item.cuts, item.categories) for item in attributes if item.cuts is not None}
    dates = [item.name for item in attributes if item.kind == "date"]
    votes = not (tree.rules.surrogates or tree.schema.regression)
    said, names = answers(tree), plain_classes(tree)
    nodes = (_node(tree, tree.node(number), said[number], names) for number in range(len(tree)))
    parts = [
        _HEAD,
        "\nfrom datetime import datetime\n" if dates else "",
        f"\nTARGET = {tree.schema.target.name!r}\n",
        f"CLASSES = {names!r}\n" if votes else "",
        f"BANDS = {bands!r}\n" if bands else "",
        f"DATES = {dates!r}\n" if dates else "",
        _NODES,
        "NODES = {\n",
        *(f"    {number}: {node!r},\n" for number, node in enumerate(nodes)),
        "}\n",
        _NEXT_NODE.format(
            conversions=_BANDS * bool(bands) + _DATES * bool(dates),
            comparable="(value if column in DATES else float(value))" if dates else "float(value)",
        ),
        _BY_SURROGATES if tree.rules.surrogates else _BY_WEIGHTS,
        "" if tree.rules.surrogates else _VOTE.format(margin=tie_margin(tree)) if votes else _MEAN,
    ]
    return "".join(parts)


def _node(tree: Tree, node: Node, answer: object, names: list[Any]) -> dict[str, object]:
    tests = [_test(test, children) for test, children in tests_in_turn(tree, node)]
    if tests and tree.rules.surrogates:
        return {"answer": answer, "tests": tests, "otherwise": last_resort(tree, node)}
    if tests:
        weights = zip(node.children, tree.nodes["weight"][node.children].tolist(), strict=True)
        return {
            "test": tests[0],
            "blank": {child: weight / node.weight for child, weight in weights if weight},
        }
    if tree.rules.surrogates or tree.schema.regression:
        return {"answer": answer}
    shares = zip(names, tree.outputs[node.number].tolist(), strict=True)
    return {"answer": answer, "shares": {name: share for name, share in shares if share}}


def _test(test: Test, children: range) -> tuple[object, ...]:
    if test.threshold is not None:
        return test.attribute.name, _threshold(test.attribute, test.threshold), *children
    leads = {name: child for group, child in zip(test.groups, children, strict=True) for name in group}
    if holds_truths(test.attribute):
        leads |= {name.capitalize(): child for name, child in leads.items()}
    return test.attribute.name, leads


def _threshold(attribute: Attribute, value: float) -> object:
    if attribute.kind == "date":
        return _Source(f"datetime.fromisoformat({attribute.text(value)!r})")
    return value if isfinite(value) else _Source(f"float('{value}')")
