"""The move detectors' accuracy on recordings."""
