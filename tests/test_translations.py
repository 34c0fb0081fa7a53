"""Every string in the source has one Chinese translation with the same placeholders."""

import ast
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import pofile

from engine.i18n import LOCALE, Message, _, speaking

ROOT = Path(__file__).parents[1]
KEYWORDS = {"_", "N_", "Message", "InputError", "ngettext"}


def singular(message_id):
    return message_id if isinstance(message_id, str) else message_id[0]


@cache
def source_strings():
    """From the syntax tree, since Babel's extractor misses nested calls."""
    paths = [ROOT / "app.py", ROOT / "cli.py"]
    paths += [path for folder in ("engine", "ui", "pages") for path in (ROOT / folder).rglob("*.py")]
    return {
        call.args[0].value: path.relative_to(ROOT).as_posix()
        for path in paths
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS
        if call.args and isinstance(call.args[0], ast.Constant)
    }


@cache
def catalogue():
    messages = []
    for path in (LOCALE / "zh").glob("*.po"):
        with path.open("rb") as file:
            messages += [message for message in pofile.read_po(file, locale="zh") if message.id]
    return messages


def placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_string_is_translated():
    translated = {singular(message.id) for message in catalogue() if singular(message.string)}
    missing = [f"{path}: {text}" for text, path in source_strings().items() if text not in translated]
    assert not missing, "\n".join(missing)


def test_no_translation_is_unused_or_repeated():
    counts = Counter(singular(message.id) for message in catalogue())
    assert [text for text in counts if text not in source_strings()] == []
    assert [text for text, count in counts.items() if count > 1] == []


def test_translations_keep_their_placeholders():
    for message in catalogue():
        english = message.id if isinstance(message.id, str) else message.id[1]
        assert placeholders(singular(message.string)) == placeholders(english), english


def test_a_message_follows_the_language():
    message = Message(", ")
    with speaking("zh"):
        assert str(message) == _(", ") == "、"
    assert str(message) == ", "
