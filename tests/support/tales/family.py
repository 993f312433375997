"""A household that may have stories."""

from goodfellow.tales.family.privacy.consent import TERMS_ID, give_consent
from goodfellow.tales.family.profile import Profile, SavedProfile


def enrol(store, user_id="ada", **profile):
    """Give consent, and add or change a child. Keywords are the profile's, such as `age` or `daily_minutes`."""
    give_consent(store.preferences, TERMS_ID)
    document = SavedProfile(profile=Profile(**{"nickname": "Ada"} | profile)).model_dump_json()
    if not store.children.change(user_id, document):
        store.children.add(user_id, document, most=1_000_000)
    return user_id


def files_holding(home, *needles):
    """The names of the files under a home whose bytes hold any of these words or bytes."""
    wanted = [needle.encode() if isinstance(needle, str) else needle for needle in needles]
    files = (path for path in home.rglob("*") if path.is_file())
    return sorted(path.name for path in files if any(map(path.read_bytes().__contains__, wanted)))
