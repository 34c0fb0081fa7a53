"""Finding the table within a file: its titles, its row of names, and the rows that are not data."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

import numpy as np
import pyarrow.compute as pc

from engine.errors import InputError
from engine.i18n import _
from engine.reading.dates import is_date
from engine.reading.grid import Grid, Mask, Texts, filled, flags, matches
from engine.reading.limits import MARGIN, check_shape
from engine.reading.numbers import NO_VALUE, is_number
from engine.reading.spelling import tidy

_HEAD = 200  # rows enough to tell names from values
_NO_VALUE = re.compile(rf"|\?|？|{NO_VALUE}")
_TOTAL = r"(?i:(?:grand |sub-?)?totals?|sum|summe|gesamt|[合总小共] ?计|总和|汇总)"
_TOTAL_CELL = _TOTAL + "[:：]?"
_SUMMARY = re.compile(rf"(?:{_TOTAL}(?:\W.*)?|(?i:average|avg|mean|count)|平均[值数]?|均值)[:：]?")

Row = Sequence[str]


@dataclass(frozen=True, slots=True)
class Layout:
    """What was found while reading a file. Row numbers count from 1, as in the file."""

    encoding: str | None = None
    garbled: bool = False  # some bytes are not text in that encoding
    separator: str | None = None
    worksheet: str | None = None
    worksheets: tuple[str, ...] = ()
    header_row: int = 0  # 0: the file has no row of names
    header_unclear: bool = False
    first_row: int = 1
    titles: tuple[str, ...] = ()
    title_row: int = 1
    extra_rows: tuple[tuple[int, str], ...] = ()  # units, totals, footnotes and repeated names
    short_rows: tuple[int, ...] = ()
    swallowing_rows: tuple[int, ...] = ()  # a quoted cell seems to have taken in the lines after it
    empty_rows: int = 0
    empty_columns: int = 0
    renamed: tuple[tuple[str, str], ...] = ()


def find_table(
    grid: Grid, found: Layout, header_row: int | None, keep_rows: bool, known: Collection[str] = ()
) -> tuple[list[str], list[Texts], Layout]:
    """The names and columns of the table in `grid`. A row that holds `known` names is its header."""
    grid, found = _without_empty(grid, found)
    head = grid.rows(0, _HEAD)
    start, named, unclear = _locate(grid, head, header_row, known)
    header = head[start] if named else [""] * len(grid.columns)
    keep = np.arange(len(grid.lines)) >= start + named
    extra = np.zeros_like(keep) if keep_rows else _extra_rows(grid, header, start + named) & keep
    body = grid.where(keep & ~extra)
    if not len(body.lines):
        raise InputError("The file has no rows of data.")
    header, width = _fit_header(header, int(grid.widths[start]) if named else None, body)
    used = [index for index, cells in enumerate(body.columns) if header[index] or filled(cells).any()]
    check_shape(len(body.lines), len(used))
    given = [tidy(header[index]) for index in used]
    names = unique_names(given)
    found = replace(
        found,
        header_row=int(grid.lines[start]) if named else 0,
        header_unclear=unclear,
        first_row=int(grid.lines[start]),
        titles=tuple(_joined(row) for row in head[:start]),
        title_row=int(grid.lines[0]),
        extra_rows=tuple(zip(grid.lines[extra].tolist(), map(_joined, _rows_at(grid, extra)), strict=True)),
        short_rows=tuple(body.lines[body.widths < min(width, used[-1] + 1)].tolist()),
        swallowing_rows=_swallowing(body, found.separator),
        empty_columns=found.empty_columns + len(header) - len(used),
        renamed=tuple((old, new) for old, new in zip(given, names, strict=True) if old != new),
    )
    return names, [body.columns[index] for index in used], found


def unique_names(wanted: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Give empty and repeated names a visible name of their own, leaving the others as they are."""
    wanted, used = list(wanted), set(taken)
    reserved, names = set(wanted), []
    for number, given in enumerate(wanted, len(used) + 1):
        name = stem = given or _("Column {number}", number=number)
        copy = 1
        while name in used or (name != given and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        used.add(name)
        names.append(name)
    return names


def name_key(name: str) -> str:
    """What two spellings of one column's name have in common."""
    return re.sub(r"[\s_]", "", normalize("NFKC", tidy(name)).casefold())


def _without_empty(grid: Grid, found: Layout) -> tuple[Grid, Layout]:
    occupied = np.zeros(len(grid.lines), dtype=bool)
    used = []
    for index, cells in enumerate(grid.columns):
        known = filled(cells)
        occupied |= known
        if known.any():
            used.append(index)
    if not used:
        raise InputError("The file has no rows of data.")
    widths = np.searchsorted(used, grid.widths)
    kept = Grid([grid.columns[index] for index in used], grid.lines, widths).where(occupied)
    # Text counts a cell's own line breaks as lines, so gaps in the numbering may not be empty rows.
    gaps = int(kept.lines[-1]) - len(kept.lines)
    if gaps and found.separator:
        gaps -= sum(pc.sum(pc.count_substring(cells[:-1], "\n")).as_py() or 0 for cells in kept.columns)
    ruled = found.separator in (None, "|", " ", "  ") and not found.worksheet
    return kept, replace(found, empty_rows=0 if ruled else gaps, empty_columns=len(grid.columns) - len(used))


def _locate(
    grid: Grid, head: list[list[str]], header_row: int | None, known: Collection[str]
) -> tuple[int, bool, bool]:
    """Where the table starts, whether that row holds names, and whether that is in doubt."""
    if header_row:
        if header_row not in grid.lines[:_HEAD]:
            raise InputError("Row {row} is empty or too far down to hold the column names.", row=header_row)
        return int(np.searchsorted(grid.lines, header_row)), True, False
    if header_row is None and known:
        keys = set(map(name_key, known))
        hits = [len(keys.intersection(map(name_key, row))) for row in head[:MARGIN]]
        if max(hits):
            return hits.index(max(hits)), True, False
    start = _count_titles(grid, head)
    if header_row == 0:
        return start, False, False
    for_names, for_data = _votes(head[start], head[start + 1 :])
    named = for_data <= 2 * for_names
    if not named and start and grid.widths[start - 1] == len(head[0]) == 2:
        return start - 1, True, True  # not a title after all, but two names of which one is empty
    return start, named, (for_data > 0 and for_names > 0) or (not named and for_data < 2)


def _count_titles(grid: Grid, head: list[list[str]]) -> int:
    counts = [sum(map(bool, row)) for row in head]
    extents = [len(row) - list(map(bool, reversed(row))).index(True) for row in head]
    width = sorted(extents)[len(extents) * 3 // 4]
    gaps: list[int] = (np.flatnonzero(np.diff(grid.lines[:MARGIN]) > 1) + 1).tolist()
    for index, row in enumerate(head[: min(MARGIN, len(head) - 1)]):
        below = head[index + 1 :]
        sparse = counts[index] <= width / 2 and extents[index] < width
        remark = row[0].startswith(("# ", "//")) and counts[index] != width
        # Facts about the file, or headings over groups of columns, lie above a full row of names.
        above = [index + 1, *(gap for gap in gaps if gap > index and max(counts[index:gap]) < width)]
        heading = counts[index] != width and any(counts[at] == width and _names(head[at:]) for at in above)
        if not (sparse or remark or (heading and not _is_units(below[0], below[1:], bracketed=True))):
            return index
    return 0


def _names(rows: list[list[str]]) -> bool:
    """Whether the first of `rows` plainly holds names."""
    for_names, for_data = _votes(rows[0], rows[1:])
    return for_names >= 2 and not for_data and not any(map(_is_value, rows[0]))


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _known(rows: Iterable[Row], index: int) -> list[str]:
    cells = [row[index] for row in rows]
    absent = set(filter(_NO_VALUE.fullmatch, set(cells)))
    return [cell for cell in cells if cell not in absent]


def _holds_values(cells: list[str]) -> bool:
    sample = cells[:30]
    values = set(filter(_is_value, set(sample)))
    return bool(sample) and sum(cell in values for cell in sample) >= 0.6 * len(sample)


def _votes(row: Row, below: Sequence[Row]) -> tuple[int, int]:
    """The evidence that `row` holds names, and that it is one more row like those `below`."""
    if len(row) > 2 and list(row) == [str(number) for number in range(len(row))]:
        return 1, 0  # what pandas writes for columns without names
    for_names = for_data = 0
    below = [other for other in below if other != row] if not any(map(_is_value, row)) else below
    for index, cell in enumerate(row):
        cells = _known(below, index)
        if _NO_VALUE.fullmatch(cell) or not cells:
            continue
        if cell in cells:
            for_data += 1
        elif _holds_values(cells):
            if not _is_value(cell):
                return len(row), 0
            year = re.compile(r"(19|20)\d\d")
            is_heading = bool(year.fullmatch(cell)) and not any(map(year.fullmatch, cells))
            for_names += is_heading
            for_data += 0 if is_heading else 3  # a number is an unlikely name
        elif _is_value(cell) or len(set(cells)) < len(cells) or index == len(row) - 1:
            for_names += 1
    return for_names, for_data


def _is_units(row: Row, below: Sequence[Row], bracketed: bool = False) -> bool:
    """Words above numbers, with nothing that recurs in the rows below."""
    if len(below) < 2 or any(map(_is_value, row)):
        return False
    words = [(cell, _known(below, index)) for index, cell in enumerate(row) if not _NO_VALUE.fullmatch(cell)]
    if any(cell in cells for cell, cells in words):
        return False
    if words and all(cell[0] in "([（" and cell[-1] in ")]）" for cell, _cells in words):
        return True
    return not bracketed and any(_holds_values(cells) for _cell, cells in words)


def _extra_rows(grid: Grid, header: Row, first: int) -> Mask:
    count = len(grid.lines)
    extra = np.zeros(count, dtype=bool)
    if first >= count or len(header) < 2:
        return extra
    if any(header):
        head = grid.rows(first, first + _HEAD)
        extra[first] = _is_units(head[0], head[1:])
        extra |= _repeats(grid, header)
    extra |= _totals(grid)
    for index in range(count - 1, max(first, count - MARGIN), -1):
        row = grid.rows(index, index + 1)[0]
        if not (extra[index] or _is_footnote(grid, index, row) or _is_lone_summary(grid, row)):
            break
        extra[index] = True
    return extra


def _totals(grid: Grid) -> Mask:
    labels = grid.columns[0]
    # A long table with subtotals shows one near its start or its end.
    if not any(matches(end, _TOTAL_CELL).any() for end in (labels[: 25 * _HEAD], labels[-_HEAD:])):
        return np.zeros(len(labels), dtype=bool)
    totals = matches(labels, _TOTAL_CELL)
    rows = _rows_at(grid, totals)
    uses = Counter(row[0] for row in rows)
    # A "total" that recurs in complete rows is a category, as in total against partial.
    totals[totals.copy()] = [
        _is_summary(row) and (uses[row[0]] == 1 or not row[-1] or row[0].lower().startswith(("sub", "小")))
        for row in rows
    ]
    return totals


def _repeats(grid: Grid, header: Row) -> Mask:
    same = np.ones(len(grid.lines), dtype=bool)
    for cells, name in zip(grid.columns, header, strict=True):
        if same.sum() > 1:
            same &= flags(pc.equal(cells, name))
    return same if same.sum() > 1 else np.zeros_like(same)


def _is_summary(row: Row) -> bool:
    label, *rest = filter(None, row)
    return bool(_SUMMARY.fullmatch(label)) and all(
        is_number(cell) or _NO_VALUE.fullmatch(cell) for cell in rest
    )


def _is_lone_summary(grid: Grid, row: Row) -> bool:
    """A label such as "average" that recurs in its column is a category."""
    index, label = next((index, cell) for index, cell in enumerate(row) if cell)
    return _is_summary(row) and flags(pc.equal(grid.columns[index], label)).sum() == 1


def _is_footnote(grid: Grid, index: int, row: Row) -> bool:
    if any(row[1:]) or _is_value(row[0]) or flags(pc.equal(grid.columns[0], row[0])).sum() > 1:
        return False
    return bool(grid.lines[index] - grid.lines[index - 1] > 1 or re.search(r"[:：]|^[#*(]|\s.*\s", row[0]))


def _fit_header(header: list[str], width: int | None, body: Grid) -> tuple[list[str], int]:
    """Refuse rows with more cells than there are names, since their values may sit under the wrong ones."""
    if width is None:
        width = Counter(body.widths[:_HEAD].tolist()).most_common(1)[0][0]
    over = np.zeros(len(body.lines), dtype=bool)
    for cells in body.columns[width:]:
        over |= filled(cells)
    if not over.any():
        return header, width
    labels = body.columns[0]
    one_more = (body.widths == width + 1).all() and all(filled(cells).any() for cells in body.columns)
    if one_more and 1 < len(pc.unique(labels)) == len(labels):
        return ["", *header[:-1]], width + 1  # R and pandas print no name above their row labels
    index = int(over.argmax())
    raise InputError(
        "Line {line} has {found} cells where {expected} are expected: {text}. "
        "Put quotation marks round a value that contains the separator, or add the missing column name.",
        line=int(body.lines[index]),
        found=int(body.widths[index]),
        expected=width,
        text=_joined(body.rows(index, index + 1)[0]),
    )


def _swallowing(body: Grid, separator: str | None) -> tuple[int, ...]:
    suspect = np.zeros(len(body.lines), dtype=bool)
    if separator and (body.lines[-1] - body.lines[0] >= len(body.lines) or len(body.lines) < _HEAD):
        for cells in body.columns:
            marks = np.asarray(pc.count_substring(cells, separator))
            suspect |= flags(pc.match_substring(cells, "\n")) & (marks >= len(body.columns) - 1)
    return tuple(body.lines[suspect].tolist())


def _rows_at(grid: Grid, which: Mask) -> list[list[str]]:
    return grid.where(which).rows(0, len(which)) if which.any() else []


def _joined(row: Row) -> str:
    return " ".join(filter(None, row))[:80]
