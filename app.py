"""Watch the tree grow, level by level."""

from ui.controls import sidebar
from ui.grow import growth
from ui.shell import shell
from ui.trees import page_tree

workspace = shell("grow")

sidebar(workspace)
growth(page_tree(workspace))
