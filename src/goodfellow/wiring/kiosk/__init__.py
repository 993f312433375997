"""Connects Kiosk to its devices, policies, runners and store."""
