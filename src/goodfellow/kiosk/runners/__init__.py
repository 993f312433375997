"""Agent frameworks, each a thin wrapper of the steps."""
