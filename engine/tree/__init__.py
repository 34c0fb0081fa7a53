"""A grown tree: its records, its shape, and how rows find their way down it."""
