"""Goodfellow: a storyteller that gets children moving, and an agent that orders at kiosks."""
