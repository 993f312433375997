"""The kinds of value that a setting can hold, each with its check."""

import ipaddress
import os
import re
import stat
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, SecretStr
from pydantic_settings import NoDecode

LOCAL_MODEL = "local"
"""In place of a story model's name: the language model that Goodfellow runs itself."""

_MIN_SECRET_CHARS = 16


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _folder(path: Path) -> Path:
    # No shell expands the ~ or $HOME in a file of settings or a service's configuration.
    try:
        path = Path(os.path.expandvars(path)).expanduser().absolute()
        is_file = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return path
    except OSError as error:
        raise ValueError(f"that folder cannot be used ({error.strerror})") from error
    except RuntimeError as error:
        raise ValueError(f"no home folder is known for {path.parts[0]}") from error
    if is_file:
        raise ValueError(f"{path} is a file, not a folder")
    return path


def web_address(address: str) -> str:
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address that starts with http:// or https://")
    return address.rstrip("/")


def secure_address(address: str) -> str:
    """An address that a token may be sent to: https, or http on this machine. Raises ValueError."""
    parts = urlsplit(web_address(address))
    if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        raise ValueError("it must start with https://, because tokens would cross the network in plain view")
    return address.rstrip("/")


def _secret(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(rf"[!-~]{{{_MIN_SECRET_CHARS},}}", secret.get_secret_value().strip()):
        raise ValueError(f"it must be at least {_MIN_SECRET_CHARS} ASCII characters, with no spaces")
    return SecretStr(secret.get_secret_value().strip())


def _api_key(secret: SecretStr) -> SecretStr:
    key = secret.get_secret_value().strip()
    if not (key.isascii() and key.isprintable()):
        raise ValueError("it holds characters that no key has")
    return SecretStr(key)


def _emails(listed: object) -> object:
    if not isinstance(listed, str):
        return listed
    emails = listed.lower().replace(",", " ").split()
    if not all("@" in email for email in emails):
        raise ValueError("it must be email addresses with commas between them")
    return emails


def _model_name(name: str) -> str:
    return LOCAL_MODEL if name.lower() in ("", LOCAL_MODEL) else name


Folder = Annotated[Path, AfterValidator(_folder)]
SecureAddress = Annotated[str, AfterValidator(secure_address)]
ModelName = Annotated[str, AfterValidator(_model_name)]
WebAddress = Annotated[str, AfterValidator(web_address)]
Secret = Annotated[SecretStr, AfterValidator(_secret)]
ApiKey = Annotated[SecretStr, AfterValidator(_api_key)]
Emails = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_emails)]
