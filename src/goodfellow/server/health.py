"""The health check, which anyone may ask for, even while the app is loading."""

HEALTH_PATH = "/health"


async def health() -> dict[str, str]:
    """Whether the server listens."""
    return {"status": "ok"}
