"""Generated tables that can be worked by hand."""
