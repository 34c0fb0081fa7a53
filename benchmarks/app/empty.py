"""An all but empty Streamlit page."""

import streamlit as st

st.text("Ready")
