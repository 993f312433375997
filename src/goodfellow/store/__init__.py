"""The database. Every row has an owner."""
