"""How a cloud service can fail, and for how long it is then not asked again."""

from goodfellow.core.errors import ModelError


class ServiceError(ModelError):
    """It is down, slow or set up wrongly, or what it sent cannot be used."""

    rest_s: float = 60


class QuotaError(ServiceError):
    rest_s = 300


class RefusedError(ServiceError):
    """It would not make this one thing, which says nothing of the next."""

    rest_s = 0


class BadRequestError(RefusedError):
    """It found fault with the request itself."""


class UnusableError(ServiceError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"What Google sent could not be used: {reason}.")


class WithdrawnError(Exception):
    """A grown-up went back to this computer while the work was in hand."""


def declined(model: str) -> RefusedError:
    return RefusedError(f"Google's {model} declined to make what was asked for.")
