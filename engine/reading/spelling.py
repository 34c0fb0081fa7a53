"""Which spellings stand for the same category."""

import re
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.grid import Ints, Texts, matches, texts

_FULL_WIDTH = "０１２３４５６７８９ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ"
_NARROWED = {ord(char): normalize("NFKC", char) for char in _FULL_WIDTH + _FULL_WIDTH.lower()}
_PLAIN = {**_NARROWED, **dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad\u200e\u200f"), "")}
_ALREADY_TIDY = r"(?:[!-<>-~一-鿿][!-~一-鿿]*(?: [!-~一-鿿]+)*)?"
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def tidy(text: str) -> str:
    """Without stray or invisible spaces, full-width letters and digits, or Excel's ="007" wrapping."""
    text = " ".join(normalize("NFC", text).translate(_PLAIN).split())
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text


def tidy_all(words: Texts) -> Texts:
    """`tidy` each text, and make a question mark blank."""
    untidy = ~matches(words, _ALREADY_TIDY)
    if untidy.any():
        words = pc.replace_with_mask(
            words, pa.array(untidy), texts(map(tidy, words.filter(untidy).to_pylist()))
        )
    return pc.if_else(pc.is_in(words, texts(["?", "？"])), "", words)


def case_keys(words: Texts) -> Texts:
    return pc.replace_substring_regex(pc.utf8_lower(words), r"([a-z一-鿿])[.。]$", r"\1")


def case_groups(words: Texts, codes: Ints) -> list[list[str]]:
    """The sets of texts that differ only in case or a final full stop, each with its commonest first."""
    keys = case_keys(words)
    if keys.equals(words) or len(pc.unique(keys)) == len(pc.unique(words)):
        return []
    groups: dict[str, dict[str, int]] = {}
    for word, key, count in zip(
        words.to_pylist(), keys.to_pylist(), np.bincount(codes).tolist(), strict=True
    ):
        group = groups.setdefault(key, {})
        group[word] = group.get(word, 0) + count
    return [sorted(group, key=group.__getitem__, reverse=True) for group in groups.values() if len(group) > 1]


def is_word(text: str) -> bool:
    """Case carries no meaning in a word, but it does in a short code or a genotype such as AaBb."""
    lower = text.lower().rstrip(".")
    return lower == "no" or (sum(map(str.isalpha, lower)) >= 3 and not _GENOTYPE.fullmatch(lower))
