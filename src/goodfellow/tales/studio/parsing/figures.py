"""Turns the mentions of things into figures: how many, what colour, doing what."""

from collections.abc import Sequence
from dataclasses import replace

from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.parsing.lexicon import Term
from goodfellow.tales.studio.parsing.mentions import Mention, Sentences
from goodfellow.tales.studio.scene import MAX_COUNT, Figure

_UNSTATED_PLURAL = 3
_PLACING = ("flying", "swimming", "sleeping")
_SKINS = {"dark": "#8a5638", "black": "#74482e", "brown": "#b47c52", "olive": "#d8a878", "pale": "#fbdcc4"}


def parse_figures(sentences: Sentences, mentions: Sequence[Mention]) -> list[Figure]:
    named = [mention for mention in mentions if "thing" in mention.term.means and not mention.denied]
    figures: list[Figure] = []
    subjects: list[int] = []  # The places in the list of those last named together, as in "a cat and a dog".
    for mention, following in zip(named, [*named[1:], None], strict=False):
        sequel = _sequel(sentences, mention.end, following.start if following else len(sentences.terms))
        figure = _described(sentences, mention, sequel)
        link = sentences[mention.start - 1]
        wearers = [place for place in subjects if figures[place].thing.alive]
        if wearers and "worn" in figure.thing.traits and link.among("dressing"):
            figures[wearers[-1]] = replace(figures[wearers[-1]], wearing=figure)
            continue
        for place in subjects * link.among("boarding"):
            if _fits(figures[place], figure):
                figures[place] = replace(figures[place], aboard=figure.thing.name)
        joined = link.text in ("and", ",") and "thing" in sentences[mention.start - 2].means
        for other in subjects * (joined and figure.thing.alive):
            figures[other] = replace(figures[other], doing=figures[other].doing or figure.doing)
        place = _add(figures, figure, definite=sentences[mention.start].text not in ("a", "an", "another"))
        subjects = [*subjects * joined, place]
    return figures


def unclaimed_action(sentences: Sentences, figures: Sequence[Figure]) -> tuple[str | None, str | None]:
    """What is done and ridden by someone known only by a name or a pronoun, as in "You jump into the boat"."""
    seats = {figure.thing.name for figure in figures if figure.thing.seat}
    doing = aboard = None
    claimed = boarding = False
    for index, term in enumerate(sentences.terms):
        thing = None if term.doubtful and "doing" in term.means else term.means.get("thing")
        if (term.mark and term.text != ",") or term.text in ("you", "we"):
            claimed = boarding = False
        elif thing:
            if boarding and not claimed and thing in seats:
                aboard = thing
            claimed = claimed or (things()[thing].alive and sentences[index - 1].text != "and")
            boarding = False
        elif term.among("boarding", "prepositions"):
            boarding = term.among("boarding")
        elif (
            "doing" in term.means
            and not claimed
            and not sentences[index - 1].among("doubting", "denying", "determiners")
        ):
            doing = term.means["doing"]
    return doing, aboard


def _fits(rider: Figure, carrier: Figure) -> bool:
    small = rider.thing.alive or carrier.thing.role == "landmark" or rider.thing.size < carrier.thing.size / 1.5
    return bool(carrier.thing.seat) and small and rider.thing != carrier.thing and not rider.aboard


def _sequel(sentences: Sentences, end: int, limit: int) -> list[Term]:
    """What the sentence goes on to say before it names another thing."""
    terms = list(sentences.terms[end + 1 : limit])
    return terms[: next((index for index, term in enumerate(terms) if term.mark and term.text != ","), len(terms))]


def _described(sentences: Sentences, mention: Mention, sequel: Sequence[Term]) -> Figure:
    thing = things()[mention.term.means["thing"]]
    before = sentences.terms[mention.start : mention.end]
    said = {kind: meaning for term in reversed(before) for kind, meaning in term.means.items()}
    counts = [int(term.means["count"]) for term in before if "count" in term.means]
    count = max(counts, default=1)
    bare = mention.term.among("unchanging") and not any(term.among("determiners") for term in before)
    if (mention.term.plural and count == 1) or (bare and not counts):
        count = _UNSTATED_PLURAL
    figure = Figure(thing, min(count, MAX_COUNT), said.get("colour"), float(said.get("scale", 1)), said.get("doing"))
    for previous, term, following in zip([mention.term, *sequel], sequel, [*sequel[1:], Term(".")], strict=False):
        if term.among("doubting", "denying"):
            break
        if "doing" in term.means:
            # Whoever flies and waves is still in the air.
            figure = replace(figure, doing=figure.doing if figure.doing in _PLACING else term.means["doing"])
        elif following.text in ("skin", "skinned") and term.text in _SKINS:
            figure = replace(figure, skin=_SKINS[term.text])
        elif colour := term.means.get("colour"):
            if following.text in ("hair", "curls", "curly", "braids", "pigtails"):
                figure = replace(figure, hair=colour)
            elif (previous is sequel[0] and previous.among("copulas")) or (
                thing.role == "person" and following.among("clothes")
            ):
                figure = replace(figure, colour=colour)
    if any(term.text == "haired" for term in before):
        figure = replace(figure, hair=said.get("colour"), colour=None)
    return figure


def _add(figures: list[Figure], new: Figure, *, definite: bool) -> int:
    """A thing that is named again is the same one, unless it is told apart. Gives its place in the list."""
    for index, old in enumerate(figures):
        recoloured = old.colour and new.colour and old.colour != new.colour
        if definite and old.thing == new.thing and not recoloured:
            count = old.count if old.count > 1 else new.count
            figures[index] = replace(old, count=count, colour=old.colour or new.colour, doing=new.doing or old.doing)
            return index
    figures.append(new)
    return len(figures) - 1
