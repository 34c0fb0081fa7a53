"""One plain sentence for each thing that growth does: a split, a stop, a level."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.explaining import words
from engine.explaining.measures import Measure, measure_of
from engine.i18n import _, listed, ngettext, sentences
from engine.layout import MAX_EXHAUSTIVE
from engine.splitting.impurity import tie_tolerance
from engine.tree.measuring import candidates_as_used
from engine.tree.predicting import predict_encoded
from engine.tree.records import Candidate, Node
from engine.tree.tree import Tree

_MOST_NAMED = 3  # splits of one level


def opening(tree: Tree) -> str:
    root, measure = tree.node(0), measure_of(tree)
    return _(
        "The tree starts with {rows} at the root: {mix}, with {impurity} {value}.",
        rows=words.rows(root.rows),
        mix=contents(tree, root),
        impurity=measure.impurity,
        value=words.score(root.impurity),
    )


def contents(tree: Tree, node: Node) -> str:
    if tree.schema.regression:
        return _("mean {value}", value=words.quantity(node.mean))
    return words.class_mix(tree, node.counts)


def explain_node(tree: Tree, number: int, candidates: Sequence[Candidate] | None = None) -> str:
    """Why the node is split as it is, or why it is a leaf."""
    node = tree.node(number)
    if node.test is None:
        return sentences(_why_stopped(tree, node), _class_tie(tree, node))
    found = candidates_as_used(tree, number) if candidates is None else candidates
    chosen = next(item for item in found if item.status == "chosen")
    tied = [item for item in found if item.status == "tied"]
    if node.forced:
        own = tree.candidates(number)[tree.schema.positions[chosen.attribute.name]]
        return _why_forced(measure_of(tree), chosen, tied or [own] * (own.test != chosen.test))
    return sentences(_why_chosen(tree, node, chosen, found), _tie(tree, chosen, tied))


def _why_chosen(tree: Tree, node: Node, chosen: Candidate, found: Sequence[Candidate]) -> str:
    measure = measure_of(tree)
    values = {
        "test": _test(chosen),
        "score": words.score(measure.shown(chosen)),
        "rows": words.rows(node.rows),
        "ways": len(node.children),
    }
    if measure.kind == "order":
        return _(
            "{test} comes next in the order, so with no scoring it divides the {rows} {ways} ways.", **values
        )
    if chosen.gain <= tie_tolerance(tree.rules, node.impurity):
        return _(
            "No attribute gains anything here alone. {test} divides the {rows} all the same, "
            "since tests further down may then separate them.",
            **values,
        )
    if measure.kind == "gain":
        return _("{test} has the highest gain, {score}, so it divides the {rows} {ways} ways.", **values)
    if measure.kind == "gini":
        return _(
            "{test} leaves the lowest Gini index, {score}, so it divides the {rows} {ways} ways.", **values
        )
    if measure.kind == "variance":
        return _(
            "{test} lowers the variance most, by {score}, so it divides the {rows} {ways} ways.", **values
        )
    if any(item.status == "below_average" and item.ratio > chosen.ratio for item in found):
        return _(
            "Of the attributes with at least average gain, {test} has the highest gain ratio, {score}, "
            "so it divides the {rows} {ways} ways.",
            **values,
        )
    return _("{test} has the highest gain ratio, {score}, so it divides the {rows} {ways} ways.", **values)


def _test(candidate: Candidate) -> str:
    return words.question(candidate.test) if candidate.test else candidate.attribute.name


def _tie(tree: Tree, chosen: Candidate, tied: Sequence[Candidate]) -> str:
    if not tied:
        return ""
    others = words.some([item.attribute.name for item in tied], 4)
    if chosen.attribute.name in tree.settings.prefer:
        return _("It ties with {others}, and the settings prefer it.", others=others)
    return _("It ties with {others}, and comes first in the table.", others=others)


def _why_forced(measure: Measure, chosen: Candidate, best: Sequence[Candidate]) -> str:
    if measure.kind == "order":
        return _("You chose {test} here.", test=_test(chosen))
    mine = _(
        "You chose {test} here, with {measure} {score}.",
        test=_test(chosen),
        measure=measure.score,
        score=words.score(measure.shown(chosen)),
    )
    if not best:
        return mine
    score = words.score(measure.shown(best[0]))
    return sentences(
        mine, _("The algorithm's choice is {test}, with {score}.", test=_test(best[0]), score=score)
    )


def stop_in_brief(tree: Tree, node: Node) -> str:
    reasons = {
        "pure": _("pure"),
        "empty": _("no rows"),
        "nothing_varies": _("nothing tells them apart"),
        "by_hand": _("your choice"),
        "collapsed": _("collapsed"),
        "zero_gain": _("no gain"),
    }
    return _(
        "leaf {answer} ({reason})",
        answer=words.answer(tree, node),
        reason=reasons.get(node.stop, _("a limit")),
    )


def _why_stopped(tree: Tree, node: Node) -> str:
    answer, rows = words.answer(tree, node), words.rows(node.rows)
    if node.stop == "empty":
        return _(
            "No training row takes this branch, so it gives its parent's answer, {answer}.", answer=answer
        )
    if node.stop == "pure":
        return _("Every row here is {answer}, so there is nothing left to separate.", answer=answer)
    says = (
        _("The leaf gives the mean of its {rows}, {answer}.", rows=rows, answer=answer)
        if tree.schema.regression
        else _("The leaf gives the majority class, {answer}.", answer=answer)
    )
    return sentences(_limit(tree, node), says)


def _limit(tree: Tree, node: Node) -> str:
    settings = tree.settings
    match node.stop:
        case "purity":
            share = words.percent(settings.purity or 0)
            return _("The majority reaches {share}, the setting “Pure enough”.", share=share)
        case "max_depth":
            return _("The setting “Greatest depth” stops the tree at level {n}.", n=settings.max_depth)
        case "min_split":
            return _("It has fewer rows than “Rows to split” asks for, {n}.", n=settings.min_split)
        case "min_leaf":
            return _("No split leaves as many rows in its branches as “Rows per leaf” asks for.")
        case "min_gain":
            return _("The best split gains less than “Least gain” asks for, {n}.", n=settings.min_gain)
        case "light":
            return _("Blanks have left less than one row's weight here, which is too little to split.")
        case "nothing_varies" if any(item.has_blanks for item in tree.candidates(node.number)):
            return _("No attribute can tell these rows apart: wherever they have values, the values agree.")
        case "nothing_varies":
            return _("These rows contradict each other: they agree on every attribute but not on the target.")
        case "zero_gain":
            return _("No split gains anything, and this convention does not split without a gain.")
        case "budget":
            return _("The tree has reached the most nodes that are allowed for a table of this size.")
        case "collapsed":
            return _("The subtree grown here corrected no training row, so it was collapsed.")
        case "by_hand":
            return _("You stopped the tree here.")
        case _:
            return _("Pruning cut the branches below.")


def _class_tie(tree: Tree, node: Node) -> str:
    if not node.tied_labels:
        return ""
    names = tree.schema.target.categories
    return _(
        "It ties with {others}, and comes first in the table.",
        others=words.some([names[label] for label in node.tied_labels], 4),
    )


def explain_level(tree: Tree, depth: int) -> str:
    """What happens to the nodes at this depth, of which at least one is split."""
    nodes, measure = tree.nodes, measure_of(tree)
    splits = np.flatnonzero((nodes["depth"] == depth) & (nodes["children"] > 0)).tolist()
    if len(splits) == 1:
        return explain_split(tree, splits[0])
    if len(splits) > _MOST_NAMED:
        uses = Counter(nodes["attribute"][splits].tolist()).most_common(_MOST_NAMED)
        return _(
            "{count} nodes are still mixed, and each is split on its own best attribute. The most used: {uses}.",
            count=f"{len(splits):,}",
            uses=listed(f"{tree.schema.attributes[position].name} × {count}" for position, count in uses),
        )
    choices = []
    for number in splits:
        chosen = next(item for item in candidates_as_used(tree, number) if item.status == "chosen")
        value = "" if measure.kind == "order" else f" ({words.score(measure.shown(chosen))})"
        choices.append(_("{test} under {place}", test=_test(chosen) + value, place=words.place(tree, number)))
    if measure.kind == "order" or nodes["forced"][splits].any():
        return _("{count} nodes are split: {choices}.", count=len(splits), choices=listed(choices))
    return _(
        "{count} nodes are still mixed, and each takes its best {measure}: {choices}.",
        count=len(splits),
        measure=measure.score,
        choices=listed(choices),
    )


def explain_split(tree: Tree, number: int, candidates: Sequence[Candidate] | None = None) -> str:
    """`explain_node`, beginning with where the node is."""
    why = explain_node(tree, number, candidates)
    return _("Under {place}: {why}", place=words.place(tree, number), why=why) if number else why


def explain_result(tree: Tree) -> str:
    """The finished tree's size and fit."""
    return _("It has {size}, and {fit}.", size=size(tree), fit=training_fit(tree))


def brief(tree: Tree) -> str:
    return f"{words.leaves(tree.leaves)} · {training_fit(tree)}"


def size(tree: Tree) -> str:
    levels = ngettext("{n} level", "{n} levels", tree.depth)
    return _("{leaves} on {levels}", leaves=words.leaves(tree.leaves), levels=levels)


def training_fit(tree: Tree) -> str:
    name, value = training_score(tree)
    return f"{name} {value}"


def training_score(tree: Tree) -> tuple[str, str]:
    """Its name and its value. Class weights play no part."""
    data = tree.data
    prediction = predict_encoded(tree, list(data.columns.values), len(data.rows))
    if tree.schema.regression:
        errors = np.nan_to_num(prediction.outputs[:, 0] - data.targets)
        return _("training RMSE"), words.score(float(np.average(errors**2, weights=data.rows)) ** 0.5)
    right = np.average(prediction.labels == data.labels, weights=data.rows)
    return _("training accuracy"), words.percent(float(right))


def remarks(tree: Tree, node: Node, candidates: Sequence[Candidate]) -> list[str]:
    """What else a reader should know about the node's search."""
    chosen = next((item for item in candidates if item.status == "chosen"), None)
    found = []
    if tree.schema.regression:
        if chosen and tree.settings.criterion in ("gain", "gain_ratio"):
            found.append(
                _("Entropy needs classes, so this numeric target is scored by variance, as in CART.")
            )
    elif chosen and chosen.test and chosen.test.kind == "threshold" and tree.settings.criterion == "gain":
        found.append(
            _("The original ID3 has no numbers. A threshold is the usual extension, taken from C4.5.")
        )
    if chosen and chosen.has_blanks:
        found.append(_blanks(tree, node, chosen))
    if measure_of(tree).kind == "gini" and any(item.test and item.has_blanks for item in candidates):
        found.append(
            _("* With blanks, this is the node's Gini less the drop, which counts only rows with a value.")
        )
    if node.stayed:
        found.append(
            _(
                "No surrogate places {rows}, and the two sides are equal, so they stop at this node.",
                rows=words.rows(node.stayed),
            )
        )
    if cut_short := [item.attribute.name for item in candidates if item.shortcut]:
        found.append(
            _(
                "{names}: with more than {most} categories, not every subset is tried. "
                "The categories are sorted by each class's share, and the cuts of those orders compared.",
                names=words.some(cut_short),
                most=MAX_EXHAUSTIVE,
            )
        )
    if node.number == 0 and (left_out := int((tree.data.rows == 0).sum())):
        found.append(
            _("Left out for lacking the target or every attribute: {rows}.", rows=words.rows(left_out))
        )
    if node.number == 0 and (tree.data.class_weights != 1).any():
        found.append(_("Class counts are weighted, so that every class starts with the same total."))
    return found


def _blanks(tree: Tree, node: Node, chosen: Candidate) -> str:
    if not tree.rules.surrogates:
        return _(
            "Rows with a blank {name} go down every branch, divided by the branches' weights.",
            name=chosen.attribute.name,
        )
    stand_ins = [
        f"{words.condition(item.test, int(item.reversed))} ({words.percent(item.agreement)})"
        for item in tree.surrogates_at(node.number)
    ]
    if not stand_ins:
        return _(
            "No surrogate beats the larger side, so rows with a blank {name} go there.",
            name=chosen.attribute.name,
        )
    return _(
        "Rows with a blank {name} follow the first surrogate that they have, then the larger side. "
        "Surrogates for the left branch, with their agreement: {surrogates}.",
        name=chosen.attribute.name,
        surrogates=listed(stand_ins),
    )
