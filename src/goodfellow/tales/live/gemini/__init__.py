"""Gemini Live as Puck's narrator, voice and hearing. Only `adk_session.py` knows Google's libraries."""
