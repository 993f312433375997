"""Kiosk's rows: runs, and what servers that share them must agree on."""
