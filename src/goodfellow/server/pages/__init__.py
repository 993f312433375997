"""The built web pages, and the pairing page."""
