"""Kills the server again and again during stories and orders, and judges by what its clients had been told."""
