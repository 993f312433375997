"""The socket between the Magic Mirror and a story."""
