"""The ways to see and touch a kiosk."""
