"""Letters in, tokens out: the word lists, numbers and sounds of each language."""
