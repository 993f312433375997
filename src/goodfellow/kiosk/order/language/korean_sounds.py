"""Korean names as they sound. Speech recognition writes down the sound of a name that it does not know."""

import re
from functools import lru_cache

# Tense consonants count as plain ones. A capital is aspirated, but N is ㅇ. A syllable's last consonant ends in a dot.
_INITIALS = "k,k,n,t,t,l,m,p,p,s,s,,c,c,C,K,T,P,h".split(",")  # noqa: SIM905
_VOWELS = "a,e,ya,e,ʌ,e,yʌ,e,o,wa,e,e,yo,u,wʌ,e,wi,yu,ɯ,i,i".split(",")  # noqa: SIM905
_FINALS = ",k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,s,s,N,c,C,K,T,P,h".split(",")  # noqa: SIM905
_CONSONANT = "[kntlmpscCKTPh]"
# In order, what happens where two syllables meet.
_CHANGES = (
    (r"s\.(?=i[kP]|y)", "n.n"),  # 깻잎
    (r"k\.h", "K"),  # 식혜
    (r"[tsc]\.h", "T"),
    (r"p\.h", "P"),
    (rf"K\.(?={_CONSONANT}|$)", "k."),
    (rf"P\.(?={_CONSONANT}|$)", "p."),
    (rf"[scCTh]\.(?={_CONSONANT}|$)", "t."),
    (r"k\.(?=[nml])", "N."),  # 국물
    (r"t\.(?=[nml])", "n."),
    (r"p\.(?=[nml])", "m."),
    (r"(?<=[mN])\.l", ".n"),  # 음료
    (r"n\.l|l\.n", "l.l"),  # 물냉면
    (r"t\.(?=[ktpscCKTP])|k\.(?=[kK])|p\.(?=[pP])|\.", ""),  # 만둣국, and 볶음 as 보끔
)
_EASILY_CONFUSED = str.maketrans("CKTPʌɯ", "cktpou", "w")
_SHORTEST_LOOSE_NAME = 3


@lru_cache(maxsize=32768)
def sound_of(syllables: str) -> str:
    """The same for names that the ear can hardly tell apart."""
    sound = "".join(map(_sounded, syllables))
    for meeting, result in _CHANGES:
        sound = re.sub(meeting, result, sound)
    if len(syllables) < _SHORTEST_LOOSE_NAME:
        # A short name has many neighbours: 굴차 is not 꿀차.
        return f"{parts_of(syllables[0])[0]}{sound}"
    return re.sub(r"(.)\1", r"\1", sound.translate(_EASILY_CONFUSED))


def parts_of(syllable: str) -> tuple[int, int, int]:
    """The places of its first consonant, its vowel and its last consonant in Unicode's lists of them."""
    initial, rest = divmod(ord(syllable) - ord("가"), len(_VOWELS) * len(_FINALS))
    return (initial, *divmod(rest, len(_FINALS)))


@lru_cache(maxsize=4096)
def onset_of(syllable: str) -> str:
    """What the first syllables of two names share if the names sound the same."""
    initial, vowel, _ = parts_of(syllable)
    return (_INITIALS[initial] + _VOWELS[vowel]).translate(_EASILY_CONFUSED)


def _sounded(syllable: str) -> str:
    initial, vowel, final = parts_of(syllable)
    return _INITIALS[initial] + _VOWELS[vowel] + (f"{_FINALS[final]}." if final else "")
