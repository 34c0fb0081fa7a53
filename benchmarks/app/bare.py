"""The least that Streamlit can do for a click: one fragment that redraws one chart."""

import plotly.graph_objects as go
import streamlit as st


@st.fragment
def panel() -> None:
    st.session_state["clicks"] = clicks = st.session_state.get("clicks", 0) + st.button("Step")
    st.plotly_chart(go.Figure(go.Bar(x=list("abcdef"), y=[(clicks + n) % 7 for n in range(6)])), key="chart")


panel()
