"""Words in, a scene out."""
