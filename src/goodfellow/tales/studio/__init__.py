"""Pictures, videos and music, for a story's scenes and for the Character Workshop."""
