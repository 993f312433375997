"""The hero that a child makes in the Character Workshop."""
