"""A number as a student types it. It is matched against a pattern, never run."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

LONGEST = 40

_ALIKE = str.maketrans({"−": "-", "–": "-", "。": ".", "、": ",", "⁄": "/", "∕": "/", "÷": "/"})
_LEAD = re.compile(r"^(?:<=|[=≈~≤])\s*")
_FORM = r"[-+]?(?:{whole}(?:{mark}\d*)?|{mark}\d+)(?:e[-+]?\d\d?)?"
# Each way of writing a number, with the marks that only group its digits.
_FORMS = (
    (re.compile(_FORM.format(whole=r"(?:\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)", mark=r"\."), re.I), ", "),
    (re.compile(_FORM.format(whole=r"(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+(?=,))", mark=","), re.I), ". "),
)


@dataclass(frozen=True, slots=True)
class Entry:
    value: float
    places: int | None  # decimals written; absent for a fraction


def read_entry(text: str) -> list[Entry]:
    """Every reading of the text: none if it is no number, and two for such as 1,234.

    >>> read_entry("０，３８１"), read_entry("3/8")
    ([Entry(value=0.381, places=3)], [Entry(value=0.375, places=None)])
    """
    # Superscripts would turn into digits: 2² is not 22.
    if len(text) > LONGEST or any(unicodedata.decomposition(sign).startswith("<su") for sign in text):
        return []
    text = _LEAD.sub("", unicodedata.normalize("NFKC", text).translate(_ALIKE).strip())
    above, slash, below = text.partition("/")
    if slash:
        return [Entry(float(a / b), None) for a in _decimals(above) for b in _decimals(below) if b]
    shift = 2 if text.endswith("%") else 0
    numbers = [number.scaleb(-shift) for number in _decimals(text.removesuffix("%"))]
    return [Entry(float(number), -int(number.as_tuple().exponent)) for number in numbers]


def _decimals(text: str) -> list[Decimal]:
    text = text.strip()
    found = (
        Decimal(re.sub(f"[{grouping}]", "", text).replace(",", "."))
        for form, grouping in _FORMS
        if form.fullmatch(text)
    )
    return list(dict.fromkeys(found))
