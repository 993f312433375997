"""The gate that every sentence passes, in either direction."""
