"""Running an app on uvicorn: ports, connections, start and shutdown."""
