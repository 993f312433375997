"""`goodfellow access`. Whoever can run it can read the store, so it asks for no PIN."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.core.errors import InputError
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.core.settings import Settings

if TYPE_CHECKING:
    from goodfellow.store.database import Database

app = typer.Typer(no_args_is_help=True)

Owner = Annotated[str, typer.Argument(help="The household's or shop's id. `local` is this machine's own.")]
Kiosk = Annotated[str | None, typer.Option(help="Make it a customer's tablet, which can only order at this kiosk.")]


@app.command()
def add(owner: Annotated[str, typer.Argument(help="A new id, such as corner-cafe.")]) -> None:
    """Add a household or shop."""
    with _opened(Settings(), LOCAL_OWNER) as database:
        if not database.add_owner(owner):
            raise InputError(f"There is an owner called {owner} already.")
    typer.echo(
        f"Added {owner}. Let them in with `goodfellow access pair {owner}` or `goodfellow access token {owner}`."
    )


@app.command("list")
def list_owners() -> None:
    """List the households and shops, each with its tokens and paired devices."""
    from goodfellow.store.access.keys import Keys

    with _opened(Settings(), LOCAL_OWNER) as database:
        for owner in database.owners():
            typer.echo(owner)
            for key in Keys(database.engine).of(owner):
                limited = f" (orders at {key.kiosk})" if key.kiosk else ""
                typer.echo(f"  {key.key_id}  {key.kind:6}  {key.created_at.astimezone():%Y-%m-%d}  {key.name}{limited}")


@app.command()
def remove(owner: Owner, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete a household or shop, with everything that it has stored."""
    if owner == LOCAL_OWNER:
        raise InputError("This machine's own owner stays: delete its data in the grown-ups' corner or the console.")
    with _opened(Settings(), owner) as database:
        if not yes and not sys.stdin.isatty():
            raise InputError(f"This deletes everything that {owner} has stored: add --yes if you mean it.")
        if yes or typer.confirm(f"Delete everything that {owner} has stored?", abort=True):
            database.remove_owner(owner)
    typer.echo(f"Removed {owner}.")


@app.command()
def token(
    owner: Owner = LOCAL_OWNER,
    name: Annotated[str, typer.Option(help="What the token is for.")] = "",
    kiosk: Kiosk = None,
) -> None:
    """Print a new bearer token. It cannot be shown again."""
    from goodfellow.access.customers import checked_kiosk
    from goodfellow.access.keyring import Keyring

    settings = Settings()
    with _opened(settings, owner) as database:
        typer.echo(Keyring(database.engine).issue_token(owner, name, checked_kiosk(kiosk, owner, settings)))


@app.command()
def pair(owner: Owner = LOCAL_OWNER, kiosk: Kiosk = None) -> None:
    """Print a code that lets one browser in."""
    from goodfellow.access.customers import checked_kiosk

    settings = Settings()
    with _opened(settings, owner) as database:
        _invite(database, settings.public_url, owner, checked_kiosk(kiosk, owner, settings))


@app.command()
def revoke(key: Annotated[str, typer.Argument(help="The id that `goodfellow access list` shows.")]) -> None:
    """End a token or a paired device, and whatever it has open."""
    from goodfellow.store.access.keys import Keys

    with _opened(Settings(), LOCAL_OWNER) as database:
        if not any(Keys(database.engine).revoke(owner, key.strip().lower()) for owner in database.owners()):
            raise InputError("No token or device has that id: see `goodfellow access list`.")
    typer.echo("Revoked.")


@app.command()
def reset_pin(owner: Owner = LOCAL_OWNER) -> None:
    """Forget the grown-up's PIN, so that a new one can be chosen."""
    from goodfellow.access.pin import Pin

    with _opened(Settings(), owner) as database:
        Pin(database.engine, owner).reset()
    typer.echo("The PIN is gone. Choose a new one in the grown-ups' corner now, before a child does.")


def invite_to_lan(database: "Database", url: str) -> None:
    typer.echo("\nTo join with a tablet or phone on the same network:")
    _invite(database, url, LOCAL_OWNER, None)
    typer.echo(
        "The browser will warn you, because this computer made its own certificate: choose Advanced or Show Details, "
        "and go on.\nFor another code, choose “Tablets and phones” on the home page."
    )


def _invite(database: "Database", url: str | None, owner: str, kiosk: str | None) -> None:
    from goodfellow.access.invitations import qr_text
    from goodfellow.access.keyring import CODE_LIFE, Keyring

    code = Keyring(database.engine).issue_code(owner, kiosk)
    if url:
        # A camera needs dark on light, whatever the terminal's own colours are.
        for line in qr_text(url, code).splitlines():
            typer.secho(line, fg="bright_white", bg="black")
    how = f"Scan this, or open {url} and type" if url else "Open Goodfellow on the device, and type"
    typer.echo(f"{how} the code {code}. It works once, within {CODE_LIFE.seconds // 60} minutes.")


@contextmanager
def _opened(settings: Settings, owner: str) -> Iterator["Database"]:
    from goodfellow.wiring.store import database_from

    with database_from(settings) as database:
        if owner not in database.owners():
            raise InputError(f"There is no owner called {owner!r}: see `goodfellow access list`.")
        yield database
