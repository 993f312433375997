"""Hashes of tokens, codes and PINs, which are stored in their place."""

import hashlib
import hmac
import secrets

_SCRYPT_COST = (2**15, 8, 1)
_SCRYPT_MEMORY_BYTES = 256 * 1024 * 1024


def digest_of(secret: str) -> str:
    """For a secret that is too long to guess, and so needs neither salt nor slowness."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def slow_digest_of(pin: str) -> str:
    return _scrypt(pin, secrets.token_hex(16), *_SCRYPT_COST)


def matches_slow_digest(pin: str, digest: str) -> bool:
    _, n, r, p, salt, _ = digest.split("$")
    return hmac.compare_digest(_scrypt(pin, salt, int(n), int(r), int(p)), digest)


def _scrypt(pin: str, salt: str, n: int, r: int, p: int) -> str:
    hashed = hashlib.scrypt(pin.encode(), salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=_SCRYPT_MEMORY_BYTES)
    return f"scrypt${n}${r}${p}${salt}${hashed.hex()}"
