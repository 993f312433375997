"""The waits in one long story."""
