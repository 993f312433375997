"""A story as it is told: the director, the narrator, and Puck's mouth, ears and eyes."""
