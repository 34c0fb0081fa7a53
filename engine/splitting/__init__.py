"""Score splits, and search each attribute for its best."""
