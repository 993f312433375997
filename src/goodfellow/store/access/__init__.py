"""Tokens, paired devices, PINs and failed attempts."""
