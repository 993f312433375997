"""The database and the media files. Every row and file has an owner."""
