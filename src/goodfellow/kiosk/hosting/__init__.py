"""Orders as a server runs them: each on an AG-UI thread, saved as it goes, and taken over if its server dies."""
