"""Benchmarks of Kiosk."""
