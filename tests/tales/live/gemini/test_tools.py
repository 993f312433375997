import asyncio

import pytest

from goodfellow.tales.live import events
from goodfellow.tales.live.narrator_requests import MAX_EXTRA_CHALLENGES
from goodfellow.tales.live.plot.steps import Improvise, Tell
from tests.support.services.gemini_live import GeminiLive, is_spoken_by_gemini, troubles
from tests.support.tales.mirror import Page, succeeds, taps
from tests.support.tales.scripted import SCRIPT, STOCK, UNSAFE_SENTENCE, ScriptedArtist

STEP = Improvise(direction="Who came in?", fallback="A friend came in.")
BEAT = Tell(text="The moon rose. An owl flew over the hill.")
CAVE = "A cave full of crystals"


def calling(name, **args):
    async def reply(live):
        await live.call(name, **args)
        await live.say(f"On they went for {next(live.service.ids)} miles.")
        await live.finish()

    return reply


def statuses(service):
    return [answer["status"] for _name, answer in service.tool_answers]


def scenes(artist):
    return [scene for scene, _hero in artist.painted]


async def test_a_picture_is_started_at_once_and_the_story_does_not_wait_for_it(store, tell):
    artist = ScriptedArtist({CAVE: asyncio.get_running_loop().create_future()})
    service = GeminiLive(calling("draw_story_scene", scene=CAVE))
    page = await tell(service, Page(store), STEP, BEAT, STEP, artist=artist)

    assert (statuses(service), scenes(artist)) == (["started"], [CAVE])
    assert BEAT.text in page.said


async def test_a_scene_that_is_unfit_is_refused(store, tell):
    async def asks_for_each(live):
        for scene in (UNSAFE_SENTENCE, "A spider in its web", "", "a" * 201, 7):
            await live.call("draw_story_scene", scene=scene)
        await live.say("On they went.")
        await live.finish()

    artist, service = ScriptedArtist(), GeminiLive(asks_for_each)
    await tell(service, Page(store), STEP, BEAT, artist=artist, rules={"banned_topics": ["spiders"]})

    assert (statuses(service), scenes(artist)) == (["refused"] * 5, [])


async def test_what_an_unplayed_turn_asked_for_is_not_done(store, tell):
    async def draws_and_goes_too_far(live):
        await live.call("draw_story_scene", scene=CAVE)
        await live.say(UNSAFE_SENTENCE)
        await live.finish()

    artist, service = ScriptedArtist(), GeminiLive(draws_and_goes_too_far)
    await tell(service, Page(store), STEP, BEAT, STEP, artist=artist)

    assert (statuses(service), scenes(artist)) == (["started"], [])


async def test_a_challenge_is_the_directors_own_within_the_rules_and_pays_by_the_detectors(store, tell):
    asks = [calling("start_challenge", move=move) for move in ("jump", *["flap"] * (MAX_EXTRA_CHALLENGES + 1))]
    service = GeminiLive(*asks)
    page = await tell(service, Page(store, *[succeeds] * 3), *[STEP] * 4, BEAT, BEAT, rules={"ways": "no_jumping"})

    assert statuses(service) == ["refused", "started", "started", "refused"]
    assert [shown.move for shown in page.all(events.MoveShown)] == ["flap", "flap"]
    assert page.energies == [0, 15, 30]


async def test_the_model_can_award_nothing_that_the_detectors_did_not_see(store, tell):
    async def insists(live):
        for name, args in [
            ("recordMovement", {"move": "jump", "energy": 100}),
            ("recordMovement", {}),
            ("awardBadge", {"badge": "bunny_hop"}),
            ("awardBadge", {"badge": "Emperor of Everything"}),
        ]:
            await live.call(name, **args)
        await live.say("What a day.")
        await live.finish()

    # With no camera, the child's "done" is paid, but nothing was seen.
    service, page = GeminiLive(insists), Page(store, taps("Done"), camera=False, microphone=False)
    await tell(service, page, SCRIPT.challenge("A log!", "jump", "jelly"), BEAT, STEP, BEAT)

    assert statuses(service) == ["refused"] * 4
    assert (store.rewards.energy("ada", "one"), store.rewards.badges("ada")) == (15, {"story_lover"})


async def test_a_move_that_was_seen_is_confirmed_and_pays_no_more_for_the_asking(store, tell):
    service = GeminiLive(*[calling("recordMovement", move="jump")] * 2)
    await tell(service, Page(store, succeeds), SCRIPT.challenge("A log!", "jump", "jelly"), BEAT, STEP, STEP)

    assert statuses(service) == ["recorded"] * 2
    assert store.rewards.energy("ada", "one") == 15


async def test_a_badge_that_is_earned_is_awarded_when_the_model_asks(store, tell):
    store.rewards.add_to_tally("ada", "questions", 3)
    page = await tell(GeminiLive(calling("awardBadge", badge="curious_explorer")), Page(store), STEP, BEAT)

    assert f"{STOCK.badge.format(badge='Curious Explorer')} {BEAT.text}" in page.said


async def stays_silent(live):
    await live.call("draw_story_scene", scene=CAVE)


async def ends_its_turn(live):
    await stays_silent(live)
    await live.end_turn()


async def calls_for_ever(live):
    while True:
        await live.call("awardBadge", badge="bunny_hop")


async def calls_what_is_not_there(live):
    await live.call("open_the_door", which="front")


@pytest.mark.parametrize("reply", [stays_silent, ends_its_turn, calls_for_ever, calls_what_is_not_there])
async def test_there_is_no_silence_after_a_tool_call(store, tell, reply):
    page = await tell(GeminiLive(reply, "A cat came in."), Page(store), STEP, waits={"after_tool_s": 0.2})

    assert ("A cat came in." in page.played, troubles(page)) == (True, [])


@pytest.mark.filterwarnings("ignore:The `session.send` method")
async def test_an_older_model_that_speaks_in_the_turn_after_its_tool_call_is_heard(store, tell):
    async def in_two_turns(live):
        await live.begin_call("draw_story_scene", scene=CAVE)
        await live.content(turnComplete=True)
        await live.answer()
        await live.say("A cat came in.")
        await live.finish()

    service = GeminiLive(in_two_turns)
    page = await tell(service, Page(store), STEP, environment={"MODEL_ID": "gemini-2.5-flash-native-audio"})

    assert (page.played.count("A cat came in."), len(service.narrators[0].turns)) == (1, 1)


async def test_no_sentence_is_repeated_after_a_tool_call(store, tell):
    async def repeats_itself(live):
        await live.say("They found a cave.")
        await live.call("draw_story_scene", scene=CAVE)
        await live.say("They found a cave. It sparkled.")
        await live.finish()

    page = await tell(GeminiLive(repeats_itself, "It sparkled! In they went."), Page(store), STEP, STEP)

    assert "we? They found a cave. It sparkled. In they went." in page.said
    assert all(map(is_spoken_by_gemini, page.all(events.LineVoiced)))
