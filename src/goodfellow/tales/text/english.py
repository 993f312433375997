"""As much English as it takes to fit a phrase into a sentence."""

import re

_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|uk|ufo|eu|ewe|one\b|once)[aeiou]|hour|honest|heir|x-", re.IGNORECASE)
_SMALL_IN_TITLES = {"a", "an", "and", "at", "by", "for", "in", "of", "the", "to", "with"}
_TO_THE_CHILD = {"my": "your", "our": "your", "me": "you", "mine": "yours", "i": "you", "i'm": "you're", "we": "you"}


def with_article(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_title(text: str) -> str:
    return capitalised(" ".join(word if word in _SMALL_IN_TITLES else capitalised(word) for word in text.split()))


def as_doing(action: str) -> str:
    """The action "bake bread" is "baking bread"."""
    verb, space, rest = action.partition(" ")
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        verb += verb[-1]
    return f"{re.sub(r'(?<=.[^e])e$', '', verb)}ing{space}{rest}"


def said_back(words: str) -> str:
    """A child's words as Puck repeats them: "me and my dog" is "you and your dog"."""
    turned = re.sub(r"[A-Za-z']+", lambda word: _TO_THE_CHILD.get(word[0].lower(), word[0]), words)
    return turned.replace("you am ", "you are ").replace("you was ", "you were ")


def syllables(word: str) -> int:
    return max(1, len(re.findall(r"[aeiouy]+", re.sub(r"(?<=[^aeiouyl])e[sd]?$", "", word.lower()))))


def five_word_phrases(text: str) -> list[tuple[str, ...]]:
    """Each run of five words, in order. How many recur shows how much a text repeats itself or another."""
    words = re.findall(r"[\w']+", text.lower())
    return [tuple(words[at : at + 5]) for at in range(len(words) - 4)]
