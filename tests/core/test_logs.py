import errno
import logging

from goodfellow.core.errors import ModelError
from goodfellow.core.logs import redacted_logs

WORDS = "my purple wombat"
OURS, THEIRS = logging.getLogger("goodfellow.test"), logging.getLogger("a_library")


def test_what_may_quote_someone_is_withheld_and_what_names_a_cause_is_kept(caplog):
    caplog.set_level(logging.DEBUG)
    with redacted_logs():
        THEIRS.debug(f"Sending {WORDS}")
        THEIRS.info("GET %s", WORDS)
        THEIRS.error(f"Task {WORDS} failed", exc_info=ValueError(WORDS))
        THEIRS.warning("A setting is old.")
        OURS.debug("It gave %r, then %s", KeyError(WORDS), OSError(errno.ENOSPC, "No space left", WORDS))
        OURS.warning("The library gave the story. %s", ModelError("The model is missing."))
        passed_on = ModelError(f"The gate failed (no token for {WORDS}).")
        passed_on.__cause__ = RuntimeError(f"no token for\n{WORDS}.")
        OURS.warning("%s", passed_on)
    assert "The gate failed (RuntimeError)." in caplog.text
    assert "wombat" not in caplog.text
    assert all(kept in caplog.text for kept in ("ValueError", "KeyError", "No space left", "is old", "is missing"))

    THEIRS.info(WORDS)
    assert "wombat" in caplog.text
