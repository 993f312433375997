"""Whether two spellings are the same word: by a slip of the finger or the ear, or as a loanword in two scripts."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from goodfellow.kiosk.order.language.korean_sounds import parts_of
from goodfellow.kiosk.order.language.lexicon import is_unknown
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, key_of
from goodfellow.kiosk.order.names import is_hangul, singular

_INITIALS = ["g", "k", "n", "d", "t", "l", "m", "b", "p", "s", "s", "", "j", "j", "c", "k", "t", "p", "h"]
_VOWELS = "a,e,ia,ie,o,e,io,ie,o,ua,ue,ue,io,u,uo,ue,ui,iu,,i,i".split(",")  # noqa: SIM905
_FINALS = ",k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,t,t,N,t,t,k,t,p,t".split(",")  # noqa: SIM905
# Letters that Korean ears, and so Korean spellings, do not tell apart. A final consonant counts as an initial one.
_SAME_SOUND = str.maketrans("ᅢᅤᅨᅫᅬᄁᄄᄈᄊᄍᆨᆩᆿᆫᆮᆯᆷᆸᇁᆺᆻᇀ", "ᅦᅦᅦᅰᅰᄏᄐᄑᄉᄎᄀᄀᄀᄂᄉᄅᄆᄇᄇᄉᄉᄉ")
# English spelling, rewritten in order into the sounds that Korean borrows it with.
_ENGLISH_SOUNDS = (
    (r"tion", "sion"),
    (r"igh", "ai"),
    (r"t?ch|zz", "C"),
    (r"ph|f", "p"),
    (r"sh", "si"),
    (r"th", "s"),
    (r"wh", "w"),
    (r"c(?=[eiy])", "s"),
    (r"ck|c|q", "k"),
    (r"x", "ks"),
    (r"d?ge$|z", "j"),
    (r"v", "b"),
    (r"ng(?![aeiou])|n(?=[gk])", "N"),
    (r"[eiu]r(?![aeiouy])|eo", "o"),
    (r"(?<=[aeiou])[rh](?![aeiouy])|(?<=..[^aeiou])e$|eu", ""),
    (r"ee|ea|y", "i"),
    (r"oo|w", "u"),
    (r"ae", "e"),
    (r"r", "l"),
    (r"C", "c"),
)
_UNVOICED = str.maketrans("bdgjN", "ptkcn")


@lru_cache(maxsize=32768)
def jamo(text: str) -> str:
    return unicodedata.normalize("NFD", text).translate(_SAME_SOUND)


def is_slip(said: str, meant: str, *, helped: bool = False) -> bool:
    """Short words differ by a letter and mean something else, so they pass only when the words around them match."""
    if re.findall(r"\d+", said) != re.findall(r"\d+", meant):
        return False
    length = min(len(said), len(meant))
    if not is_hangul(said):
        distance = min(OSA.distance(said, meant), OSA.distance(said.removesuffix("s"), meant))
        if length < 8 and said[0] != meant[0] and {said[0], meant[0]} != {"i", "l"}:
            # People get the first letter right, and so does OCR unless it is an I or an l.
            return False
        return distance <= (2 if length >= 8 else 1 if length >= 5 or (helped and length >= 4) else 0)
    distance = OSA.distance(jamo(said), jamo(meant))
    if distance == 2 and length >= 5:
        # Two changes within one syllable make another syllable, and most likely another word.
        return OSA.distance(said, meant) == 2 or len(said) != len(meant)
    return distance <= (1 if length >= 3 or (helped and length == 2) else 0)


@lru_cache(maxsize=8192)
def _pronounce(text: str) -> str:
    sounds = re.sub("[a-z]+", lambda word: _pronounce_english(word[0]), text)
    sounds = re.sub("[가-힣]", lambda syllable: _pronounce_syllable(syllable[0]), sounds)
    return re.sub(r"(.)\1+", r"\1", sounds.replace(" ", "").replace("Ng", "N"))


def _pronounce_english(word: str) -> str:
    for spelling, sound in _ENGLISH_SOUNDS:
        word = re.sub(spelling, sound, word)
    return word


def _pronounce_syllable(syllable: str) -> str:
    initial, vowel, final = parts_of(syllable)
    return _INITIALS[initial] + _VOWELS[vowel] + _FINALS[final]


def sound_likeness(one: str, other: str) -> float:
    return fuzz.ratio(_pronounce(one.lower()), _pronounce(other.lower())) / 100


@lru_cache(maxsize=8192)
def _consonants(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiou]", "", _pronounce(text.lower()).translate(_UNVOICED)))


def sounds_alike(one: str, other: str, *, helped: bool) -> bool:
    """For a word in Hangul and one in Latin letters. Borrowing keeps consonants far better than vowels."""
    first, second = _consonants(one), _consonants(other)
    length = min(len(first), len(second))
    distance = OSA.distance(first, second)
    if distance > 1:
        return False
    likeness = fuzz.ratio(*(_pronounce(text.lower()).translate(_UNVOICED) for text in (one, other)))
    if distance == 0:
        return likeness >= (55 if length >= 4 else 65 if length == 3 else 70 if helped else 80)
    return length >= 4 and likeness >= 75


def are_alike(said: Words, written: Words) -> bool:
    """Whether two names differ only by a slip or by their script. Two words that are both known never do."""
    if not any(word.is_unknown for word in said + written):
        return atoms_of(said) == atoms_of(written)
    whole = len(said)
    while said and written and _same(said[0], written[0]):
        said, written = said[1:], written[1:]
    while said and written and _same(said[-1], written[-1]):
        said, written = said[:-1], written[:-1]
    if not said or not written:
        return not said and not written
    if not any(map(is_unknown, atoms_of(said + written))):
        return False
    one, other, helped = key_of(said), key_of(written), len(said) < whole
    if is_hangul(one) == is_hangul(other):
        return is_slip(one, other, helped=helped)
    one, other = (" ".join(word.key for word in words) for words in (said, written))
    return any(sounds_alike(form, other, helped=helped) for form in (one, one.removesuffix("s")))


def _same(one: Token, other: Token) -> bool:
    return one.atoms == other.atoms or singular(one.key) == singular(other.key)
