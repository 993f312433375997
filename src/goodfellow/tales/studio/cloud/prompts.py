"""Fills in prompts.toml."""

from typing import Any

from goodfellow.tales.data_files import read_toml
from goodfellow.tales.studio.hero import Hero, Theme

_UNQUOTED = str.maketrans("«»", '""')
_HEADS = {"scarf": "a headscarf", "bare": "no hair"}


def prompt(name: str, **words: str) -> str:
    # A lone surrogate, which a story's text may hold, cannot be sent.
    plain = {key: text.translate(_UNQUOTED).encode(errors="replace").decode() for key, text in words.items()}
    return str(_prompts()[name]).format_map(plain)


def style_of(hero: Hero) -> str:
    return str(_prompts()["styles"][hero.style])


def look_of(hero: Hero) -> str:
    head = _HEADS.get(hero.hair_style, f"hair of {hero.hair} ({hero.hair_style})")
    glasses = "glasses" if hero.glasses else "no glasses"
    return f"the {style_of(hero)}, who has skin of {hero.skin}, eyes of {hero.eyes}, {head} and {glasses}"


def sound_of(theme: Theme) -> str:
    return str(_prompts()["themes"][theme])


def _prompts() -> dict[str, Any]:
    return read_toml(__package__, "prompts.toml")
