"""Benchmarks of Tales."""
