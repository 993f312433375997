"""Tokens whose role depends on their neighbours: the "one" of "the spicy one" is no count."""
