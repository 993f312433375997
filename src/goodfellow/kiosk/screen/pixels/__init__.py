"""Reading a screen from its pixels alone."""
