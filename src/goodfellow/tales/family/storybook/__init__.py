"""Every finished story, kept as a picture book."""
