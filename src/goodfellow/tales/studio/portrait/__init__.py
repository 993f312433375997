"""A watercolor of a hero's head and shoulders."""
