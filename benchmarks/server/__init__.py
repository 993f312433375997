"""Benchmarks of the server: odd requests, kills and load."""
