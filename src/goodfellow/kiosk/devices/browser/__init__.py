"""A web kiosk in Chromium, worked through the DevTools protocol."""
