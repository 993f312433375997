"""Kiosk: an agent that orders at a self-service kiosk."""
