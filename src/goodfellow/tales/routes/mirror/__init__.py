"""The Magic Mirror: a story's socket, and what its page asks for beside it."""
