"""Finding, downloading, converting and caching models."""
