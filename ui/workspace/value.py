"""The workspace as a value. Nothing here touches a session."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from secrets import token_hex
from typing import Any, Literal

from engine import samples
from engine.conventions import OWN_PRUNING, PRUNED_FROM_ROWS, Algorithm, ConventionKey, resolve
from engine.exercises.exercise import generate
from engine.exercises.spec import ExerciseSpec
from engine.reading import Sheet, Table
from engine.settings import Path, Settings

By = Literal["level", "node"]
POSITION = frozenset({"step", "by", "selected", "ask_first", "decision"})


@dataclass(frozen=True)
class Workspace:
    sheet: Sheet
    sample: str | None = None  # the key of the sample that the sheet began as
    exercise: ExerciseSpec | None = None  # or what it was generated from
    demonstration: str | None = None

    algorithm: Algorithm = "id3"
    convention: ConventionKey = "standard"
    changes: Mapping[str, Any] = field(default_factory=dict)  # the user's own Settings fields
    own_pruning: bool = False  # prune as the algorithm does, unless `changes` names a pruning

    validation: tuple[int, ...] | Sheet | None = None  # row ids or a second table; absent: a seeded share
    test: Sheet | None = None

    step: int | None = None  # absent: the finished tree
    by: By = "level"
    selected: Path = ()
    ask_first: bool = False
    decision: int | None = None  # the Prune page's step; absent: the pruned tree

    # Names this table on the browser's shelf, through all its edits.
    shelf_id: str = field(default_factory=lambda: token_hex(8), compare=False)

    @classmethod
    def of_sample(cls, key: str) -> "Workspace":
        """A sample, with its book's roles, settings and validation rows."""
        sample = samples.sample(key)
        sheet = sample.sheet()
        return cls(
            sheet,
            sample=key,
            algorithm=sample.algorithm,
            convention=sample.convention,
            changes={name: value for name, value in sample.settings.items() if not _is_own(sample, name)},
            own_pruning=_is_large(sheet) or _is_own(sample, "pruning"),
            validation=sample.validation_rows or None,
        )

    @classmethod
    def of_sheet(
        cls, sheet: Sheet, algorithm: Algorithm = "id3", convention: ConventionKey = "standard"
    ) -> "Workspace":
        algorithm = "cart" if _is_regression(sheet.table) else algorithm
        return cls(sheet, algorithm=algorithm, convention=convention, own_pruning=_is_large(sheet))

    @classmethod
    def of_exercise(cls, spec: ExerciseSpec) -> "Workspace":
        exercise = generate(spec)
        return cls(exercise.sheet(), exercise=exercise.spec, algorithm=spec.algorithm)

    @property
    def table(self) -> Table:
        return self.sheet.table

    @property
    def title(self) -> str:
        return samples.sample(self.sample).title if self.sample else self.sheet.name

    @property
    def file_stem(self) -> str:
        """A name for downloads, without an extension."""
        return re.sub(r"[^\w-]+", "_", re.sub(r"\.\w{1,5}$", "", self.sheet.name)).strip("_")[:80] or "table"

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for sheet in (self.sheet, self.validation, self.test) if isinstance(sheet, Sheet)]

    @property
    def is_own(self) -> bool:
        """Whether it holds data that the user brought or typed, which the app could not produce again."""
        return self.sheet.edited or len(self.sheets) > 1 or not (self.sample or self.exercise)

    @cached_property
    def settings(self) -> Settings:
        """What the tree is grown with. Bands and preferences rest while their column cannot take them."""
        table = self.table
        changes = dict(self.changes)
        if self.own_pruning:
            changes.setdefault("pruning", OWN_PRUNING["cart" if _is_regression(table) else self.algorithm])
        settings = resolve(self.algorithm, self.convention, **changes)
        attributes, kinds = set(table.attributes), table.kinds
        return replace(
            settings,
            prefer=tuple(name for name in settings.prefer if name in attributes),
            bands=tuple(
                bands
                for bands in settings.bands
                if bands.column in attributes and kinds[bands.column] == "numeric"
            ),
        )

    def with_settings(self, **fields: Any) -> "Workspace":
        changed = replace(self, changes={**self.changes, **fields})
        changed.settings  # noqa: B018 - refuses a bad value before it is kept
        return changed


def _is_large(sheet: Sheet) -> bool:
    return len(sheet.ids) > PRUNED_FROM_ROWS


def _is_regression(table: Table) -> bool:
    return not table.frame.empty and not table.has_classes


def _is_own(sample: samples.Sample, name: str) -> bool:
    """A sample that asks for its algorithm's own pruning follows a change of algorithm, as an upload does."""
    return name == "pruning" and sample.settings.get(name) == OWN_PRUNING[sample.algorithm]
