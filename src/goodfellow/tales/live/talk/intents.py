"""What a child means by their words, so far as their form shows it."""

import re
from enum import Enum

from goodfellow.tales.live.talk.answers import words_of


class Command(Enum):
    """Each is the whole of what was said, so "a stop sign" is an idea and "I'm scared of my uncle" meets the gate."""

    WAIT = r"(?:stop|wait|pause|hold on|hang on|be quiet)(?: it| that| now| talking| the story| for me| a \w+)?"
    GO_ON = r"go on|go|carry on|keep going|continue|play|(?:im |i am )?(?:ready|back)"
    AGAIN = r"(?:(?:say|tell|do) (?:it|that) )?again|one more time|repeat(?: that| it)?|pardon|what(?: did you say)?"
    TOO_SCARY = (
        r"(?:(?:its|thats|(?:it|that|this) is) )?(?:too|so|very|really) (?:scary|spooky|creepy)"
        r"|(?:its|thats|(?:it|that|this) is) (?:scary|spooky|creepy)"
        r"|(?:im|i am) (?:too |so |very |really )?(?:scared|frightened|afraid)"
    )


USUAL_WORDINGS = ("stop", "wait", "again", "too scary")
"""Of the commands, for a recogniser to listen for."""

_POLITE = frozenset({"puck", "please", "oh", "no", "um", "uh", "hey", "okay", "ok", "just"})
_OPENING = r"(?:(?:puck|but|and|so|um|uh|oh|hey|well) )*"
_ASKS = r"(?:why|how(?! about)|what(?! about| if)s?|whos?|wheres?|when|which|(?:is|are|does|did|will|can|do) \w+ \w+)\b"
_WISHES = (
    r"(?:i (?:want|wish|would like)(?! to (?:stop|go|sleep))|id like|what if|how about|what about|add"
    r"|(?:can|could) (?:we|there|you) (?:have|be|add|put|meet)|lets (?:have|add|meet|visit)|(?:a )?new chapter)\b"
)
_UNSURE = (
    r"(?:i )?(?:dont know|do not know|dunno|not sure)|you choose|yes|yeah|no|ok(?:ay)?"
    r"|(?:(?:u+[mh]+|h+m+|e+r+m*|a+h+|o+h+|an?|the)\b ?)+"
)
_FEWEST_WORDS_IN_A_REMARK = 4


def command_in(text: str) -> Command | None:
    words = " ".join(word for word in words_of(text) if word not in _POLITE)
    # Children say it twice.
    return next((command for command in Command if re.fullmatch(f"(?:(?:{command.value}) )+", f"{words} ")), None)


def is_question(text: str) -> bool:
    return _begins(text, _ASKS) and not is_wish(text)


def is_wish(text: str) -> bool:
    """Whether the child asks for something to be in the story."""
    return _begins(text, _WISHES)


def is_unsure(text: str) -> bool:
    return bool(re.fullmatch(_UNSURE, " ".join(words_of(text))))


def wants_a_reply(text: str) -> bool:
    """A cheer or a giggle does not."""
    return is_question(text) or is_wish(text) or len(set(words_of(text))) >= _FEWEST_WORDS_IN_A_REMARK


def _begins(text: str, pattern: str) -> bool:
    return bool(re.match(_OPENING + pattern, " ".join(words_of(text))))
