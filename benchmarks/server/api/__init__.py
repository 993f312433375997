"""Schemathesis against every HTTP route of the whole app."""
