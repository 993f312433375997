"""What a finished story must be before a child hears it."""

from collections.abc import Iterator

from goodfellow.tales.moves.catalogue import allowed_moves
from goodfellow.tales.safety.gate import Gate
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.text.sentences import split_sentences

MIN_WORDS = 250


def challenges_needed(wish: Wish) -> int:
    return 1 if wish.so_far else 3


def faults(blueprint: Blueprint, wish: Wish) -> list[str]:
    """A sentence for each thing that is wrong with its shape. None of them quotes the story."""
    found = []
    moves = [beat.move for beat in blueprint.beats if beat.move]
    if len(moves) < challenges_needed(wish):
        found.append(f"It has {len(moves)} of the {challenges_needed(wish)} challenges that it needs.")
    if unfit := set(moves) - set(allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime)):
        found.append(f"It asks for moves that do not suit this child: {', '.join(sorted(unfit))}.")
    if wish.so_far:
        return found
    if (words := sum(len(beat.text.split()) for beat in blueprint.beats)) < MIN_WORDS:
        found.append(f"It has {words} of the {MIN_WORDS} words that it needs.")
    if not any(beat.options for beat in blueprint.beats):
        found.append("It offers no choice.")
    if not any(blueprint.fact and blueprint.fact in beat.text for beat in blueprint.beats):
        found.append("It does not tell its true fact.")
    return found


async def objections(blueprint: Blueprint, wish: Wish, gate: Gate) -> list[str]:
    """Its faults, or else the first thing that the gate stops. The gate should ban the wish's banned topics."""
    if found := faults(blueprint, wish):
        return found
    for before, sentence in dict.fromkeys(_as_heard(blueprint, wish)):
        verdict = await gate.judge("puck", sentence, before=before)
        if not verdict.safe:
            return [f"The gate stopped one of its sentences ({verdict.reason})."]
    return []


async def is_safe(text: str, gate: Gate, *, after: str = "") -> bool:
    """Whether Puck may say all of it."""
    for before, sentence in _in_turn(text, after):
        if not (await gate.judge("puck", sentence, before=before)).safe:
            return False
    return True


def _as_heard(blueprint: Blueprint, wish: Wish) -> Iterator[tuple[str, str]]:
    """Every sentence, after each sentence that can come before it."""
    yield from _in_turn(blueprint.title, "")
    yield from _in_turn(blueprint.hero, "")
    if blueprint.fact:
        yield from _in_turn(blueprint.fact, "")
    endings = [wish.so_far.last_told if wish.so_far else ""]
    for beat in blueprint.beats:
        for aside in filter(None, (beat.scene, beat.magic_word, *(option.label for option in beat.options))):
            yield from _in_turn(aside, "")
        for ending in endings:
            yield from _in_turn(beat.text, ending)
        for option in beat.options:
            yield from _in_turn(option.outcome, beat.text)
        endings = beat.endings()


def _in_turn(text: str, earlier: str) -> Iterator[tuple[str, str]]:
    sentences = split_sentences(text)
    return zip([*(split_sentences(earlier)[-1:] or [""]), *sentences], sentences, strict=False)
