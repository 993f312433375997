"""Analysing a child's photo: finding the face, its colouring and the outline of the head."""
