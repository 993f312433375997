"""What a topic already settles about its story: who it is about, and what they fear, want or have lost."""

import re
from dataclasses import dataclass

from goodfellow.tales.story.writing.stock import stock
from goodfellow.tales.text.english import as_doing, as_title
from goodfellow.tales.text.topic_words import singular_words

_REQUEST = re.compile(
    r"^(?:(?:um+|uh+|hey|hi|ok|puck|please|can you|could you|can i have|i like|i love"
    r"|(?:i want|i'd like|i would like)(?! to (?!hear))"
    r"|to hear|tell me|tell us|tell|make up|make(?! it)|write|let's do|how about|what about|something about"
    r"|(?:(?:a|the|an) )?(?:\w+ )?(?:story|tale|one) (?:about|with|of|where)|about)\b[ ,]*)+",
    re.IGNORECASE,
)
_WORDS = r"(?:[^\W\d_][\w'-]* ){0,%d}?[^\W\d_][\w'-]*"
_ARTICLE = r"(?:an?|the|my|our|your|his|her|its|their|one)"
_CLAUSE_END = r"(?= (?:but|and|because|so|when|who|then)\b|[,.;!?]|$)"
_FEARFUL = r"(?:scared|afraid|frightened|terrified|nervous|worried|fear)"
_CHARACTER = re.compile(rf"^(?:an?|the|my|our) ({_WORDS % 3})(?: (?:named|called) \w+)?,? (?:who|whose|that)\b", re.I)
_NAME = re.compile(r"(?:\b(?:named|called) |^[Mm]y [a-z]+,? (?=[A-Z][\w. ]+$))((?:(?i:mrs?|miss|sir)\.? )?\w{2,20})\b")
_PAIR = re.compile(rf" (?:and|meets|with) (?:an?|his|her|their|its) ({_WORDS % 2})(?= (?:who|that|in|on|at)\b|$)", re.I)
_FEAR = re.compile(rf"(?<!not )(?<!n't )(?<!never )\b{_FEARFUL} (of|about|to) (.+?){_CLAUSE_END}", re.I)
_ORDEAL = re.compile(r"\b(first day (?:of|at) \w+|(?:(?<=to the )|(?<=at the ))(?:dentist|doctor|hospital))\b", re.I)
_DREAM = re.compile(
    r"\b(?:(?<!n't )(?<!not )(?<!never )(?:want|wish|learn|long|hope)(?:s|es|ed|d|ing)? (?:how )?to"
    rf"|tr(?:ies|ied|ying) to|(?:does|did)n't know how to|can't|cannot|can not|couldn't) "
    rf"(?!wait|stop|help|believe|sleep)(.+?){_CLAUSE_END}",
    re.I,
)
_LOST = re.compile(
    rf"\b(?:lost|loses|losing|(?:look|search)\w* for|(?:can't|cannot|couldn't) find) {_ARTICLE} "
    rf"(?!(?:temper|way|mind|patience|balance|nerve|job|home)\b)({_WORDS % 2})"
    rf"(?:(?= (?:in|on|at)\b)|{_CLAUSE_END})",
    re.I,
)
_STRAY = re.compile(r"^(?:an?|the) (?:little )?lost ([a-z]+)$", re.I)
_ASTRAY = re.compile(r"^(?:an?|the) (?:little )?lost \b|\b(?:is|was|gets?|got|getting) lost\b|\blost in\b", re.I)
_PLACE = re.compile(r"\b(?:in|on|at|under|from|(?:go\w*|went|trip|fl\w+) to|visit\w*|explor\w+) (.+?)(?= who\b|$)")
_PASSION = re.compile(rf"\b(?:who|that) (?:really )?(?:love|like|adore)[sd]? (to )?(.+?){_CLAUSE_END}", re.I)
# A topic such as "volcanoes" or "ice skating", and not "a rainy day" or "I don't know".
_SUBJECT = re.compile(
    r"(?!(?:an?|the|my|our|i|me|we|you|it|be|being|any\w*|some\w*|no\w*)\b)[a-z-]+(?: [a-z-]+)?", re.I
)
_QUESTION = re.compile(r"(?:why|how(?! to)|what|where|when)\b", re.I)
# What stands before a noun without describing it.
_NOT_A_DESCRIPTION = re.compile(
    rf"{_ARTICLE}|two|three|four|five|some|many|all|and|of|in|on|at|to|with|about|for|is|do|\w\w?"
)
_NO_IDEA = re.compile(
    r"(?:i )?(?:don'?t know|dunno|don'?t care)|anything|whatever|you (?:choose|pick)|surprise me|[\W\d_]*", re.I
)
_WINS = re.compile(r"\bwho wins ((?:an?|the) \w+(?: \w+)?)$", re.I)
_LONGEST_PHRASE_CHARS = 60


@dataclass(frozen=True)
class Premise:
    topic: str
    """Without "tell me a story about"."""
    kind: str | None = None
    name: str | None = None
    pronoun: str | None = None
    friend_kind: str | None = None
    relative: str | None = None
    fear: str | None = None
    dream: str | None = None
    lost: str | None = None
    passion: str | None = None
    """What the hero loves, as in "all about …"."""
    place: str = ""
    says_more: bool = False
    """There is more to it than its hero, as in "a teapot that sings"."""
    is_astray: bool = False
    """The hero is the one who is lost."""
    is_question: bool = False
    is_open: bool = False
    """The child left it to Puck."""


def premise_of(wished_topic: str) -> Premise:
    plain = " ".join(re.sub(r"[\"“”]", "", wished_topic).replace("’", "'").split())
    plain = plain.lower() if plain.isupper() else plain
    topic = re.sub(r"[ ,]+please$", "", _REQUEST.sub("", plain).strip(" .!?,"), flags=re.I) or plain
    if _NO_IDEA.fullmatch(topic):
        return Premise("an adventure", is_open=True)
    if _QUESTION.match(topic):
        return Premise(topic, kind=_known_hero(topic, described=False), is_question=True)
    kind = _first(_CHARACTER, topic) or _first(_STRAY, topic) or _known_hero(topic, described=True)
    name, lost = _first(_NAME, topic), _first(_LOST, topic)
    return Premise(
        topic,
        kind=kind and kind.lower().replace("lost ", ""),
        name=name and as_title(name),
        pronoun=_pronoun(topic),
        friend_kind=kind and _companion(topic),
        relative=_relative(topic),
        fear=_fear(topic),
        dream=None if lost else _first(_DREAM, topic) or _winning(topic),
        lost=lost,
        passion=_passion(topic, has_hero=bool(kind)),
        place=_first(_PLACE, topic.lower()) or "",
        says_more=bool(_CHARACTER.search(topic)),
        is_astray=bool(_ASTRAY.search(topic)),
    )


def pronoun_for(kind: str) -> str | None:
    """Where the kind of hero settles it, as "queen" does."""
    return _pronoun(kind.rpartition(" ")[2])


def _first(pattern: re.Pattern[str], topic: str) -> str | None:
    found = pattern.search(topic)
    return _short(found[1]) if found else None


def _short(phrase: str) -> str | None:
    return phrase if len(phrase) <= _LONGEST_PHRASE_CHARS else None


def _known_hero(topic: str, *, described: bool) -> str | None:
    """The first hero that the topic names, in the singular, with the words that describe it: "purple space cat"."""
    heroes = [hero for world in stock().worlds.values() for hero in world.heroes]
    known = {singular_words(hero): hero for hero in (*heroes, *stock().lines.words["heroes"])}
    words = re.findall(r"[^\W_][\w'-]*", _ORDEAL.sub("", topic).lower())
    named = [
        (start, end, hero)
        for start in range(len(words))
        for end in (start + 2, start + 1)
        if end <= len(words)
        and words[start - 1 : start] != ["to"]
        and (hero := known.get(singular_words(" ".join(words[start:end]))))
    ]
    if not named:
        return None
    start, end, hero = named[0]
    # In "dinosaur astronauts" the first only describes the second.
    start, end, hero = next((later for later in named if later[0] == end), (start, end, hero))
    first = start
    while described and first > max(0, start - 2) and not _NOT_A_DESCRIPTION.fullmatch(words[first - 1]):
        first -= 1
    # Only the topic's opening words are sure to be a description, and not a verb as in "grandma feeds ducks".
    opens_topic = all(re.fullmatch(_ARTICLE, word) for word in words[:first])
    return " ".join([*words[first:start], hero]) if opens_topic and not _relative(topic) else hero


def _winning(topic: str) -> str | None:
    prize = _first(_WINS, topic)
    return prize and f"win {prize}"


def _fear(topic: str) -> str | None:
    if found := _FEAR.search(topic):
        return _short(as_doing(found[2]) if found[1].lower() == "to" else found[2])
    ordeal = _first(_ORDEAL, topic)
    return ordeal and f"the {ordeal}"


def _passion(topic: str, *, has_hero: bool) -> str | None:
    if found := _PASSION.search(topic):
        # A club for it would urge a child to eat whatever it is.
        if re.match(r"eat|drink|lick|chew", found[2]):
            return None
        return _short(as_doing(found[2]) if found[1] else found[2])
    return _short(topic) if not has_hero and _SUBJECT.fullmatch(topic) else None


def _companion(topic: str) -> str | None:
    other = _first(_PAIR, topic)
    return _known_hero(other, described=True) if other else None


def _pronoun(text: str) -> str | None:
    words = stock().lines.words
    return next((who for word in text.lower().split() for who in ("she", "he") if word in words[who]), None)


def _relative(topic: str) -> str | None:
    relatives = "|".join(stock().lines.words["relatives"])
    found = re.search(rf"\b(?:(?:baby|big|little|twin) )?(?:{relatives})\b", topic.lower())
    return found and found[0]
