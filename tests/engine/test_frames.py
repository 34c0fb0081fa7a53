"""Awkward DataFrames give the right tree or a clear refusal."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import engine
from benchmarks.tables import TARGET, random_table
from engine.settings import Bands

PRESETS = ["id3", "c4.5", "j48", "cart", "cls"]
PRUNINGS = ["none", "validation_pre", "reduced_error", "error_based", "cost_complexity", "entropy_loss"]
ANSWERS = ["N", "N", "Y", "Y", "Y"]

COLUMNS = {
    "nullable whole": pd.array([1, 2, 7, 8, None], "Int64"),
    "nullable float": pd.array([1.5, 2, 7, 8, None], "Float32"),
    "arrow float": pd.array([1.5, 2, 7, 8, None], "float64[pyarrow]"),
    "arrow text": pd.array(["a", "a", "b", "b", None], "string[pyarrow]"),
    "python text": pd.array(["a", "a", "b", "b", None], "string[python]"),
    "arrow dates": pd.array([date(2020, 1, day) for day in (1, 2, 7, 8)] + [None], "date32[pyarrow]"),
    "sparse": pd.arrays.SparseArray([0, 0, 7, 8, np.nan]),
    "unsigned": np.array([1, 2, 2**63, 2**63, 2**63], np.uint64),
    "half": np.array([1, 2, 7, 8, np.nan], np.float16),
    "infinities": [-np.inf, 2, 7, np.inf, np.nan],
    "bool": [True, True, False, False, False],
    "nullable bool": pd.array([True, True, False, False, None], "boolean"),
    "categorical": pd.Categorical(["b", "b", "a", "a", None], ["unused", "a", "b"]),
    "categorical numbers": pd.Categorical([1, 3, 2, 2, None]),
    "intervals": pd.cut([1, 2, 7, 8, np.nan], 2),
    "mixed objects": np.array([1, "a", 2.5, (1, 2), None], object),
    "dates": pd.to_datetime(["1500-01-01", "2020-01-02", "2020-01-07", "2400-01-08", None]),
    "zoned moments": pd.to_datetime([1, 2, 7, 8, None], unit="h", utc=True).tz_convert("Asia/Shanghai"),
    "milliseconds": pd.to_datetime([1, 2, 7, 8, None], unit="ms"),
    "durations": pd.to_timedelta([1, 2, 7, 8, None], unit="h"),
}


@pytest.mark.parametrize("preset", ["id3", "cart"])
@pytest.mark.parametrize("kind", COLUMNS)
def test_any_dtype_of_attribute(kind, preset):
    frame = pd.DataFrame({"x": COLUMNS[kind], TARGET: ANSWERS})
    tree = engine.fit(frame, TARGET, preset)
    prediction = tree.prediction(frame[::-1])
    assert list(prediction.answers[:0:-1]) == ANSWERS[:4]
    assert list(prediction.fallback[::-1]) == list(frame["x"].isna())
    assert tree.to_dict(evidence=True)["attribute"] == "x"


@pytest.mark.parametrize(
    "target",
    [
        pd.array([3, 3, 5, 5, None], "Int64"),
        pd.array([True, True, False, False, None], "boolean"),
        pd.Categorical(["b", "b", "a", "a", None], ["unused", "a", "b"]),
        pd.array([0.5, 0.5, 2.25, 2.25, None], "Float64"),
        pd.to_datetime(["2020-01-01", "2020-01-01", "2021-01-01", "2021-01-01", None]),
    ],
    ids=lambda target: str(target.dtype),
)
def test_any_dtype_of_target(target):
    frame = pd.DataFrame({"x": range(5), TARGET: target})
    tree = engine.fit(frame, TARGET, "cart", pruning="reduced_error", draws="leaf", validation=frame)
    assert (tree.node(0).rows, list(tree.predict(frame[:4]))) == (4, list(target[:4]))


def test_classes_that_read_alike_are_one_class():
    frame = pd.DataFrame({"x": range(4), TARGET: np.array([1, "1", "b", "b"], object)})
    assert engine.fit(frame, TARGET).node(0).counts == (2, 2)


@pytest.mark.parametrize("pruning", PRUNINGS)
@pytest.mark.parametrize("preset", PRESETS)
def test_tables_with_nothing_to_split_on_give_one_leaf(preset, pruning):
    blank = {"number": np.nan, "text": pd.array([None] * 5, "str"), "none": None, "date": pd.NaT}
    for columns in [
        {"x": [1.0], "c": ["a"], TARGET: ["Y"]},
        {"x": range(5), TARGET: "Y"},
        {TARGET: ["Y"] * 4 + ["N"]},
        blank | {TARGET: ["Y"] * 4 + ["N"]},
    ]:
        frame = pd.DataFrame(columns)
        tree = engine.fit(frame, TARGET, preset, pruning=pruning, bands=[Bands("number")])
        assert (len(tree), list(tree.predict(frame))) == (1, ["Y"] * len(frame))
        assert len(tree.predict(frame[:0])) == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_blank_columns_names_and_the_index_change_nothing(preset):
    frame = random_table(2, 80, 2, 2, blanks=0.1)
    odd = frame.set_axis([2024, 1.5, ("a", "b"), None, 0], axis=1).set_axis([7] * len(frame))
    odd.insert(0, "blank", np.nan)
    plain = engine.fit(frame, TARGET, preset, pruning="reduced_error")
    tree = engine.fit(odd, 0, preset, pruning="reduced_error")
    assert tree.prediction(odd.iloc[:, ::-1]).outputs == pytest.approx(plain.prediction(frame).outputs)
    assert len(tree.grown) == len(plain.grown) > 1


def test_the_tree_and_the_frame_stay_apart():
    frame = random_table(0, 50, 2, 1, classes=0)
    original = frame.copy()
    tree = engine.fit(frame, TARGET, "cart")
    assert frame.equals(original)
    frame.iloc[:, [0, -1]] = frame.iloc[::-1, [0, -1]].to_numpy()
    assert list(tree.data.targets) == list(original[TARGET]) == list(tree.predict(original))


def test_new_rows_may_come_in_another_dtype():
    days = pd.to_datetime(["2020-01-01", "2020-01-04"])
    for trained, given in [
        ([1, 4], ["2", "3"]),
        (["1", "4"], [1.0, 4.0]),
        (days, ["2020-01-02", "2020-01-03"]),
    ]:
        tree = engine.fit(pd.DataFrame({"x": trained, TARGET: ["N", "Y"]}), TARGET)
        prediction = tree.prediction(pd.DataFrame({"x": [*given, None]}))
        assert (list(prediction.answers[:2]), list(prediction.fallback_rows)) == (["N", "Y"], [2])


SMALL = pd.DataFrame({"x": [1.0, 2, 3, 4], TARGET: ["N", "N", "Y", None]})


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (SMALL[:0], {}, "No row"),
        (SMALL[["x"]], {}, "no column"),
        (SMALL[["x", "x", TARGET]], {}, "Two columns"),
        (SMALL, {"task": "regression"}, "target of numbers"),
        (SMALL.assign(y=[0.5, 1, 2, np.inf]), {}, "infinite"),
        (SMALL.assign(y=[1, 1, 2, np.inf]), {}, "infinite"),
        (SMALL.assign(x=[[1], [2], [3], [4]]), {}, "single values"),
        (SMALL.assign(y=[[1], [2], [3], [4]]), {"pruning": "reduced_error"}, "single values"),
        (pd.DataFrame({TARGET: [f"id{n}" for n in range(201)]}), {}, "201 different"),
        (SMALL, {"weights": [1, 1]}, "one weight"),
        (SMALL, {"weights": [1, 1], "pruning": "reduced_error"}, "one weight"),
        (SMALL, {"weights": list("abcd")}, "one weight"),
        (SMALL, {"weights": [1, -1, 1, 1]}, "one weight"),
        (SMALL, {"weights": [0, 0, 0, 1]}, "one weight"),
        (SMALL, {"weights": [0, 0, 0, 1], "snap_thresholds": True}, "one weight"),
        (SMALL, {"bands": [Bands("x", count=0)]}, "bands"),
        (SMALL, {"bands": [Bands("x", count=5000)]}, "bands"),
        (SMALL, {"bands": [Bands("x", "cuts", cuts=(np.nan, 1))]}, "bands"),
        (SMALL, {"pruning": "reduced_error", "validation": SMALL[3:]}, "validation rows"),
        (SMALL.assign(y=[0.5, 1, 2, 3]), {"pruning": "error_based"}, "is a number"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_the_cause(frame, options, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.fit(frame, TARGET, **options)


@pytest.mark.parametrize(("columns", "cause"), [({"z": [1]}, "no column"), ({"x": ["tall"]}, "tall")])
def test_new_rows_that_cannot_be_used_are_refused(columns, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.fit(SMALL, TARGET).predict(pd.DataFrame(columns))
