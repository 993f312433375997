"""The public address, the operator's token, and the limits on requests."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, PositiveInt
from pydantic_settings import BaseSettings

from goodfellow.core.settings.values import Secret, secure_address


def _origin(address: str) -> str:
    """As a browser writes it in the Origin header."""
    parts = urlsplit(secure_address(address))
    if parts.path or parts.query or parts.fragment or parts.username:
        raise ValueError("it must name only a host, such as https://goodfellow.example.org")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port).encode('idna').decode()}"


class AccessSettings(BaseSettings):
    public_url: Annotated[str, AfterValidator(_origin)] | None = None
    operator_token: Secret | None = None

    requests_per_minute: PositiveInt = 6000
    open_per_caller: PositiveInt = 500
    max_connections: PositiveInt = 1000
