"""A short primer, and demonstrations to open with one click."""

from ui.learn import sections
from ui.shell import shell

shell("learn")

sections()
