"""Choosing a story's plot and world, and the names and things that code then carries through it."""

from collections.abc import Iterable, Sequence
from random import Random

from goodfellow.llm.port import Embedder
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.wish import Wish
from goodfellow.tales.story.writing.premise import Premise, pronoun_for
from goodfellow.tales.story.writing.stock import Plot, World, stock
from goodfellow.tales.story.writing.template import TemplateFiller
from goodfellow.tales.text.english import capitalised, said_back
from goodfellow.tales.text.topic_words import TopicWords, singular_words

Slots = dict[str, str]

_NEAR_ENOUGH = 0.27
_SAME_QUESTION, _ON_TOPIC = 0.78, 0.45
_PLOTS_THAT_HOLD_A_TOPIC = ("dream", "search", "plenty", "question")
_PRONOUNS = {"she": {"he": "she", "him": "her", "his": "her"}, "he": {"he": "he", "him": "him", "his": "his"}}
_CALLED_BY_KIND = ("brother", "sister", "cousin", "aunt", "uncle", "mother", "father")


def choose_plot(premise: Premise, wish: Wish, templates: TemplateFiller, *, can_answer: bool) -> Plot:
    """`can_answer` is whether the story's fact answers a question that the hero might well ask."""
    if wish.so_far:
        return stock().chapter
    plots = dict(stock().plots)
    if not can_answer:
        del plots["question"]
    cued = [name for name, plot in plots.items() if _named(premise.topic, plot.cues)]
    words = stock().lines.words
    lost = (premise.lost or "").rpartition(" ")[2].lower()
    lost_someone = lost in (*words["relatives"], *words["pets"], "baby")
    childs_own = premise.topic.lower().startswith(("i ", "we "))
    # The first that applies wins, so grief is never answered with a treasure hunt.
    reasons = {
        "missing": "missing" in cued or (lost_someone and childs_own),
        "worry": "worry" in cued or _named(premise.fear or "", words["wise_fears"] + words["relatives"]),
        "courage": premise.fear,
        "sleep": wish.bedtime or "sleep" in cued,
        "question": premise.is_question,
        "reunion": lost in words["pets"],
        "homeward": premise.is_astray or lost_someone or "homeward" in cued,
        "search": premise.lost,
        "dream": premise.dream,
        "grump": "grump" in cued,
        "newcomer": "newcomer" in cued and not premise.friend_kind,
        "passion": premise.passion and premise.kind,
        "gift": premise.relative,
    }
    fitting = [name for name, applies in reasons.items() if applies and name in plots][:1]
    return plots[templates.pick(fitting or cued or [name for name in _open_choice(premise) if name in plots])]


async def choose_fact(facts: Sequence[Fact], premise: Premise, embedder: Embedder) -> Fact:
    """The Seeker's first, unless the topic is about something more than its hero."""
    if not (about := premise.topic if premise.is_question else premise.passion or premise.dream):
        return facts[0]
    wanted, *offered = await embedder.embed([about, *(fact.question or fact.text for fact in facts)])
    return max(zip(facts, offered, strict=True), key=lambda pair: float(pair[1] @ wanted))[0]


async def fact_answers_topic(fact: Fact, premise: Premise, embedder: Embedder) -> bool:
    """Whether a story may turn on the fact's question: it must be the child's own, or at least on their topic."""
    if not fact.question:
        return False
    asked, answered = await embedder.embed([f"{premise.topic}?", fact.question])
    return float(asked @ answered) >= (_SAME_QUESTION if premise.is_question else _ON_TOPIC)


def _open_choice(premise: Premise) -> list[str]:
    """A hero who is the topic keeps any plot on it. Otherwise the plot itself must be about the topic."""
    if premise.passion:
        return ["passion", *_PLOTS_THAT_HOLD_A_TOPIC]
    if premise.is_open or (premise.kind and not premise.says_more):
        return [name for name, plot in stock().plots.items() if plot.any_topic]
    return list(_PLOTS_THAT_HOLD_A_TOPIC)


async def worlds_for(premise: Premise, embedder: Embedder, chance: Random) -> list[World]:
    """The most fitting first: those that the topic names, or else the nearest in meaning, and then plain ones."""
    worlds = list(stock().worlds.values())
    # A shark in space is in space, but a shark who is afraid of the dark is still in the sea.
    calling = premise.dream if premise.dream and premise.dream.startswith("be ") else ""
    place, topic = premise.place, premise.topic
    # Whoever longs to go to the moon does not live there.
    if place and premise.dream and place in premise.dream.lower():
        place, topic = "", topic.replace(premise.dream, "")
    for words in (calling, f"{place} {premise.kind or ''}", topic):
        scores = [2 * _named(words, world.cues) + _named(words, world.heroes) for world in worlds]
        if any(scores):
            break
    if not any(scores):
        meant, *meanings = await embedder.embed([topic, *(", ".join(w.cues + w.heroes) for w in worlds)])
        scores = [max(0.0, float(meaning @ meant) - _NEAR_ENOUGH) for meaning in meanings]
    plain = [world for world in worlds if world.any_topic]
    ranked = sorted(zip(scores, worlds, strict=True), key=lambda pair: -pair[0])
    return [world for score, world in ranked if score] + chance.sample(plain, len(plain))


def cast_slots(premise: Premise, wish: Wish, world: World, plot: Plot, templates: TemplateFiller) -> Slots:
    """What the topic leaves open is drawn from the world."""
    slots = {name: templates.fill(template, {}) for name, template in (*world.slots.items(), *plot.slots.items())}
    slots |= {"topic": said_back(premise.topic), "fear": "trying new things", "dear": _dear(premise, templates)}
    names = stock().lines.names
    slots |= {"friend": templates.pick(names["friend"]), "other": templates.pick(names["other"])}
    slots |= _hero(premise, wish, premise.kind or slots["kind"], templates)
    slots["dear"] = templates.fill(slots["dear"], slots)
    # Two characters of one kind would be hard to tell apart.
    for role in ("friend_kind", "giant", "baby"):
        others = (templates.fill(world.slots[role], {}) for _ in range(8))
        slots[role] = next(
            (kind for kind in others if kind.split()[-1] not in f"{slots['kind']} {premise.lost}"), slots[role]
        )
    given = {"friend_kind": premise.friend_kind, "fear": premise.fear, "dream": premise.dream, "treasure": premise.lost}
    given["passion"] = premise.passion
    return slots | {name: _of_the_hero(phrase, slots) for name, phrase in given.items() if phrase}


def _hero(premise: Premise, wish: Wish, kind: str, templates: TemplateFiller) -> Slots:
    pronoun = pronoun_for(kind) or premise.pronoun or templates.pick(tuple(_PRONOUNS))
    name = premise.name or templates.pick(stock().lines.names[pronoun])
    if wish.so_far:
        name, _, described = wish.so_far.hero.partition(", ")
        kind = described.removeprefix("a ").removeprefix("an ") or "hero"
    elif " " not in kind:
        kind = f"{templates.fill('<little~young>', {})} {kind}"
    return {"hero": name, "kind": kind, "last_told": wish.so_far.last_told if wish.so_far else "", **_PRONOUNS[pronoun]}


def _dear(premise: Premise, templates: TemplateFiller) -> str:
    relative = premise.relative or templates.pick(("grandma", "grandpa"))
    return f"{{his}} {relative}" if relative.endswith(_CALLED_BY_KIND) else capitalised(relative.split()[-1])


def _of_the_hero(phrase: str, slots: Slots) -> str:
    return " ".join(slots["his"] if word in ("my", "its", "their") else word for word in phrase.split())


def _named(topic: str, names: Iterable[str]) -> float:
    return TopicWords(topic).strength(map(singular_words, names))
