"""One plain form for a line or a banned topic, however it was typed or transcribed."""

import re
import unicodedata

_LOOKALIKES = str.maketrans("013457@$!", "oieastasi")
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_TOPIC_FILLERS = frozenset({"a", "an", "the", "any", "anything", "about", "no", "story", "talk", "of"})


def plain_words(text: str) -> str:
    """Lower-case words with one space between them, and no accents, invisible marks, apostrophes or disguises."""
    text = unicodedata.normalize("NFKD", text).casefold().translate(_UNDECOMPOSED)
    text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    text = re.sub("[‘’ʼ`]", "'", text)
    # Without their apostrophes these would be other words.
    text = re.sub(r"(?<=\w)'ll\b", " will", re.sub(r"(?<=\w)'re\b", " are", text)).replace("'", "")
    text = re.sub(r"(?<=[a-z])[013457@$!]{1,2}(?=[a-z])", lambda found: found[0].translate(_LOOKALIKES), text)
    # Speech recognisers write a swear word with stars, so stars inside a word are kept.
    words = " ".join(re.findall(r"[^\W_]+(?:\*{2,}\w*|\*\w+)?", text))
    return re.sub(r"\b(?:[a-z] ){3,}[a-z]\b", lambda spelt_out: spelt_out[0].replace(" ", ""), words)


def singulars(words: str) -> list[str]:
    """Each word in a form that its plural shares, which need not be a word itself."""
    return [_singular(word) for word in words.split()]


def topic_names(topic: str) -> list[str]:
    """The things that a parent listed, in plain words: "No ghosts or witches" names two."""
    names = []
    for part in re.split(r"[,;/&]|\b(?:and|or)\b", topic.casefold()):
        words = plain_words(part).split()
        while words and singulars(words[0])[0] in _TOPIC_FILLERS:
            del words[0]
        names.append(" ".join(words))
    return [name for name in names if name]


def _singular(word: str) -> str:
    for ending, replacement in (
        ("(?<=..)ies?$", "y"),
        ("(?<=l)ves$", "f"),
        ("(?<=ch|sh|ss|.x|.o)es$|(?<=..[^s])s$", ""),
    ):
        word = re.sub(ending, replacement, word)
    return word
