from ui.shell import shell

shell("grow")
