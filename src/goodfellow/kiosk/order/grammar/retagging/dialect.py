"""Korean verbs with endings that no list holds: 부탁허네, 줘 보드라고."""

from goodfellow.kiosk.order.language.lexicon import listed
from goodfellow.kiosk.order.language.tokens import Token, Words, key_of, written_words
from goodfellow.kiosk.order.names import is_hangul

_LONGEST_ENDING = 4


def with_dialect_verbs(tokens: list[Token]) -> list[Token]:
    read: list[Token] = []
    for word in written_words(tokens):
        follows_verb = bool(read) and read[-1].role == "verb"
        read += [Token("verb")] if _is_verb(word, follows_verb=follows_verb) else word
    return read


def _is_verb(word: Words, *, follows_verb: bool) -> bool:
    letters = key_of(word)
    if not is_hangul(letters) or not any(token.is_unknown for token in word):
        return False
    if any(token.role == "count" or (token.role == "word" and not token.is_unknown) for token in word):
        return False
    if follows_verb and letters.startswith(tuple(listed("labels", "auxiliaries"))):
        return len(letters) <= _LONGEST_ENDING + 1
    # One syllable, as the 해 of 해장국, may open anything. After 요 or 고 another word has begun.
    endings = (letters[cut:] for cut in range(2, len(letters)) if letters[:cut] in listed("roles", "verb"))
    return any(len(ending) <= _LONGEST_ENDING and not {"요", "고"} & {*ending[:-1]} for ending in endings)
