"""Many stories or orders at once."""
