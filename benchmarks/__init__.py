"""Measurements that are too slow, or need too much outside data, to be tests."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
