"""Finding words with a language model: the next bit of story, or a reply to the child."""
