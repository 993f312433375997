"""Google's makers of pictures, videos and music, each with a local maker behind it."""
