"""The creatures, people and things in a picture: drawn flat, laid out, and repainted in watercolor."""
