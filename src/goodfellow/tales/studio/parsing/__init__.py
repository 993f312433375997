"""Parsing a story's text into the Scene that is painted."""
