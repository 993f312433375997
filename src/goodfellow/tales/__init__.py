"""Tales: a live storyteller that gets children moving."""
