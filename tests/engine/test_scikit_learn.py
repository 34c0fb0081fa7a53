"""Random tables against scikit-learn."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import engine
from benchmarks.tables import TARGET, random_table
from engine.pruning.cost_complexity import weakest_links
from engine.settings import Forced
from tests.engine.peers import assert_contains

KINDS = {"gini": "cart", "entropy": "id3", "squared_error": "cart"}


def both(criterion, seed, *, weighted=False, balanced=False, decimals=2, alpha=0.0, **limits):
    """scikit-learn's tree, its inputs, and a way to grow ours alike."""
    classes = 0 if criterion == "squared_error" else 2 + seed % 3
    frame = random_table(seed, 150, 4, classes=classes, decimals=decimals)
    inputs = frame.drop(columns=TARGET).astype(np.float32)
    frame[inputs.columns] = inputs
    weights = np.random.default_rng(seed).uniform(1, 2, len(frame)) if weighted else None
    options = {
        "max_depth": limits.get("max_depth"),
        "min_samples_leaf": limits.get("min_leaf", 1),
        "min_samples_split": limits.get("min_split", 2),
    } | ({"class_weight": "balanced"} if balanced else {})
    learner = DecisionTreeClassifier if classes else DecisionTreeRegressor
    peer = learner(criterion=criterion, random_state=seed, ccp_alpha=alpha, **options)
    arguments = (inputs, frame[TARGET].factorize()[0] if classes else frame[TARGET], weights)

    def ours(**changes):
        class_weight = "balanced" if balanced else "none"
        return engine.fit(
            frame, TARGET, KINDS[criterion], weights=weights, class_weight=class_weight, **limits, **changes
        )

    return peer.fit(*arguments), arguments, ours


def nested(peer):
    """In the form of `Tree.to_dict`, with each node's path and each split's gain."""
    tree = peer.tree_
    nodes = [{"path": ()} for _ in range(tree.node_count)]
    # With fractional weights, rounding makes it split some nodes that hold one class.
    impure = (tree.impurity > 1e-12) & (tree.children_left > 0)
    losses = tree.weighted_n_node_samples * tree.impurity
    for number, node in enumerate(nodes):
        node["weight"], value = tree.weighted_n_node_samples[number], tree.value[number, 0]
        node |= {"counts": list(value * node["weight"])} if len(value) > 1 else {"prediction": value[0]}
        children = [tree.children_left[number], tree.children_right[number]]
        if impure[number]:
            node["attribute"] = peer.feature_names_in_[tree.feature[number]]
            node["threshold"], node["children"] = tree.threshold[number], [nodes[child] for child in children]
            node["gain"] = (losses[number] - losses[children].sum()) / node["weight"]
            for child, key in zip(node["children"], ("<=", ">"), strict=True):
                child["path"] = (*node["path"], (node["attribute"], key))
    return nodes


@pytest.mark.parametrize(
    "options",
    [{}, {"min_leaf": 5}, {"max_depth": 4, "min_split": 12, "decimals": 0}, {"weighted": True}],
    ids=str,
)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("criterion", KINDS)
def test_each_of_its_splits_is_our_best_or_ties_with_it(criterion, seed, options):
    """Its splits are forced on our tree, so that the comparison goes on below a tie."""
    # It balances classes by their rows, and we by their weight.
    balanced = seed == 2 and criterion != "squared_error" and "weighted" not in options
    peer, _, ours = both(criterion, seed, balanced=balanced, **options)
    splits = [node for node in nested(peer) if "children" in node]
    tree = ours(forced=[Forced(node["path"], node["attribute"], node["threshold"]) for node in splits])
    assert assert_contains(tree.to_dict(), nested(peer)[0]) == len(splits) > 3
    assert tree.leaves == len(splits) + 1
    for node in splits:
        best = max(item.gain for item in tree.candidates(tree.find(node["path"])))
        assert best == pytest.approx(node["gain"], abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("criterion", KINDS)
def test_pruning_path_on_a_table_without_ties(criterion, seed):
    """Weights that all differ leave no ties, except between columns that make the same two groups."""
    options = {"weighted": True, "decimals": 6, "max_depth": 5}
    peer, arguments, ours = both(criterion, seed, **options)
    path, links = peer.cost_complexity_pruning_path(*arguments), weakest_links(ours(), "impurity")
    real = np.argmax(path.ccp_alphas > 1e-12) - 1  # past its splits of pure nodes
    assert links.alphas == pytest.approx(path.ccp_alphas[real:], abs=1e-9)
    assert links.risks == pytest.approx(path.impurities[real:], abs=1e-9)

    alpha = float(path.ccp_alphas[-6:-4].mean())
    peer, arguments, ours = both(criterion, seed, alpha=alpha, **options)
    pruned = ours(pruning="cost_complexity", risk="impurity", alpha=alpha)
    assert pruned.leaves == peer.get_n_leaves()
    answers = (
        peer.predict(arguments[0])[:, None] if pruned.schema.regression else peer.predict_proba(arguments[0])
    )
    assert pruned.prediction(arguments[0]).outputs == pytest.approx(answers)
