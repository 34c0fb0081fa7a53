"""Sums and walks over a tree's arrays. Parents come before children, so each is one loop."""

from math import inf

import numpy as np

from engine.compiling import kernel
from engine.layout import NONE, Flags, Floats, Ints, Records


def subtree_totals(
    nodes: Records, as_leaf: Floats, stayed: Floats | None = None, cut: Flags | None = None
) -> Floats:
    """For each node, `as_leaf` summed over the leaves under it, plus `stayed` over the splits.

    Nodes marked in `cut` count as leaves for their ancestors.
    """
    marks = np.zeros(len(nodes), bool) if cut is None else cut.copy()
    return cut_upwards(nodes, as_leaf, stayed, marks, np.full(len(nodes), -inf))


def cut_upwards(nodes: Records, as_leaf: Floats, stayed: Floats | None, cut: Flags, slack: Floats) -> Floats:
    """Like `subtree_totals`, but also marks in `cut` each node that as a leaf costs at most `slack` more."""
    totals = np.zeros(len(nodes)) if stayed is None else np.array(stayed, np.float64)
    _cut_upwards(nodes, np.array(as_leaf, np.float64), slack, cut, totals)
    return totals


@kernel
def _cut_upwards(nodes: Records, as_leaf: Floats, slack: Floats, cut: Flags, totals: Floats) -> None:
    for number in range(len(nodes) - 1, -1, -1):
        if not nodes[number]["children"]:
            totals[number] = as_leaf[number]
        elif as_leaf[number] <= totals[number] + slack[number]:
            cut[number] = True
        if number:
            totals[nodes[number]["parent"]] += as_leaf[number] if cut[number] else totals[number]


def children_totals(nodes: Records, values: Floats) -> Floats:
    return np.bincount(nodes["parent"][1:], values[1:], len(nodes)).astype(np.float64)


def split_drops(nodes: Records, as_leaf: Floats, stayed: Floats) -> Floats:
    """How much each split, taken alone, lowers the loss."""
    return np.where(nodes["children"] > 0, as_leaf - children_totals(nodes, as_leaf) - stayed, 0.0)


def least_above(nodes: Records, values: Floats) -> Floats:
    """For each node, the least of `values` among itself and its ancestors."""
    least = np.array(values, np.float64)
    _least_above(nodes, least)
    return least


@kernel
def _least_above(nodes: Records, least: Floats) -> None:
    for number in range(1, len(nodes)):
        least[number] = min(least[number], least[nodes[number]["parent"]])


def reachable(nodes: Records, cut: Flags) -> Flags:
    """The nodes that have no ancestor in `cut`."""
    intact = least_above(nodes, np.where(cut, 0.0, 1.0)) > 0
    return np.concatenate([[True], intact[nodes["parent"][1:]]])


def compacted(nodes: Records, cut: Flags, stop: int) -> tuple[Records, Ints]:
    """The tree with each node in `cut` made a leaf, numbered afresh, and each new node's old number."""
    kept, old = np.empty(len(nodes), nodes.dtype), np.zeros(len(nodes), np.int64)
    size = _compact(nodes, cut, stop, kept, old)
    return kept[:size], old[:size]


@kernel
def _compact(nodes: Records, cut: Flags, stop: int, kept: Records, old: Ints) -> int:
    kept[0] = nodes[0]
    number, size = 0, 1
    while number < size:
        node = kept[number]
        if node["children"] and cut[old[number]]:
            node["children"], node["attribute"], node["stop"] = 0, NONE, stop
            node["stayed"] = node["stayed_loss"] = 0.0
        for branch in range(node["children"]):
            old[size + branch] = node["first_child"] + branch
            kept[size + branch] = nodes[old[size + branch]]
            kept[size + branch]["parent"], kept[size + branch]["depth"] = number, node["depth"] + 1
        node["first_child"] = size
        size += int(node["children"])
        number += 1
    return size
