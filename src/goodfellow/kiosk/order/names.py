"""Names folded for comparison."""

import unicodedata


def name_key(text: str) -> str:
    """The letters and digits of a name, with case and width folded."""
    return "".join(char for char in unicodedata.normalize("NFKC", text).casefold() if char.isalnum())
