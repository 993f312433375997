"""What is left of an answer without its false starts, its repeats and the words that only lead up to it."""

import re

_FILLER = re.compile(r"\b(?:um+|uh+|er+m?|hm+)\b(?!-)[ ,.]*", re.IGNORECASE)
_TAKEN_BACK = re.compile(
    r"^.*[,.!?] (?:no|i mean|actually)\b[ ,]*(?:wait\b[ ,.!]*)?|\bnot (?:an?|the) \w+[ ,]+(?:but )?(?=\w)",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"(?:[ ,.!]+(?:please|i think|i guess|maybe|called|named|(?:because|or) .*))+$", re.IGNORECASE
)
_STOPS = re.compile(r"(?<=[,.!?]) ")
_LEAD_IN = re.compile(
    r"^(?:(?:oh|ooh|well|yes|yeah|no(?=,)|wait|actually|ok|okay|and|so|maybe|please|puck(?=,)|probably|like"
    r"|i (?:don't )?know|i think|(?:i|we) (?:want|wanna|would like|like|love|choose|pick)|i'd like|i'm|i am|can i"
    r"|how about|what about|what if|let's(?: have| do)?"
    r"|(?:(?:can|could|should|is|was) )?(?:it|he|she|they|we|him|her(?= (?:to|an?|the|some)\b)|them|there"
    r"|(?:the|our) hero(?= ))(?:'s|'re|'ll)?(?: (?:should|could|can|will|must|is|was|are|were|needs?))?"
    r"|(?:go|goes|fly|ride|bring|take|make|use|visit|have|get|find|found|try|give|eat|paint|draw|sing|tell)"
    r"(?= (?:to|on|in|an?|the|some|him|her|them)\b)"
    r"|play(?= )|made (?:out )?(?:of|from)|out of|about|be|to|on|in|into|at|by|with)\b(?![-'])[ ,.!]*)+",
    re.IGNORECASE,
)


def tidied(answer: str) -> str:
    """The answer "A cat, no, um, a dog, a dog please!" is "a dog"."""
    # A dollar sign would be taken for one of the story's own slots.
    plain = " ".join(re.sub(r"[^\w ,.!?'-]", " ", answer.replace("’", "'")).split())
    plain = _FILLER.sub("", plain.lower() if plain.isupper() else plain)
    return _said_once(_AFTERTHOUGHT.sub("", _TAKEN_BACK.sub("", plain).strip(" ,.!?")))


def without_lead_in(words: str) -> str:
    return _LEAD_IN.sub("", words)


def _said_once(words: str) -> str:
    """Of several runs at the same thing, the last is the best."""
    *runs, last = _STOPS.split(words)
    ending = last.casefold().rpartition(" ")[2]
    while runs and runs[-1].casefold().rstrip(",.!?").rpartition(" ")[2] in (ending, "a", "an", "the"):
        runs.pop()
    return " ".join([*runs, last])
