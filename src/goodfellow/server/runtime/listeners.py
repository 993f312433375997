"""The main server's sockets: one plain, and with --lan a second that speaks TLS."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from goodfellow.access.reach import Reach
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import is_loopback
from goodfellow.server.runtime.main_server import SecureListener
from goodfellow.server.runtime.ports import address_of, take_port

THIS_MACHINE = "127.0.0.1"
CERTIFICATES_FOLDER = "certificates"


@dataclass(frozen=True)
class Listeners:
    reach: Reach
    plain: socket.socket
    secure: SecureListener | None = None
    authority: bytes | None = None


@contextmanager
def listen(settings: Settings, host: str | None, port: int) -> Iterator[Listeners]:
    host = THIS_MACHINE if host is None else host
    reach = Reach(is_loopback(host), settings.public_url)
    if reach.needs_sign_in and not _can_anyone_sign_in(settings):
        raise InputError(
            f"At {settings.public_url or repr(host)} everyone must sign in, and nobody could: set "
            "GOODFELLOW_OPERATOR_TOKEN, run `goodfellow access token`, or use --lan for a tablet at home."
        )
    with take_port(host, port) as plain:
        yield Listeners(reach, plain)


@contextmanager
def listen_on_lan(settings: Settings, host: str | None, port: int) -> Iterator[Listeners]:
    """This machine's own browser keeps its plain address, where it meets no warning and no sign-in."""
    from goodfellow.access.certificate import certificate_for
    from goodfellow.access.lan import lan_address
    from goodfellow.store.database import make_home

    if settings.public_url:
        raise InputError("--lan is for a server with no proxy: leave it out, or unset GOODFELLOW_PUBLIC_URL.")
    address = lan_address(host)
    with (
        take_port(THIS_MACHINE, port) as plain,
        take_port(address, 0 if address == THIS_MACHINE else port) as secure,
    ):
        make_home(settings.home)
        certificate = certificate_for(address, settings.home / CERTIFICATES_FOLDER)
        reach = Reach(lan_url=address_of(secure, "https").removesuffix(":443"))
        yield Listeners(reach, plain, SecureListener(secure, certificate.context), certificate.authority)


def _can_anyone_sign_in(settings: Settings) -> bool:
    if settings.operator_token:
        return True
    from goodfellow.store.access.keys import Keys
    from goodfellow.wiring.store import database_from

    with database_from(settings) as database:
        return Keys(database.engine).has_any()
