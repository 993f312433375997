"""Settings in, connected objects out: the only place that picks implementations."""
