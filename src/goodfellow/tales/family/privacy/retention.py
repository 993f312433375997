"""Deleting what a grown-up asks to have deleted, and what has been kept for as long as they allowed."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import get_args

from goodfellow.core.errors import StorageError
from goodfellow.store.database import Database, Store
from goodfellow.store.media.files import NAME
from goodfellow.store.tales.expiry import Cutoffs, owners_by_preference, owners_with_old_rows
from goodfellow.tales.family.arrangements import ARRANGEMENTS_KEY, Arrangements, arrangements_in, load_arrangements
from goodfellow.tales.family.privacy.consent import CONSENT_KEY
from goodfellow.tales.family.privacy.providers import Job, choice_key

UNFINISHED_KEPT_FOR = timedelta(days=1)
UNUSED_PROFILE_KEPT_FOR = timedelta(days=365)
"""Or for as long as books are, if that is longer."""

PREFERENCE_KEYS = (CONSENT_KEY, ARRANGEMENTS_KEY, *map(choice_key, get_args(Job)))

logger = logging.getLogger(__name__)


def apply_retention(database: Database, now: datetime | None = None) -> None:
    """For every household, whether or not it ever comes back. Blocks, and is safe to run on several servers."""
    now = now or datetime.now(UTC)
    for page in owners_by_preference(database.engine, ARRANGEMENTS_KEY):
        # Most keep the usual times and have nothing due, so they are asked about together.
        alike = defaultdict[Cutoffs, list[str]](list)
        for owner_id, document in page.items():
            with _for_one_household():
                alike[_cutoffs(arrangements_in(document), now)].append(owner_id)
        for cutoffs, owner_ids in alike.items():
            for owner_id in owners_with_old_rows(database.engine, owner_ids, cutoffs):
                with _for_one_household():
                    forget_what_is_old(database.of(owner_id), now)


def forget_what_is_old(store: Store, now: datetime) -> bool:
    """Whether any words went."""
    documents = store.children.forget(_cutoffs(load_arrangements(store.preferences), now))
    store.media.delete(*files_named_in(documents))
    return bool(documents)


def erase_children(store: Store, user_ids: Iterable[str]) -> None:
    for user_id in user_ids:
        store.media.delete(*files_named_in(store.children.erase(user_id)))
    store.scrub()


def erase_household(store: Store) -> None:
    """Everything that Tales keeps. Consent goes first, so that no story begins meanwhile."""
    for key in PREFERENCE_KEYS:
        store.preferences.delete(key)
    erase_children(store, store.children.with_rows())


def files_named_in(documents: Iterable[str]) -> set[str]:
    """By their look, so that a document which can no longer be read still takes its files with it."""
    return {name for document in documents for name in NAME.findall(document)}


def _cutoffs(arrangements: Arrangements, now: datetime) -> Cutoffs:
    books_kept_for = timedelta(days=arrangements.book_days)
    return Cutoffs(
        words=now - timedelta(days=arrangements.transcript_days),
        books=now - books_kept_for,
        unfinished=now - UNFINISHED_KEPT_FOR,
        profiles=now - max(books_kept_for, UNUSED_PROFILE_KEPT_FOR),
    )


@contextmanager
def _for_one_household() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        logger.warning("What is too old could not be deleted for one household. %s", error)
