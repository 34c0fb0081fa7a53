"""R's rpart and C50, from the Rscript on PATH or the ones that RPART_RSCRIPT and C50_RSCRIPT name."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

import pandas as pd

from benchmarks.tables import TARGET

Package = Literal["rpart", "C50"]

# Left to itself, C5.0 merges categories, which J48 does not.
C50 = f"C50::C5.0(table[-ncol(table)], table${TARGET}, control = C50::C5.0Control(subset = FALSE))"


class Job(NamedTuple):
    frame: pd.DataFrame
    call: str


def rpart(**control: float) -> str:
    options = ", ".join(f"{name} = {value}" for name, value in control.items())
    return f"rpart::rpart({TARGET} ~ ., table, maxcompete = 0, {options})"


def _rscript(package: Package) -> str:
    return os.environ.get(f"{package.upper()}_RSCRIPT", "Rscript")


@cache
def available(package: Package) -> bool:
    command = [_rscript(package), "-e", f"library({package})"]
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True).returncode


def run(package: Package, action: Literal["time", "describe"], jobs: Sequence[Job]) -> list[dict[str, Any]]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{id(job.frame)}.csv") for job in jobs]
        for job, path in zip(jobs, paths, strict=True):
            if not path.exists():
                job.frame.to_csv(path, index=False)
        lines = "".join(f"{action}\t{path}\t{job.call}\n" for job, path in zip(jobs, paths, strict=True))
        command = [_rscript(package), str(Path(__file__).with_name("trees.R"))]
        answers = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in answers.stdout.splitlines()]


def nested(described: dict[str, Any], frame: pd.DataFrame) -> dict[str, Any]:
    """rpart's flat description as nested nodes, with the low side or the earliest category's group first."""
    splits = zip(described["split_attributes"], described["splits"], strict=True)

    def next_test() -> tuple[dict[str, Any], bool]:
        """The test, and whether rpart's left is its second side."""
        name, (direction, score, index) = next(splits)
        test = {"attribute": name, "score": score}
        if abs(direction) == 1:
            return test | {"threshold": index}, direction > 0
        sides = dict(zip(frame[name].dropna().unique(), described["sides"][index - 1], strict=False))
        left, right = ([category for category in sides if sides[category] == side] for side in (1, 3))
        swapped = next(side for side in sides.values() if side != 2) == 3  # 2: absent from the node
        return test | {"groups": [right, left] if swapped else [left, right]}, swapped

    nodes: dict[int, dict[str, Any]] = {1: {}}
    for name, (number, weight, surrogates) in zip(described["attributes"], described["nodes"], strict=True):
        node = nodes[number]
        node["weight"] = weight
        if name != "<leaf>":
            test, swapped = next_test()
            stand_ins = [next_test() for _ in range(surrogates)]
            node |= test | {"children": [{}, {}]}
            node["surrogates"] = [item | {"reversed": flipped != swapped} for item, flipped in stand_ins]
            nodes[2 * number], nodes[2 * number + 1] = node["children"][:: -1 if swapped else 1]
    return nodes[1]
