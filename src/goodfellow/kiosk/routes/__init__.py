"""Kiosk's HTTP and WebSocket routes."""
