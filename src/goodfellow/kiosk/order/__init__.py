"""Words in, an order out."""
