"""A story is left, a grown-up bans a topic, and the story is taken up again."""

import json

from goodfellow.tales.live import events
from goodfellow.tales.live.plot.steps import Ask, Challenge, Choose, Improvise, Tell
from goodfellow.tales.story.blueprint import Option
from tests.support.tales.mirror import Page, leaves, says, succeeds, taps
from tests.support.tales.scripted import SCRIPT, ScriptedArtist

SPIDER, OWL, BOAT = (
    Option(label="Ask the spider", outcome="She spun a rope."),
    Option(label="Ask the owl", outcome="The owl knew."),
    Option(label="Take the boat", outcome="It floated."),
)


async def told_after_a_ban(store, topic, *steps, turns=(), **tale):
    await Page(store, at={"where were we": leaves}).tell(*steps, tale=tale)
    artist = ScriptedArtist()
    page = await Page(store, *turns).tell(rules={"banned_topics": [topic]}, artist=artist)
    assert topic.rstrip("s") not in f"{page.shown} {artist.painted}".lower()
    assert page.all(events.StoryEnded)
    return page, artist


async def test_a_choice_loses_the_banned_label(store):
    choice = Choose(text="She was lost. What shall she do?", options=(SPIDER, OWL, BOAT))
    page, _ = await told_after_a_ban(store, "spiders", choice, turns=[taps(BOAT.label)])

    assert [choice.label for choice in page.last(events.ChoicesOffered).choices] == [OWL.label, BOAT.label]
    assert BOAT.outcome in page.played


async def test_a_choice_with_one_way_left_is_only_told(store):
    page, _ = await told_after_a_ban(store, "spiders", Choose(text="She was lost. What now?", options=(SPIDER, OWL)))

    assert "She was lost. The owl knew." in page.said
    assert page.all(events.ChoicesOffered) == []


async def test_a_banned_scene_or_hero_is_not_painted(store):
    steps = Tell(text="Night fell.", scene="A spider in a web"), Tell(text="Day came.", scene="A sunny beach")
    last = SCRIPT.challenge("A log!", "jump", "jelly")
    _, artist = await told_after_a_ban(store, "spiders", *steps, last, scene="Two spiders", hero="Sid, a spider")

    assert set(artist.painted) == {("A sunny beach", "")}


async def test_a_banned_magic_word_is_changed_even_in_pucks_own_lines(store):
    drafted = Challenge(text="A log! Flap your arms. And say dinosaur!", move="flap", magic_word="dinosaur")
    own = SCRIPT.challenge("A dinosaur sat in the way. What a pity!", "jump", "dinosaur")
    page, _ = await told_after_a_ban(store, "dinosaurs", drafted, own, turns=[succeeds, succeeds])

    assert page.said.count(f"magic word: {page.last(events.MoveShown).magic_word}!") >= 2
    assert page.energies == [0, 15, 30]


async def test_an_arcs_written_words_lose_the_topic_and_the_childs_answer_is_kept(store):
    who = Ask(text="It was dark. Who came out of the egg?", nudge="Say anyone.", suggestions=("A fox",))
    then = Improvise(opening="Out came $idea! The egg broke.", direction="What next?", fallback="Poor egg.")
    page, _ = await told_after_a_ban(store, "eggs", who, then, turns=[says("A duck.")])

    assert "It was dark. Say anyone. Out came a duck!" in page.said


async def test_a_new_story_follows_an_arc_that_is_not_about_a_banned_topic(store):
    script = SCRIPT.model_copy(update={"arcs": {name: SCRIPT.arcs[name] for name in ("egg", "treasure")}})
    for topic, arc in [("eggs", "treasure"), ("treasure", "egg")]:
        await Page(store, leaves, session_id=topic).tell(mode="live", rules={"banned_topics": [topic]}, script=script)

        assert json.loads(store.stories.load("ada", topic))["arc"] == arc
