"""The smallest real models. They are fetched into the usual cache on first use."""

from goodfellow.core.settings import Settings


def smallest_settings(home, **changes):
    return Settings(**{"home": home, "language_model": "smollm2-135m", "hearing_model": "whisper-tiny", **changes})
