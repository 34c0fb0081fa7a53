"""The trees recorded from Weka, rpart and scikit-learn."""

import json

import pytest

import engine
from engine.conventions import resolve
from engine.pruning.cost_complexity import weakest_links
from tests.engine.peers import assert_contains, assert_same_tree
from tests.shared import SHARED, needs_shared, plain_table

pytestmark = needs_shared


def records(pattern):
    paths = sorted((SHARED / "reference/expected").glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def load(path):
    record = json.loads(path.read_text(encoding="utf-8"))
    frame = plain_table(SHARED / "reference/tables" / record["table"])
    return record, frame.dropna() if "complete-rows" in path.stem else frame


def task_of(record):
    return "classification" if record["classes"] else "regression"


def test_every_record_is_there():
    names = [path.name for path in (SHARED / "reference/expected").glob("*.json")]
    assert (len(names), sum(".j48" in name for name in names)) == (85, 32)


@records("*.j48-*.json")
def test_j48(path):
    record, frame = load(path)
    tree = engine.fit(
        frame, record["target"], "j48", pruning="none" if "unpruned" in path.stem else "error_based"
    )
    assert_same_tree(tree.to_dict(), record["tree"])
    prediction = tree.prediction(frame)
    assert list(prediction.answers) == record["predictions"]
    assert prediction.outputs.max(axis=1) == pytest.approx(record["confidence"], abs=1e-6)


@records("*.id3*.json")
def test_id3(path):
    record, frame = load(path)
    assert assert_contains(engine.fit(frame, record["target"], "id3").to_dict(), record["tree"]) > 0
    assert (
        list(engine.fit(frame, record["target"], resolve("id3", "weka")).predict(frame))
        == record["predictions"]
    )


@records("*.rpart-*.json")
def test_rpart(path):
    record, frame = load(path)
    limits = {"min_split": record["options"]["minsplit"], "min_leaf": record["options"]["minbucket"]}
    tree = engine.fit(frame, record["target"], "cart", task=task_of(record), **limits)
    assert_contains(tree.to_dict(), record["tree"])


@records("*.sklearn-*.json")
def test_scikit_learn(path):
    record, frame = load(path)
    limits = {"max_depth": record["options"]["max_depth"], "min_leaf": record["options"]["min_samples_leaf"]}
    tree = engine.fit(frame, record["target"], "cart", task=task_of(record), **limits)
    assert_contains(tree.to_dict(), record["tree"])
    if '"tie"' not in json.dumps(record["tree"]):
        links = weakest_links(tree, "impurity")
        assert links.alphas == pytest.approx(
            [step["alpha"] for step in record["pruning_path"]], rel=1e-9, abs=1e-9
        )
        assert links.risks == pytest.approx(
            [step["impurity"] for step in record["pruning_path"]], rel=1e-9, abs=1e-9
        )
