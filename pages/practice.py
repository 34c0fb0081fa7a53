"""Grow a tree by hand and have each line marked, or set exercises."""

from ui.controls import sidebar
from ui.practice import practice
from ui.shell import shell

workspace = shell("practice")

sidebar(workspace)
practice(workspace)
