"""A story as it is told. The director plays a plot as activities, through talk, which uses Puck's senses."""
