"""From a photo to a face, its colouring and its outline."""
