"""The addresses at which the server is reached, and which of them a request came by."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

from goodfellow.core.settings.values import is_loopback

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_ONE_SUBSCRIBER_BITS = 64


class WrongHostError(Exception):
    """The request names a host that is not this server, or came through a proxy that it was not told of."""


@dataclass(frozen=True)
class RequestSource:
    origins: tuple[str, ...]
    """The Origin headers that our own page may send."""
    address: str
    """The client's IP address, or its IPv6 block."""
    is_local: bool = False
    """From this machine's own user, who need not sign in."""

    @property
    def is_plain_loopback(self) -> bool:
        page = urlsplit(self.origins[0])
        return page.scheme == "http" and is_loopback(page.hostname or "")


@dataclass(frozen=True)
class Reach:
    listens_on_loopback: bool = True
    public_url: str | None = None
    lan_url: str | None = None
    """The second listener, which speaks TLS itself."""

    @property
    def needs_sign_in(self) -> bool:
        """Of everyone, even at this machine."""
        return bool(self.public_url) or not self.listens_on_loopback

    @property
    def url_for_others(self) -> str | None:
        return self.lan_url or self.public_url

    def source_of(self, scope: Scope) -> RequestSource:
        """Raises WrongHostError."""
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        peer = scope["client"][0] if scope.get("client") else ""
        if self.lan_url and scope["scheme"] in ("https", "wss"):
            return RequestSource((_named(self.lan_url, host),), _client_address(peer))
        if self.public_url:
            return _through_proxy(self.public_url, host, headers, peer)
        if not self.listens_on_loopback:
            # Any name will do: a page under a false one has no cookie, and so gets nothing.
            origins = (f"http://{host}", f"https://{host}")
            return RequestSource(
                origins if _names_loopback(host) else (f"https://{_readable(host)}",), _client_address(peer)
            )
        # A site can point its own name at 127.0.0.1, and then only the Host header gives it away.
        if not (_names_loopback(host) and is_loopback(peer)):
            raise WrongHostError("Goodfellow answers only at localhost or 127.0.0.1.")
        if _is_forwarded(scope, headers):
            raise WrongHostError("Goodfellow answers only this machine until GOODFELLOW_PUBLIC_URL names its proxy.")
        return RequestSource((f"http://{host}",), peer, is_local=True)


def _through_proxy(public_url: str, host: str, headers: Headers, peer: str) -> RequestSource:
    # The proxy adds the last entry. Those before it are the client's own word.
    address = _client_address(",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2].strip() or peer)
    if _names_loopback(host):
        # Some proxies put the address that they dial in place of the public name.
        return RequestSource((public_url, f"http://{host}"), address)
    return RequestSource((_named(public_url, host),), address)


def _is_forwarded(scope: Scope, headers: Headers) -> bool:
    # A bare nginx adds no header, but has long spoken HTTP/1.0, as no browser does.
    return scope.get("http_version") == "1.0" or any(name in headers for name in _PROXY_HEADERS)


def _named(url: str, host: str) -> str:
    if host.removesuffix(":443") != urlsplit(url).netloc:
        raise WrongHostError(f"Goodfellow answers only at {url}.")
    return url


def _readable(host: str) -> str:
    if not _name_in(host):
        raise WrongHostError("Goodfellow answers only requests that name their host.")
    return host


def _names_loopback(host: str) -> bool:
    return is_loopback(_name_in(host))


def _name_in(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == host and parts.username is None else ""


def _client_address(address: str) -> str:
    """One home has a whole block of IPv6 addresses."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), _ONE_SUBSCRIBER_BITS), strict=False))
