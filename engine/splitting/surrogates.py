"""Find the splits that best imitate each node's own, to stand in for it at a blank (rpart's rules)."""

from engine.compiling import inline, kernel
from engine.layout import (
    BLANK_RANK,
    LOW_BITS,
    MAX_SURROGATES,
    NONE,
    SUBSETS,
    THRESHOLD,
    Columns,
    Floats,
    Ints,
    Level,
    Record,
    Records,
)
from engine.splitting.categorical import Crosstab, sort_codes
from engine.splitting.impurity import weight_tolerance
from engine.splitting.numeric import threshold_between
from engine.tree.routing import branch_of, larger_side


@kernel
def find_surrogates(
    columns: Columns,
    level: Level,
    targets: Floats,
    pool: Ints,
    sides: Ints,
    crosstab: Crosstab,
    surrogates: Records,
    surrogate_pool: Ints,
    used: int,
) -> int:
    """Fill `surrogates[node]`, best first; its last slot is scratch. Returns how much of their pool is used."""
    for number in level.open:
        node, kept = level.nodes[number], surrogates[number]
        for rank in range(MAX_SURROGATES):
            kept[rank]["attribute"] = NONE
        if not node["children"]:
            continue
        first, second, upper_side = _primary_sides(columns, level, node, targets, pool, sides)
        tolerance = weight_tolerance(0.0, first + second)
        to_beat = max(first, second) + tolerance
        for attribute in range(len(columns.values)):
            if attribute == node["attribute"]:
                continue
            trial = kept[MAX_SURROGATES]
            if columns.categories[attribute] == NONE:
                agreeing = _imitate_by_threshold(columns, level, node, attribute, sides, first, second, trial)
            else:
                values, space = columns.values[attribute], surrogate_pool[used:]
                agreeing = _imitate_by_groups(values, level, node, sides, upper_side, crosstab, space, trial)
            if agreeing <= to_beat:
                continue
            trial["attribute"], trial["offset"], trial["agreement"] = (
                attribute,
                used,
                agreeing / (first + second),
            )
            used += int(trial["length"])
            _insert(kept)
            if kept[MAX_SURROGATES - 1]["attribute"] != NONE:
                to_beat = kept[MAX_SURROGATES - 1]["agreement"] * (first + second) + tolerance
    return used


@inline
def _primary_sides(
    columns: Columns, level: Level, node: Record, targets: Floats, pool: Ints, sides: Ints
) -> tuple[float, float, int]:
    """Each entry's side; the weight on each side; the side with the higher mean, which rpart calls right."""
    first = second = first_total = second_total = 0.0
    for position in range(node["start"], node["end"]):
        entry = level.entries[position]
        side = sides[position] = branch_of(node, columns.values[node["attribute"], entry["row"]], pool)
        if side == 0:
            first += entry["weight"]
            first_total += entry["weight"] * targets[entry["row"]]
        elif side == 1:
            second += entry["weight"]
            second_total += entry["weight"] * targets[entry["row"]]
    return first, second, int(second_total * first > first_total * second)


@inline
def _imitate_by_threshold(
    columns: Columns,
    level: Level,
    node: Record,
    attribute: int,
    sides: Ints,
    first: float,
    second: float,
    trial: Record,
) -> float:
    keys, start, end = level.keys[attribute], node["start"], node["end"]
    while end > start and keys[end - 1] >> 32 == BLANK_RANK:
        end -= 1
        side, weight = sides[keys[end] & LOW_BITS], level.entries[keys[end] & LOW_BITS]["weight"]
        first -= weight * (side == 0)
        second -= weight * (side == 1)
    # Each side of the cut needs two rows whose own side is known.
    above = 0
    while end > start and above < 2:
        end -= 1
        above += sides[keys[end] & LOW_BITS] != NONE
    tolerance = weight_tolerance(0.0, first + second)
    lead = best = 0.0  # lead: how much more of the weight below the cut belongs to the first side
    below, best_position = 0, NONE
    for position in range(start, end):
        side = sides[keys[position] & LOW_BITS]
        below += side != NONE
        lead += level.entries[keys[position] & LOW_BITS]["weight"] * (int(side == 0) - int(side == 1))
        agreeing = max(second + lead, first - lead)
        if agreeing > best + tolerance and below >= 2 and keys[position] >> 32 != keys[position + 1] >> 32:
            best, best_position = agreeing, position
            trial["reversed"] = first - lead > second + lead
    if best_position != NONE:
        low, high = keys[best_position] >> 32, keys[best_position + 1] >> 32
        trial["kind"], trial["length"] = THRESHOLD, 0
        trial["threshold"] = threshold_between(columns, attribute, low, high, False)
    return best


@inline
def _imitate_by_groups(
    values: Floats,
    level: Level,
    node: Record,
    sides: Ints,
    upper_side: int,
    crosstab: Crosstab,
    space: Ints,
    trial: Record,
) -> float:
    cells, count = crosstab.cells, 0  # each side's weight, then each side's rows
    first = second = 0.0
    for position in range(node["start"], node["end"]):
        entry, side = level.entries[position], sides[position]
        value = values[entry["row"]]
        if side != NONE and value == value:
            code = int(value)
            crosstab.present[count] = code
            count += cells[code, 2] + cells[code, 3] == 0
            cells[code, side] += entry["weight"]
            cells[code, 2 + side] += 1
            first += entry["weight"] * (side == 0)
            second += entry["weight"] * (side == 1)
    sort_codes(crosstab.present, count, crosstab.sort_key[:0])
    on_ties = upper_side if larger_side(first, second) == NONE else larger_side(first, second)
    agreeing = rows_for = rows_against = 0.0
    for place in range(count):
        code = crosstab.present[place]
        side = larger_side(cells[code, 0], cells[code, 1])
        side = on_ties if side == NONE else side
        if not place:
            trial["reversed"] = side == 1  # the earliest category leads
        space[place] = code * 2 + (1 - side if trial["reversed"] else side)
        agreeing += cells[code, side]
        rows_for += cells[code, 2 + side]
        rows_against += cells[code, 3 - side]
        cells[code, 0] = cells[code, 1] = cells[code, 2] = cells[code, 3] = 0.0
    trial["kind"], trial["length"] = SUBSETS, count
    return agreeing if rows_for >= 2 and rows_against >= 2 else 0.0


@inline
def _insert(kept: Records) -> None:
    """Put the scratch slot's surrogate in its place by agreement, after its equals."""
    rank = MAX_SURROGATES - 1
    least = kept[MAX_SURROGATES]["agreement"] - weight_tolerance(0.0, 1.0)
    while rank > 0 and (kept[rank - 1]["attribute"] == NONE or kept[rank - 1]["agreement"] < least):
        kept[rank] = kept[rank - 1]
        rank -= 1
    kept[rank] = kept[MAX_SURROGATES]
