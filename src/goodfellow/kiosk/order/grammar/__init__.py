"""Tokens in, drafts out: which words are items, which are options, and what the counts count."""
