"""What the kiosk shows at each point of a visit, as widgets."""
