"""A UI tree or pixels in; what the screen offers out."""
