"""Numbers as people write them: grouped, with decimal commas, currency signs, percent signs or units."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.reading.grid import Mask, Texts, filled, matches, with_nulls

Mark = Literal[".", ","]
Floats = NDArray[np.float64]

# Among numbers or dates these can only mean "no value". Among words they may be categories.
NO_VALUE = (
    r"(?i:n\.?/?a\.?|nan|nat|null|none|nil|missing|unknown|[-+]?inf(?:inity)?|<na>|\\n|[-–—−]+|\.+|…|/|"
    r"#[a-z/0_]+[!?]?|#+|err:\d+|无|空|缺失|未知|暂无)"
)
_CURRENCY = r"(?:US|HK|NT|[RAC])?\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|JPY|CHF"
_UNITS = r"%|‰|°[CF]?|[kmc]?m|[km]?g|lbs?|ml|min|元|万元|岁|年|天|分|米|厘米|克|千克|公斤|斤"
_PARTS = (
    rf"^(?P<open>\(?)(?P<sign>[-+]?) ?(?P<before>(?:{_CURRENCY})?) ?(?P<inner>[-+]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?) ?"
    rf"(?P<after>(?:{_CURRENCY}|{_UNITS})?)(?P<close>[-)]?)$"
)
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_WRITTEN: dict[Mark, str] = {
    ".": rf"(?:(?:\d+|[1-9]\d{{0,2}}(?:(?:[,' ]\d{{3}})+|(?:,\d\d)+,\d{{3}}))(?:\.\d*)?|\.\d+){_EXPONENT}",
    ",": rf"(?:(?:\d+|[1-9]\d{{0,2}}(?:[.' ]\d{{3}})+)(?:,\d+)?|,\d+){_EXPONENT}",
}
_MAY_BE_NUMBER = r"(?:[-+(]?(?:[A-Z]{3}|US|HK|NT|[RAC]\$))?[^A-Za-z一-鿿]*[\d０-９].*"
_ONE_NUMBER = re.compile(_PARTS)


@dataclass(frozen=True, slots=True)
class Numbers:
    values: Floats  # NaN where a text is not a number
    mark: Mark | None = None  # the decimal mark, if any value depends on it
    unclear: str | None = None  # a value that the other mark would read differently, if nothing settles it
    signs: tuple[str, ...] = ()  # currency signs and units that were taken off
    mixed_marks: bool = False
    mixed_percent: bool = False


def is_number(text: str) -> bool:
    return bool(_ONE_NUMBER.match(text.replace("−", "-")))


def plain_numbers(cells: Texts) -> Floats | None:
    """The fast way, for a column that holds nothing but plain finite numbers and empty cells."""
    known = filled(cells)
    if not known.all():
        cells = with_nulls(cells, known)
    try:
        pc.cast(cells[:50], pa.float64())  # a cast that fails still visits every cell
        values: Floats = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return values if np.array_equal(np.isfinite(values), known) else None


def parse_numbers(words: Texts, chosen: Mark | None, likely: Mark) -> Numbers:
    """Read distinct texts by the `chosen` decimal mark, else the one they show, else the `likely` one."""
    if not matches(words, _MAY_BE_NUMBER).any():
        return Numbers(np.full(len(words), np.nan))
    words = pc.utf8_normalize(words, "NFKC")
    words = pc.replace_substring(pc.replace_substring_regex(words, "[−–]", "-"), "’", "'")
    found = pc.extract_regex(pc.utf8_ltrim(words, "'"), _PARTS)
    opened, sign, before, inner, digits, after, closed = (part.fill_null("") for part in found.flatten())
    balanced = filled(opened) == matches(closed, r"\)")
    point, comma = (matches(digits, _WRITTEN[mark]) & balanced for mark in _WRITTEN)
    only_point, only_comma = (point & ~comma).any(), (comma & ~point).any()
    either = point & comma & matches(digits, ".*[.,].*")
    shown: Mark | None = None if only_point == only_comma else "." if only_point else ","
    mark = chosen or shown or likely
    by_comma = comma & ~point if mark == "." else comma
    values = np.where(by_comma, _cast(digits, by_comma, ","), _cast(digits, point & ~by_comma, "."))
    negative = matches(sign, "-") | matches(inner, "-") | filled(closed)
    values = np.where(negative, -values, values)
    values[np.isinf(values)] = np.nan
    known = ~np.isnan(values)
    percent = matches(after, "%") & known
    bare = np.abs(values[known & ~percent])
    mixed_percent = bool(percent.any() and bare.any() and bare.max() <= 1)
    signs = pc.unique(pc.binary_join_element_wise(before, after, "").filter(known)).to_pylist()
    return Numbers(
        np.where(percent, values / 100, values) if mixed_percent else values,
        mark if only_point or only_comma or either.any() else None,
        words.filter(either)[0].as_py() if either.any() and not shown else None,
        tuple(filter(None, signs)),
        bool(only_point and only_comma),
        mixed_percent,
    )


def _cast(digits: Texts, which: Mask, mark: Mark) -> Floats:
    bare = pc.replace_substring_regex(
        pc.if_else(which, digits, None), "[,' ]" if mark == "." else "[.' ]", ""
    )
    return np.asarray(pc.cast(pc.replace_substring(bare, ",", "."), pa.float64()), dtype=np.float64)
