"""The language of this session: the browser's, until the user chooses."""

import streamlit as st

from engine import i18n
from engine.i18n import Language

LANGUAGES: dict[Language, str] = {"en": "EN", "zh": "中文"}
_CHOSEN = "chosen_language"


def language() -> Language:
    chosen: Language | None = st.session_state.get(_CHOSEN)
    return chosen or ("zh" if (st.context.locale or "").lower().startswith("zh") else "en")


def set_language(code: Language) -> None:
    st.session_state[_CHOSEN] = code
    i18n.language.set(code)
