"""The story agents as A2A servers, each in a process of its own."""
