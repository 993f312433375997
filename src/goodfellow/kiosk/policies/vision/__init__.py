"""The policy that shows a vision model the screen, and turns its reply into an action that the guard can judge."""
