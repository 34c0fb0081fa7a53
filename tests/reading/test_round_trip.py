"""Random tables, written in the ways people write them, read back as the same table."""

import csv
from datetime import date, timedelta
from io import BytesIO, StringIO
from random import Random

import pandas as pd
import pytest
import xlsxwriter

from engine.errors import InputError
from engine.reading import read_table

WORDS = ["red", "light blue", "None", "青绿", "乌黑", "<=30", "R&D", '6"', "a,b", "x;y", "=1+1", "Aa", "aa"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
NUMBER_STYLES = [
    "{:.2f}".format,
    "{:,.2f}".format,
    "${:,.2f}".format,
    "{:.2f}%".format,
    lambda value: f"{value:.2f}".replace(".", ","),
    lambda value: f"{value:,.2f} €".translate(str.maketrans(",.", ".,")),
    lambda value: f"{value:.2f}".translate(FULL_WIDTH),
]
DATE_STYLES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y年%m月%d日"]


def random_column(random, rows):
    """Its values and the texts that stand for them."""
    kind = random.choice(["number", "number", "word", "word", "date"])
    if kind == "number":
        values = [random.randint(-300_000, 3_000_000) / 100 for _ in range(rows)]
        texts, blank = (
            list(map(random.choice(NUMBER_STYLES), values)),
            random.choice(["", "?", "NA", "-", "#N/A"]),
        )
    elif kind == "date":
        days = [date(2020, 1, 25)] + [
            date(2020, 1, 1) + timedelta(random.randrange(999)) for _ in range(rows - 1)
        ]
        style, blank = random.choice(DATE_STYLES), ""
        values, texts = (
            [pd.Timestamp(day).as_unit("us") for day in days],
            [day.strftime(style) for day in days],
        )
    else:
        values = random.choices(random.sample(WORDS, 3), k=rows)
        texts, blank = list(values), random.choice(["", "?"])
    for row in random.sample(range(1, rows), random.randint(0, 2)):
        values[row], texts[row] = None, blank
    return values, texts


def random_table(random):
    rows = random.randint(8, 30)
    columns = {f"属性 {letter}": random_column(random, rows) for letter in "abcdef"[: random.randint(2, 6)]}
    classes = ["yes", "no"] * 2 + random.choices(["yes", "no"], k=rows - 4)
    columns["class"] = classes, classes
    frame = pd.DataFrame({name: values for name, (values, _texts) in columns.items()})
    return frame, [
        list(columns),
        *map(list, zip(*(texts for _values, texts in columns.values()), strict=True)),
    ]


def messy(random, rows):
    width = len(rows[0])
    if random.random() < 0.3:
        rows = [
            [random.choice(["", " ", "　"]) + cell + random.choice(["", " "]) for cell in row] for row in rows
        ]
    if random.random() < 0.3:
        rows.append(["Total"] + [""] * (width - 1))
    if random.random() < 0.3:
        rows.insert(random.randrange(1, len(rows)), [""] * width)
    if random.random() < 0.4:
        padding = [""] * random.choice([0, width - 1])
        rows = [["Survey of 2024", *padding], *[[]] * random.randint(0, 2), *rows]
    if random.random() < 0.3:
        rows = [["", *row, ""] for row in rows]
    return rows


def as_text(random, rows):
    stream = StringIO()
    csv.writer(
        stream,
        delimiter=random.choice(",;\t|"),
        lineterminator=random.choice(["\n", "\r\n"]),
        quoting=random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    return stream.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(random, rows):
    stream = BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "strings_to_formulas": False}) as book:
        sheet, top = book.add_worksheet(), random.randrange(3)
        for index, row in enumerate(rows):
            sheet.write_row(top + index, 0, row)
    return stream.getvalue()


def as_markdown(random, rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + random.choice(["---|", ":-:|"]) * len(rows[0]), *lines[1:]]).encode()


@pytest.mark.parametrize("seed", range(150))
def test_a_messy_file_gives_the_same_table(seed):
    random = Random(seed)
    frame, rows = random_table(random)
    write = random.choice([as_text, as_text, as_text, as_workbook, as_markdown])
    table = read_table(write(random, rows if write is as_markdown else messy(random, rows)))
    pd.testing.assert_frame_equal(table.frame, frame, check_dtype=False)
    assert table.target == "class"
    assert [note for note in table.notes if note.level in ("question", "error")] == []


@pytest.mark.parametrize("seed", range(4))
def test_scrambled_text_gives_a_table_or_a_clear_error(seed):
    random = Random(seed)
    pieces = [*',,,;\t|"\n\n\n  -', "a", "1", "1.5", "total", "--", "是", "@attribute ", "@data\n", "1/2/24"]
    read = 0
    for _ in range(100):
        try:
            table = read_table("".join(random.choices(pieces, k=random.randrange(30))).encode())
        except InputError as error:
            assert str(error)
        else:
            read += 1
            assert table.target in table.frame and all(map(str, table.notes))
    assert read
