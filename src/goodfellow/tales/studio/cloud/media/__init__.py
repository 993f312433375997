"""Fitting pictures, music and video to a service, and what it sends back to the studio's own formats."""
