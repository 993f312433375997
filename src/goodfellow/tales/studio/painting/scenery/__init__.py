"""What the settings are painted with: land, plants, sky and weather."""
