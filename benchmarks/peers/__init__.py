"""Run other programs on our tables. Each is optional."""
