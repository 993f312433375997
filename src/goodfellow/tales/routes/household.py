"""One family's part of Tales. A route is given its caller's, and can reach no other."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from goodfellow.access.per_owner import PerOwner
from goodfellow.store.database import Store
from goodfellow.tales.family.family import Family
from goodfellow.tales.family.heroes.workshop import Workshop
from goodfellow.tales.family.privacy.providers import Providers
from goodfellow.tales.family.storybook.bookcase import Bookcase
from goodfellow.tales.live.cast import Cast
from goodfellow.tales.live.pictures.gallery import Gallery

ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
"""Of a child's id and a story's."""

GatherCast = Callable[[], Awaitable[Cast]]


@dataclass(frozen=True)
class Household:
    """The stores and services of one family."""

    store: Store
    family: Family
    gather_cast: GatherCast
    gallery: Gallery
    bookcase: Bookcase
    workshop: Workshop
    providers: Providers


Households = PerOwner[Household]
