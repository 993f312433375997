"""What a run knows: of the kiosk, of where it is in it, and of the cart."""
