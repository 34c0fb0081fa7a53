"""How well the tree does on rows that it has not seen."""

from ui import evaluate
from ui.controls import sidebar
from ui.shell import shell

workspace = shell("evaluate")
sidebar(workspace)

evaluate.tabs(evaluate.method_bar(workspace))
