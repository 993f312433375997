"""The JSON and the events that Kiosk's routes take and give."""
