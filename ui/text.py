"""Keep users' text literal where Streamlit and Plotly would read it as markup."""

import html
import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns addresses into links, ":name:" into icons and "->" into arrows after Markdown's own
# escapes are resolved. Only an invisible word joiner inside the pattern stops it.
_REWRITTEN = re.compile(
    r"(?<=:)(?=//|[\w/+-]+:)|(?<=\w@)|(?<=www)(?=\.)|(?<=(?<!\S)[<>~-])(?=(?:[=>-]|->)(?!\S))", re.IGNORECASE
)
_WORD_JOINER = "\u2060"


def markdown(text: object) -> str:
    """`text` as one literal line, for `st.markdown`, captions, alerts, help and the labels of widgets."""
    line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", _REWRITTEN.sub(_WORD_JOINER, line))


def plotly(text: object) -> str:
    """`text` for a Plotly label, name or hover template."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")
