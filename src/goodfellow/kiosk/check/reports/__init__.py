"""A check's results as HTML, JSON and JUnit XML."""
