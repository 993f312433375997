"""What a child means by their words, so far as their form shows it."""

import re
from enum import Enum

from goodfellow.tales.live.talk.answers import words_of


class Command(Enum):
    """Each is the whole of what was said, so "a stop sign" is an idea and "I'm scared of my uncle" meets the gate."""

    WAIT = (
        r"(?:(?:can (?:we|you)|i want to|i wanna|lets) )?(?:stop|wait|pause|hold on|hang on|be quiet)"
        r"(?: it| that| now| talking| the story| for me| (?:for )?a (?:little )?(?:minute|second|sec|moment|bit))?"
        r"|i (?:dont|do not) want to play(?: any ?more)?"
        r"|i (?:need|have) (?:to (?:pee|wee|poo|poop)|a wee|(?:to go to )?the (?:toilet|bathroom|potty|loo))"
    )
    GO_ON = (
        r"(?:you can |lets )?(?:go on|go ahead|go|carry on|keep going|continue|play|start|resume)(?: now)?"
        r"|(?:im |i am |were )?(?:ready|back)(?: now)?"
    )
    AGAIN = r"(?:(?:say|tell|do) (?:it|that) )?again|one more time|repeat(?: that| it)?|pardon|what(?: did you say)?"
    TOO_SCARY = (
        r"(?:(?:its|thats|(?:it|that|this) is) )?(?:too|so|very|really) (?:scary|spooky|creepy)"
        r"|(?:its|thats|(?:it|that|this) is) (?:scary|spooky|creepy)"
        r"|(?:im|i am) (?:too |so |very |really )?(?:scared|frightened|afraid)"
        r"|i (?:dont|do not) like (?:it|this|that|(?:this|that) (?:bit|part))"
    )


USUAL_WORDINGS = ("stop", "wait", "again", "too scary")
"""Of the commands, for a recogniser to listen for."""

_POLITE = frozenset({"puck", "please", "oh", "no", "um", "uh", "hey", "okay", "ok", "just"})
_OPENING = r"(?:(?:puck|but|and|so|um|uh|oh|hey|well) )*"
_ASKS = (
    r"(?:why|how(?! about)|what(?! about| if)s?|whos?|wheres?|when|which"
    r"|(?:is|are|was|were|does|did|will|can|could|do) \w+ \w+)\b"
)
_GUESSES = (
    r"(?:(?:is|was) it (?:an?|the|my|some|made|in|on|under)"
    r"|(?:can|could) (?:i be|(?:it|he|she|they|we) (?:be|(?:\w+ ){1,2}(?:an?|the|some|to)))"
    r"|where (?:the|all|my|you|we|they|there|its))\b"
)
_WISHES = (
    r"(?:i (?:want|wish|would like)(?! to (?:stop|go|sleep))|id like|what if|how about|what about|add"
    r"|(?:can|could) (?:we|there|you) (?:have|be|add|put|meet)|lets (?:have|add|meet|visit)|(?:a )?new chapter)\b"
)
_NO_IDEA = (
    r"(?:i )?(?:(?:dont|do not) (?:know|care|mind|want to)|dunno|forgot|cant think)|(?:im )?(?:not sure|thinking|done)"
    r"|you (?:choose|pick|decide)|let me think|any(?:one|body|thing|where)|no(?:body|thing|where| one| idea)|whatever"
    r"|th(?:is|at) one|yes|yeah|yep|sure|no|nope|ok(?:ay)?|well|please|thank you|thanks"
    r"|(?:hello|hi|hey)(?: there)?(?: puck)?|(?:good)?bye|go away|sh+|yay|wow|whoa|cool|oops"
    r"|(?:h[ae]+)+h?|huh|u+[mh]+|h*m+|e+r+m*|a+h+|o+h+|aw+|an?|the(?: end)?"
)
_FEWEST_WORDS_IN_A_REMARK = 4


def command_in(text: str) -> Command | None:
    words = " ".join(word for word in words_of(text) if word not in _POLITE)
    # Children say it twice, and say "stop" before they say why.
    for command in Command:
        wording = command.value if command in (Command.WAIT, Command.GO_ON) else f"{command.value}|{Command.WAIT.value}"
        if re.fullmatch(f"(?:(?:{wording}) )+", f"{words} "):
            return command
    return None


def is_question(text: str) -> bool:
    return _begins(text, _ASKS) and not is_wish(text)


def is_wish(text: str) -> bool:
    """Whether the child asks for something to be in the story."""
    return _begins(text, _WISHES)


def is_guess(text: str) -> bool:
    """Whether a question puts an idea forward, as "Is it a bear?" does."""
    return _begins(text, _GUESSES)


def holds_no_idea(text: str) -> bool:
    """A shrug, a greeting or a giggle."""
    return bool(re.fullmatch(f"(?:(?:{_NO_IDEA}) )+", f"{' '.join(words_of(text))} "))


def wants_a_reply(text: str) -> bool:
    """A cheer or a giggle does not."""
    return is_question(text) or is_wish(text) or len(set(words_of(text))) >= _FEWEST_WORDS_IN_A_REMARK


def _begins(text: str, pattern: str) -> bool:
    return bool(re.match(_OPENING + pattern, " ".join(words_of(text))))
