"""The catalogue of moves: pose landmarks in, counted moves out."""
