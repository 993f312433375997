"""The routes of the grown-ups' corner, all of which need the PIN."""
