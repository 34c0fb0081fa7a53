"""Tables in; trees, explanations and exports out. Imports neither Streamlit nor Plotly."""

from engine.errors import InputError
from engine.fitting import fit
from engine.reading import read_table
from engine.settings import Settings
from engine.tree.tree import Tree

__all__ = ["InputError", "Settings", "Tree", "fit", "read_table"]
