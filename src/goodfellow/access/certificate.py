"""The certificate for the local network.

Phones let their owner trust only an authority, not a server's own certificate. So one is made to sign this single
certificate, and its key is never saved: whoever trusts it has trusted nothing else.
"""

import ipaddress
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from goodfellow.core.errors import StorageError
from goodfellow.core.files import write_atomically

# The strictest of Apple's and Chrome's limits on a certificate that a person installs is longer than this.
LIFE = timedelta(days=397)
RENEWED_WITH = timedelta(days=30)

_CLOCK_SLACK = timedelta(days=1)
_KEY_USES = (
    "digital_signature content_commitment key_encipherment data_encipherment key_agreement key_cert_sign crl_sign "
    "encipher_only decipher_only"
)


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    authority: bytes
    """As DER."""


def certificate_for(address: str, folder: Path, now: datetime | None = None) -> Certificate:
    """The one that is kept in the folder, or a new one if that is missing, damaged or nearly too old."""
    now = now or datetime.now(UTC)
    path = folder / f"{address.replace(':', '-')}.pem"
    try:
        return _load(path, now)
    except (OSError, ValueError):
        pass
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, _make(address, now))
        path.chmod(0o600)
        return _load(path, now)
    except OSError as error:
        raise StorageError(f"The certificate {path} could not be saved ({error.strerror}).") from error


def _load(path: Path, now: datetime) -> Certificate:
    own, authority = x509.load_pem_x509_certificates(path.read_bytes())
    if not own.not_valid_before_utc <= now < own.not_valid_after_utc - RENEWED_WITH:
        raise ValueError("out of date")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return Certificate(context, authority.public_bytes(serialization.Encoding.DER))


def _make(address: str, now: datetime) -> bytes:
    own_key, signing_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    # A browser that met an earlier authority of the same name would take this one for a forgery.
    signer = _name(f"Goodfellow {now:%Y-%m-%d %H:%M:%S}")

    def begun(subject: x509.Name, key: ec.EllipticCurvePrivateKey, use: str) -> x509.CertificateBuilder:
        return (
            x509.CertificateBuilder(signer, subject, key.public_key(), x509.random_serial_number())
            .not_valid_before(now - _CLOCK_SLACK)
            .not_valid_after(now - _CLOCK_SLACK + LIFE)
            .add_extension(x509.KeyUsage(**{name: name == use for name in _KEY_USES.split()}), critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signing_key.public_key()), critical=False)
        )

    authority = begun(signer, signing_key, "key_cert_sign").add_extension(x509.BasicConstraints(True, 0), critical=True)
    own = (
        begun(_name(address), own_key, "digital_signature")
        .add_extension(x509.BasicConstraints(False, None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]), critical=False)
    )
    pem = serialization.Encoding.PEM
    secret = own_key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + b"".join(each.sign(signing_key, hashes.SHA256()).public_bytes(pem) for each in (own, authority))


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])
