"""Ask the tree about one case, or score a whole file."""

from ui import controls, predict
from ui.shell import shell
from ui.trees import page_tree

workspace = shell("predict")
controls.sidebar(workspace)
predict.panels(workspace, page_tree(workspace))
