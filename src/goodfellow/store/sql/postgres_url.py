"""Reading a PostgreSQL URL as people paste it. No message repeats any of it, since it holds a password."""

import re
from urllib.parse import unquote

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from goodfellow.core.errors import InputError

_HOST = r"(?:\[[^\]]+\]|[\w.%-]*)(?::\d+)?"
# A password is often pasted with its @, / or ? as they are, so it ends at the first @ that the rest can follow.
_URL = re.compile(
    rf"postgres(?:ql)?(?:\+\w+)?://(?:(?P<who>.*?)@)??(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?]*)?)(?:\?(?P<query>\w+=.*)?)?",
    re.IGNORECASE,
)
_SOCKET_FILE = re.compile(r"/\.s\.PGSQL\.\d+$")
_OTHER_DRIVERS_NAMES = {"unix_sock": "host", "ssl": "sslmode"}
_MEANT_FOR_OTHER_TOOLS = {"pgbouncer", "supa", "connection_limit"}


def connection_parameters(url: str) -> dict[str, str]:
    """By libpq's names."""
    if not (parts := _URL.fullmatch(url.strip().removeprefix("psql ").strip("'\""))):
        raise _wrong("it must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE")
    options = [_option(pair) for pair in (parts["query"] or "").split("&") if pair]
    query = "&".join(f"{name}={value}" for name, value in options if name not in _MEANT_FOR_OTHER_TOOLS)
    try:
        # The empty user keeps libpq from taking an @ in the query for the end of one.
        given = conninfo_to_dict(f"postgresql://@{parts['place']}?{query}")
    except ProgrammingError:
        raise _wrong("PostgreSQL's client does not know one of its options, or a % in it is not an escape") from None
    user, _, password = (parts["who"] or "").partition(":")
    every = {"user": unquote(user), "password": unquote(password)} | given
    return {name: str(value) for name, value in every.items() if value}


def _option(pair: str) -> tuple[str, str]:
    name, _, value = pair.partition("=")
    if name == "ssl" and value == "true":
        value = "require"
    return _OTHER_DRIVERS_NAMES.get(name, name), _SOCKET_FILE.sub("", value).replace("=", "%3D")


def _wrong(reason: str) -> InputError:
    return InputError(f"The setting GOODFELLOW_DATABASE_URL is wrong: {reason}.")
