"""Drafts in, wishes out: the menu's own names, the questions left, and their answers."""
