"""Understanding an order against a menu. `understand.py` is the way in."""
