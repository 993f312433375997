"""Hearing orders, and saying what the agent has to say."""
