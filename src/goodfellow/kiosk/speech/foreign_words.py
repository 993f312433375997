"""Translating or romanising a menu's words for a voice of the other language."""

import re
from collections.abc import Mapping
from functools import cache

from goodfellow.kiosk.order.language.korean_sounds import parts_of
from goodfellow.kiosk.order.language.lexicon import glossary
from goodfellow.kiosk.order.language.tokens import Token
from goodfellow.kiosk.order.lookup.labels import words_in
from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.order.names import is_hangul

_FOREIGN = {"en": re.compile("[가-힣]+(?: [가-힣]+)*"), "ko": re.compile("[A-Za-z]+(?: [A-Za-z]+)*")}
# The Revised Romanization, a syllable at a time.
_INITIALS = "g,kk,n,d,tt,r,m,b,pp,s,ss,,j,jj,ch,k,t,p,h".split(",")  # noqa: SIM905
_VOWELS = "a,ae,ya,yae,eo,e,yeo,ye,o,wa,wae,oe,yo,u,wo,we,wi,yu,eu,ui,i".split(",")  # noqa: SIM905
_FINALS = ",k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,t,t,ng,t,t,k,t,p,t".split(",")  # noqa: SIM905


def in_language(text: str, language: Language) -> str:
    """With the other script's words translated where the glossary knows them. An English voice can read no Hangul,
    so the rest of that is romanised; a Korean voice makes its own way through Latin letters."""
    return _FOREIGN[language].sub(lambda run: _borrowed_run(run[0], language), text)


def _borrowed_run(run: str, language: Language) -> str:
    words = words_in(run)
    # One known syllable among unknown ones is chance: there is no ring in 뿌링클.
    if any(word.is_unknown for word in words) and all(word.is_unknown or len(word.key) == 1 for word in words):
        return "".join(map(_romanised, run))
    return " ".join(_borrowed(word, language) for word in words)


def _borrowed(word: Token, language: Language) -> str:
    if language == "en":
        return "".join(map(_romanised, word.text)) if word.is_unknown else " ".join(word.atoms)
    korean = _korean_names()
    return " ".join(korean[atom] for atom in word.atoms) if set(word.atoms) <= korean.keys() else word.text


def _romanised(syllable: str) -> str:
    if not is_hangul(syllable):
        return syllable
    initial, vowel, final = parts_of(syllable)
    return _INITIALS[initial] + _VOWELS[vowel] + _FINALS[final]


@cache
def _korean_names() -> Mapping[str, str]:
    """Each concept's first Korean name."""
    names = reversed(list(glossary().meanings.items()))
    return {atoms[0]: name for name, atoms in names if len(atoms) == 1 and is_hangul(name)}
