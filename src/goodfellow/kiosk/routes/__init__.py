"""The kiosk agent over HTTP, as AG-UI events."""
