"""A story's pictures and music: making them in the background, and serving them to the page."""
