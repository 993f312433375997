"""Decides what scene a text describes: its setting, hour, weather and figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.hero import Hero
from goodfellow.tales.studio.parsing.figures import parse_figures, unclaimed_action
from goodfellow.tales.studio.parsing.lexicon import lexicon
from goodfellow.tales.studio.parsing.mentions import Mention, Sentences
from goodfellow.tales.studio.scene import INDOORS, MAX_KINDS, Figure, Scene, seed_of

# Some settings are mostly seen from other places, and some can hardly be named without being the place.
_PULL = {"sky": -2.5, "snow": -1.5, "mountains": -0.5, "meadow": -0.5, "pond": 0.8, "river": 0.8}
_PULL |= {"room": 1} | dict.fromkeys(("bedroom", "kitchen", "classroom", "undersea", "moon", "mars", "sweetland"), 2)
_GENDERS = {"feminine": "girl", "masculine": "boy"}
_CHILDREN = ("child", "boy", "girl")
_DRY = ("mountains", "meadow")
_WATERS = ("sea", "pond", "river")


def unknown_nouns(text: str) -> list[list[str]]:
    return list(Sentences(lexicon().terms(text, {})).unknown_nouns())


def parse_scene(
    text: str, *, hero: str = "", puppet: Hero | None = None, guesses: Mapping[str, str] | None = None
) -> Scene:
    sentences = Sentences(lexicon().terms(text, guesses or {}))
    mentions = sentences.mentions()
    present = [mention for mention in mentions if not mention.denied]
    figures = _cast(sentences, parse_figures(sentences, mentions), hero, guesses or {}, seed_of(text))
    places = _places(sentences, present)
    weather = set(_meanings(present, "weather"))
    setting = _setting(places, figures, open_air=bool(weather))
    if setting in (*INDOORS, "cave"):
        figures = [figure for figure in figures if figure.thing.role != "landmark"]
    denied = [mention for mention in mentions if mention.denied]
    absent = {meaning for kind in ("thing", "weather") for meaning in _meanings(denied, kind)}
    moods = Counter(
        term.means["mood"]
        for index, term in enumerate(sentences.terms)
        if "mood" in term.means and not sentences[index - 1].among("doubting", "denying")
    )
    mood = moods.most_common(1)[0][0] if moods else None
    nightly = weather & {"moon", "stars", "aurora"} or (mood == "sleepy" and setting == "bedroom")
    wintry = "snow" in weather or "snow" in places or setting == "snow"
    return Scene(
        setting,
        beyond=frozenset(places) - {setting},
        time=_last(present, "time") or ("night" if nightly and "sun" not in weather else "day"),
        season="winter" if wintry else _last(present, "season") or "summer",
        weather=frozenset(weather),
        mood=mood,
        figures=tuple(
            _with_puppet(puppet, figures, sentences, starred=bool(hero.strip()), seed=seed_of(text))
            if puppet
            else figures
        ),
        absent=frozenset(absent - weather - {figure.thing.name for figure in figures}),
        seed=seed_of(text),
    )


def _meanings(mentions: Sequence[Mention], kind: str) -> list[str]:
    return [mention.term.means[kind] for mention in mentions if kind in mention.term.means]


def _last(mentions: Sequence[Mention], kind: str) -> str | None:
    return next(reversed(_meanings(mentions, kind)), None)


def _places(sentences: Sentences, present: Sequence[Mention]) -> dict[str, float]:
    """How strongly the text puts the scene in each setting that it names."""
    scores: dict[str, float] = {}
    for index, mention in enumerate(present):
        link, means = sentences[mention.start - 1], mention.term.means
        building = "thing" in means and things()[means["thing"]].role == "landmark"
        if name := "room" if building and link.text == "inside" else means.get("setting"):
            placed = link.among("placing") or " " in mention.term.text
            if name == "sky" and (link.text == "at" or (index and "weather" in present[index - 1].term.means)):
                placed = False  # Whoever sees a rainbow in the sky is not up there with it.
            score = 1 + placed - (link.text == "from") + _PULL.get(name, 0) + lexicon().settings.index(name) / 100
            # A castle can stand in any other setting, and so need not be the setting itself.
            score += 0.3 * (not scores) - 1.5 * building
            scores[name] = max(score, scores.get(name, score))
    return scores


def _setting(places: Mapping[str, float], figures: Sequence[Figure], *, open_air: bool) -> str:
    lead = figures[0] if figures else None
    aloft = lead is not None and (lead.doing == "flying" or lead.thing.zone == "air")
    if grounded := [name for name in places if name != "sky"]:
        best = max(grounded, key=lambda name: places[name])
        dives = lead is not None and lead.thing.home == "undersea" and all(f.thing.zone != "afloat" for f in figures)
        if best in _DRY and any(f.thing.zone == "water" and f.thing.size > 1 for f in figures):
            return "beach"  # A whale below a cliff is in the sea, not in a puddle.
        return "undersea" if best == "sea" and dives and not open_air else best
    if "sky" in places and (aloft or lead is None or places["sky"] > -0.9):
        return "sky"
    homes: Counter[str] = Counter()
    for place, figure in enumerate(figures):
        if figure.thing.home:
            # A fox can be put in a boat or a bed, but neither belongs in the fox's forest.
            fixed = figure.thing.zone in ("water", "afloat") or (not figure.thing.alive and figure.thing.size > 1)
            homes[figure.thing.home] += (5 if fixed else 2) + (place == 0)
    home = homes.most_common(1)[0][0] if homes else "meadow"
    return "pond" if lead and lead.doing == "swimming" and home not in (*_WATERS, "undersea") else home


def _cast(
    sentences: Sentences, figures: list[Figure], hero: str, guesses: Mapping[str, str], seed: int
) -> list[Figure]:
    figures = [replace(figure, look=seed + 3 * place) for place, figure in enumerate(figures)]
    if hero.strip():
        figures = _starring(_hero(hero, guesses), figures)
        if figures[0].thing.alive and not (figures[0].doing or figures[0].aboard):
            figures = _acting(figures, sentences)
    elif not any(figure.thing.alive or figure.thing.role == "vehicle" for figure in figures):
        for kind, name in _GENDERS.items():
            if any(term.among(kind) for term in sentences.terms):
                figures.append(Figure(things()[name], look=seed))
                break
    elif child := _named_child(sentences):
        figures.insert(0, Figure(things()[child], look=seed + 1))
    if not hero.strip():
        figures.sort(key=lambda figure: not (figure.thing.alive or figure.thing.role == "vehicle"))
    return figures[:MAX_KINDS]


def _named_child(sentences: Sentences) -> str | None:
    """Whoever opens a text as in "Maya and her dog" is a child, unless it goes on to say what else they are."""
    name, link, owner = sentences[0], sentences[1], sentences[2]
    if not name.capital or name.means or name.classes or link.text != "and":
        return None
    for index, term in enumerate(sentences.terms):
        if term.text == name.text and sentences[index + 1].text in ("is", "was", "the"):
            return None
    return next((child for kind, child in _GENDERS.items() if owner.among(kind) and owner.among("determiners")), None)


def _with_puppet(
    puppet: Hero, figures: list[Figure], sentences: Sentences, *, starred: bool, seed: int
) -> list[Figure]:
    """The puppet plays the lead if that is one young person, and otherwise joins in with what the lead does."""
    lead = figures[0] if figures and figures[0].thing.alive else None
    doing = lead.doing if lead and lead.doing else None
    aboard = lead.aboard if lead else None
    if lead and lead.count == 1 and (lead.thing.name in _CHILDREN or (starred and lead.thing.role == "person")):
        figures = figures[1:]
    elif doing in ("flying", "swimming") and not starred:
        doing = None  # A fish swims and a bird flies without asking anyone along.
    acting = Figure(things()["child"], doing=doing, aboard=aboard, look=seed, puppet=puppet)
    return _acting([acting, *figures], sentences)[:MAX_KINDS]


def _acting(figures: list[Figure], sentences: Sentences) -> list[Figure]:
    """Gives the first figure what the text says of a name or a pronoun."""
    lead, *rest = figures
    doing, aboard = unclaimed_action(sentences, rest)
    if doing == "flying" and aboard:
        rest = [replace(figure, doing=doing) if figure.thing.name == aboard else figure for figure in rest]
    return [replace(lead, doing=doing or lead.doing, aboard=aboard or lead.aboard), *rest]


def _hero(hero: str, guesses: Mapping[str, str]) -> Figure:
    sentences = Sentences(lexicon().terms(hero, guesses))
    mentions = sentences.mentions()
    # In "Captain Zuri, a young otter", the title says less than the rest.
    opening = next((index for index, term in enumerate(sentences.terms) if term.text == "."), len(sentences.terms))
    untitled = [mention for mention in mentions if mention.end < opening and not mention.term.capital]
    named = [*parse_figures(sentences, untitled), *parse_figures(sentences, mentions)]
    able = (figure for figure in named if figure.thing.alive or figure.thing.role == "vehicle")
    first = next(able, named[0] if named else Figure(things()["child"]))
    colour = next((figure.colour for figure in named if figure.thing == first.thing and figure.colour), None)
    return replace(first, count=1, colour=colour, doing=None, aboard=None, look=seed_of(hero))


def _starring(hero: Figure, figures: list[Figure]) -> list[Figure]:
    alike = [f for f in figures if f.thing == hero.thing and (not hero.colour or f.colour in (None, hero.colour))]
    children = [f for f in figures if f.thing.name == "child" and f.count == 1 and hero.thing.role == "person"]
    if not (part := next(iter(alike + children), None)):
        return [hero, *figures]
    acting = replace(
        hero,
        colour=hero.colour or part.colour,
        doing=part.doing,
        aboard=part.aboard,
        wearing=part.wearing or hero.wearing,
    )
    rest = [replace(figure, count=figure.count - (figure is part)) for figure in figures]
    return [acting, *(figure for figure in rest if figure.count)]
