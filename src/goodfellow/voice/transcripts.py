"""What the form of an English transcript says about the speech behind it."""

import re

# Whisper learned from subtitled videos, and gives their stock phrases for a noise that gets past the voice detector.
_STOCK_PHRASE = re.compile(
    r"you|thank you(?: very much)?|(?:thanks|thank you) for (?:watching|listening)|(?:please )?(?:like and )?subscribe"
    r"|subtitles by .*|see you (?:next time|in the next video)"
)
_ONLY_A_LABEL = re.compile(r"\W*[\[(*♪][^\])*♪]*[\])*♪]\W*")
_DANGLING = re.compile(r"an?|and|the|my|or|but|because|want|called|named|with|of|um|uh|er")


def is_invented(transcript: str) -> bool:
    return bool(_ONLY_A_LABEL.fullmatch(transcript) or _STOCK_PHRASE.fullmatch(" ".join(_words(transcript))))


def trails_off(transcript: str) -> bool:
    """Whether the speaker has stopped in mid-sentence, to think."""
    return any(_DANGLING.fullmatch(word) for word in _words(transcript)[-1:])


def _words(transcript: str) -> list[str]:
    return re.findall(r"[\w']+", transcript.casefold())
