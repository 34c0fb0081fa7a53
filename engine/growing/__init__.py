"""Grow a tree level by level."""
