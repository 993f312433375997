"""Issuing tokens and pairing codes, and finding the caller that a secret belongs to. Every call blocks."""

import hmac
import re
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine

from goodfellow.access.caller import Caller
from goodfellow.access.digests import digest_of
from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.store.access.keys import Key, Keys, Kind

CODE_LIFE = timedelta(minutes=10)

# Crockford's base 32, which reads the letters that look like digits as those digits. Ten of them are 50 bits.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_HALF = 5
_LOOKALIKES = str.maketrans("OIL", "011")
_OPERATOR = Caller(LOCAL_OWNER, "operator", has_token=True)


class Keyring:
    def __init__(self, engine: Engine, operator_token: str | None = None) -> None:
        self.keys = Keys(engine)
        self._operator_digest = digest_of(operator_token) if operator_token else None

    def caller_with(self, digest: str) -> Caller | None:
        if self._is_operator(digest):
            return _OPERATOR
        key = self.keys.find(digest)
        if not key or (key.made_with and not self.caller_with(key.made_with)):
            return None
        return Caller(key.owner_id, key.key_id, key.kiosk, has_token=key.kind == "token")

    def issue_token(self, owner_id: str, name: str, kiosk: str | None = None) -> str:
        return self._issue(owner_id, "token", kiosk, name)

    def issue_code(self, owner_id: str, kiosk: str | None = None) -> str:
        code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(2 * _CODE_HALF))
        self.keys.add_code(owner_id, digest_of(code), kiosk, datetime.now(UTC) + CODE_LIFE)
        return f"{code[:_CODE_HALF]}-{code[_CODE_HALF:]}"

    def pair(self, typed: str, name: str) -> str | None:
        """A new device's secret, in exchange for a pairing code or a token."""
        if invited := self.keys.use_code(digest_of(_as_code(typed))):
            owner_id, kiosk = invited
            return self._issue(owner_id, "device", kiosk, name)
        digest = digest_of(typed.strip())
        if self._is_operator(digest):
            return self._issue(LOCAL_OWNER, "device", None, name, made_with=digest)
        if (key := self.keys.find(digest)) and key.kind == "token":
            return self._issue(key.owner_id, "device", key.kiosk, name, made_with=digest)
        return None

    def _is_operator(self, digest: str) -> bool:
        return self._operator_digest is not None and hmac.compare_digest(digest, self._operator_digest)

    def _issue(self, owner_id: str, kind: Kind, kiosk: str | None, name: str, made_with: str | None = None) -> str:
        secret = f"gf_{secrets.token_urlsafe(32)}"
        key = Key(owner_id, secrets.token_hex(4), kind, kiosk, _one_line(name) or kind, datetime.now(UTC), made_with)
        self.keys.add(key, digest_of(secret))
        return secret


def _as_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)


def _one_line(name: str) -> str:
    """A name is printed in a terminal, where a control character would be obeyed."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())
