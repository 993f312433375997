"""Gemini Live as Puck's narrator, voice and hearing. Only `line.py` knows Google's libraries."""
