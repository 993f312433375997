"""Connects Tales to its models, makers and store."""
