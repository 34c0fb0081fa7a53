"""One column: its text, the user's choices about it, and the values that they give."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading import column_notes as say
from engine.reading.dates import parse_dates, spell_out_dates, with_year_first
from engine.reading.grid import Ints, Mask, Texts, filled, matches, texts
from engine.reading.notes import Note
from engine.reading.numbers import NO_VALUE, Mark, parse_numbers, plain_numbers
from engine.reading.spelling import case_groups, is_word, tidy_all

Kind = Literal["categorical", "numeric", "date"]
BLANK_CATEGORY = "?"
_EXACT_INTEGERS = 2**53
_ABSENT_WORDS = r"(?i:n\.?/?a\.?|nan|null|none|<na>|\\n|-+|—+|#[a-z/0]+[!?]|#n/a)"


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has settled about a column. Whatever is absent is worked out from its cells."""

    kind: Kind | None = None
    ignored: bool | None = None
    decimal: Mark | None = None
    day_first: bool | None = None
    merge_case: bool | None = None
    na_is_blank: bool = False
    blank_is_category: bool = False
    year_first: bool | None = None


@dataclass(frozen=True, slots=True)
class Habits:
    """How the rest of the file writes numbers and dates, for a column that does not show it."""

    decimal: Mark | None = None
    day_first: bool | None = None
    semicolons: bool = False  # which go with decimal commas
    workbook: bool = False  # whose number cells are written with a point, whatever its text cells use


@dataclass(frozen=True, slots=True)
class Typed:
    kind: Kind
    values: Any  # a NumPy array of floats or datetimes, or a pandas string array
    notes: tuple[Note, ...] = ()
    decimal: Mark | None = None
    day_first: bool | None = None
    unclear: bool = False  # another column's habits could change these values
    mostly_values: bool = False  # categorical, though most cells are numbers or dates
    codes: Ints | None = None  # into `categories`; -1 is blank
    categories: Texts = None


@dataclass(frozen=True, eq=False)
class Column:
    """Edits share the columns that they leave alone, and with them the work cached here."""

    name: str
    cells: Texts
    choices: Choices = Choices()
    unnamed: bool = False  # the file gave it no name
    _typed: dict[Habits, Typed] = field(default_factory=dict, init=False, repr=False)

    def typed(self, habits: Habits) -> Typed:
        if habits not in self._typed:
            self._typed[habits] = _type(self.name, self.cells, self.choices, habits)
        return self._typed[habits]

    def choosing(self, **changes: Any) -> "Column":
        return replace(self, choices=replace(self.choices, **changes))

    @cached_property
    def digest(self) -> bytes:
        digest = blake2b(repr((self.name, self.choices, self.unnamed)).encode(), digest_size=16)
        digest.update(np.asarray(pc.binary_length(self.cells)).tobytes())
        whole = pa.ListArray.from_arrays([0, len(self.cells)], self.cells)
        digest.update(pc.binary_join(whole, "")[0].as_buffer())
        return digest.digest()


@dataclass(frozen=True)
class _Distinct:
    """A column as its distinct texts, so that each is parsed once."""

    cells: Texts
    untidied: Texts
    words: Texts
    codes: Ints

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.codes)

    def where(self, which: Mask) -> list[str]:
        return list(self.words.filter(which)[:6].to_pylist())

    def count(self, which: Mask) -> int:
        return int(self.counts[which].sum()) if which.any() else 0


def _type(name: str, cells: Texts, choices: Choices, habits: Habits) -> Typed:
    if choices.kind in (None, "numeric") and choices.decimal != "," and (plain := _plain(cells, habits)):
        padded = cells[:100].filter(matches(cells[:100], r"0\d+"))
        if choices.kind or not len(padded):
            return plain
        return replace(plain, notes=(say.leading_zero(name, padded[0].as_py()),))
    encoded = cells.dictionary_encode()
    codes = np.asarray(encoded.indices, dtype=np.int64)
    distinct = _Distinct(cells, encoded.dictionary, tidy_all(encoded.dictionary), codes)
    if choices.kind == "categorical":
        return _categories(name, distinct, choices)
    return _ordered(name, distinct, choices, habits)


def _plain(cells: Texts, habits: Habits) -> Typed | None:
    values = plain_numbers(cells)
    if values is None or not 0 <= np.fmax.reduce(np.abs(values), initial=-1) < _EXACT_INTEGERS:
        return None
    if matches(cells[:100], r".*\.(?:\d{0,2}|\d{4,})|-?0\..*").any():
        return Typed("numeric", values, decimal=".")
    # 1.234 may be a thousand and more in a file that writes decimal commas. The buffer is a quick superset.
    dotted = b"." in cells.buffers()[2].to_pybytes()
    if dotted and (habits.decimal == "," or habits.semicolons):
        return None
    return Typed("numeric", values, unclear=dotted)


def _ordered(name: str, distinct: _Distinct, choices: Choices, habits: Habits) -> Typed:
    """Numbers or dates if the cells bear that out, or the user says so; else categories."""
    if not (choices.kind or matches(distinct.words, r"(?s:.*[\d０-９].*)").any()):
        return _categories(name, distinct, choices)
    absent = matches(distinct.words, NO_VALUE)
    known = filled(distinct.words) & ~absent
    doubt: tuple[Note, ...] = ()
    for kind in (choices.kind,) if choices.kind else ("numeric", "date"):
        read = _numbers if kind == "numeric" else _dates
        typed, comparable = read(name, distinct, choices, habits)
        good = ~pd.isna(typed.values)
        if not (good.any() or choices.kind):
            continue
        stray = known & ~good
        share = distinct.count(good) / max(1, distinct.count(known))
        # A word among few values (4, 6, 8, rotary) is a category; among many it is a slip.
        if choices.kind or (comparable and (share == 1 or (share >= 0.9 and good.sum() > 10))):
            notes = [*typed.notes]
            if absent.any():
                notes.append(say.no_value(name, distinct.where(absent), distinct.count(absent)))
            if stray.any():
                strays = distinct.where(stray), distinct.count(stray)
                notes.append(say.strays(name, kind, *strays, settled=bool(choices.kind)))
            return replace(typed, values=typed.values[distinct.codes], notes=tuple(notes))
        if share > 0.6 and stray.any():
            doubt = (say.mostly(name, kind, distinct.where(stray)),)
    typed = _categories(name, distinct, choices)
    return replace(typed, notes=typed.notes + doubt, mostly_values=bool(doubt))


def _numbers(name: str, distinct: _Distinct, choices: Choices, habits: Habits) -> tuple[Typed, bool]:
    """The value of each distinct text, and whether they measure one thing without losing digits."""
    likely = habits.decimal or ("," if habits.semicolons and matches(distinct.words, ".*,.*").any() else ".")
    numbers = parse_numbers(distinct.words, choices.decimal, likely)
    ordinary = numbers.mark == "." and "," not in (numbers.unclear or "") and not habits.semicolons
    in_doubt = not (choices.decimal or ordinary or (habits.decimal and "," in (numbers.unclear or "")))
    typed = Typed(
        "numeric",
        numbers.values,
        tuple(say.about_numbers(name, numbers, in_doubt and habits.decimal != ".")),
        decimal=numbers.mark if choices.decimal or not numbers.unclear else None,
        unclear=bool(numbers.unclear),
    )
    return typed, len(numbers.signs) < 2 and not matches(distinct.words, r"\d{16,}").any()


def _dates(name: str, distinct: _Distinct, choices: Choices, habits: Habits) -> tuple[Typed, bool]:
    words = distinct.words
    if choices.kind == "date":
        words = spell_out_dates(words)
    notes = []
    if other := with_year_first(words):
        first = other.likelier if choices.year_first is None else choices.year_first
        notes.append(
            say.year_place(name, other.example, first, other.plausible and choices.year_first is None)
        )
        words = other.words if first else words
    dates = parse_dates(words, choices.day_first, habits.day_first is not False)
    settled = choices.day_first is not None
    typed = Typed(
        "date",
        dates.values,
        (say.about_dates(name, dates, not settled and habits.day_first is None), *notes),
        day_first=dates.day_first if settled or not dates.unclear else None,
        unclear=bool(dates.unclear),
    )
    return typed, True


def _categories(name: str, distinct: _Distinct, choices: Choices) -> Typed:
    words, notes = distinct.words, []
    absent = matches(words, _ABSENT_WORDS)
    if absent.any():
        notes.append(say.absent_words(name, distinct.where(absent), choices.na_is_blank))
        words = pc.if_else(absent & choices.na_is_blank, "", words)
    groups = case_groups(words, distinct.codes)
    merged = [group for group in groups if merges_case(group[0], choices)]
    if merged:
        notes.append(say.merged(name, merged))
        spelling = {word: group[0] for group in merged for word in group}
        words = texts(spelling.get(word, word) for word in words.to_pylist())
    if apart := [group for group in groups if not merges_case(group[0], choices)]:
        notes.append(say.kept_apart(name, apart))
    if choices.blank_is_category and not filled(words).all():
        notes.append(say.blank_category(name, BLANK_CATEGORY))
    words = pc.if_else(filled(words), words, BLANK_CATEGORY if choices.blank_is_category else None)
    cells, codes = distinct.cells, distinct.codes
    if not words.equals(distinct.untidied):
        cells, encoded = words.take(codes), words.dictionary_encode()
        words, codes = encoded.dictionary, np.asarray(encoded.indices.fill_null(-1), dtype=np.int64)[codes]
    return Typed("categorical", pd.array(cells, dtype="str"), tuple(notes), codes=codes, categories=words)


def merges_case(word: str, choices: Choices) -> bool:
    return is_word(word) if choices.merge_case is None else choices.merge_case
