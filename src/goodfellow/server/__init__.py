"""The web server that carries both apps."""
