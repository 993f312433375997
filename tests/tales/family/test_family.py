import json
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import ValidationError

from goodfellow.core.errors import InputError
from goodfellow.store.tales.transcripts import Summary
from goodfellow.tales.data_files import read_toml
from goodfellow.tales.family.arrangements import Arrangements, save_arrangements
from goodfellow.tales.family.family import ENDING_S, Family
from goodfellow.tales.family.gate_reasons import CARING_NOTES, WHY
from goodfellow.tales.family.privacy.consent import CONSENT_KEY
from goodfellow.tales.family.privacy.retention import apply_retention
from goodfellow.tales.family.profile import Nickname, Profile
from tests.support.tales.family import enrol, files_holding


def at(store, moment):
    return Family(store, lambda: datetime.fromisoformat(moment))


async def test_the_limit_starts_afresh_at_the_households_own_midnight(store):
    enrol(store, daily_minutes=10)
    save_arrangements(store.preferences, Arrangements(time_zone="America/Los_Angeles"))
    await at(store, "2026-03-08T23:00Z").count_play("ada", 600)

    # The clocks went forward that morning, so its midnight is at 7 in London.
    with pytest.raises(InputError, match="all the story time"):
        await at(store, "2026-03-09T06:59Z").admit("ada", "one")
    monday = at(store, "2026-03-09T07:00Z")
    assert (await monday.admit("ada", "one")).left_s == 600
    assert [(day.day, spent.played_ms) for day, spent in (await monday.week("ada")).items()][-2:] == [
        (8, 600_000),
        (9, 0),
    ]


async def test_past_the_limit_only_a_story_that_was_begun_comes_back_and_only_for_its_ending(store):
    enrol(store, daily_minutes=1)
    store.stories.save("ada", "begun", "{}", finished=False)
    family = at(store, "2026-01-01T12:00Z")
    await family.count_play("ada", 60)
    assert (await family.admit("ada", "begun")).left_s == 0
    for session_id, more_s in (("new", 0), ("begun", ENDING_S)):
        await family.count_play("ada", more_s)
        with pytest.raises(InputError, match="all the story time"):
            await family.admit("ada", session_id)


@pytest.mark.parametrize("change", [{"terms_id": "older"}, {"format": 2}])
async def test_consent_to_other_words_or_that_cannot_be_read_does_not_count(store, change):
    store.preferences.save(CONSENT_KEY, json.dumps(json.loads(store.preferences.load(CONSENT_KEY)) | change))
    with pytest.raises(InputError, match="must first agree"):
        await Family(store).allowed("ada")


async def test_no_two_children_share_a_nickname(store):
    family = Family(store)
    bo = await family.add(Profile(nickname="Bo"))
    with pytest.raises(InputError, match="Another child"):
        await family.add(Profile(nickname="ada"))
    with pytest.raises(InputError, match="Another child"):
        await family.change(bo, Profile(nickname="ADA"))
    await family.change("ada", Profile(nickname="ADA", age=9))

    assert [(one.nickname, one.age) for one in (await family.profiles()).values()] == [("ADA", 9), ("Bo", 6)]


async def test_nicknames_as_people_type_them():
    assert Nickname(nickname="  Zoe\u0308  O\u2019Neil ").nickname == "Zoë O\u2019Neil"
    for nickname, pronunciation, spoken in [
        ("Zoë", "", "Zoë"),
        ("Isis", "", "Isis"),
        ("Bích", "Bick", "Bick"),
        ("민준", "Min-joon", "Min-joon"),
        ("Mia\U0001f9dc\U0001f3fd\u200d\u2640\ufe0fRose \U0001f984", "", "Mia Rose"),
    ]:
        await (name := Nickname(nickname=nickname, pronunciation=pronunciation)).check()
        assert (name.nickname, name.spoken) == (nickname, spoken)
    for name, cause in [({"nickname": "민준"}, "how to say"), ({"nickname": "Bo", "pronunciation": "Shit"}, "gate")]:
        with pytest.raises(InputError, match=cause):
            await Nickname(**name).check()
    for bad in ("", "  ", "...", "<b>", "[[x]]", "{name}", "a\0", "\U0001f984", "x" * 31):
        with pytest.raises(ValidationError):
            Nickname(nickname=bad)


def test_every_reason_of_the_gate_is_explained_and_a_telling_of_harm_has_its_note():
    answers = read_toml("goodfellow.tales.safety", "answers.toml")
    assert {*answers["to_a_grown_up"], *answers["back_to_the_story"]} <= set(WHY)
    assert set(answers["to_a_grown_up"]) <= set(CARING_NOTES)


def test_each_thing_goes_when_its_households_time_is_up_though_nobody_comes_back(database, tmp_path):
    now = datetime.now(UTC)
    for owner_id, arrangements in (("brief", Arrangements(transcript_days=2, book_days=7)), ("usual", Arrangements())):
        database.add_owner(owner_id)
        enrol(store := database.of(owner_id), nickname=f"{owner_id} child")
        save_arrangements(store.preferences, arrangements)
        store.stories.save("ada", "left", f"{owner_id} unfinished", finished=False)
        store.transcripts.add("ada", Summary("one", now, 0, 0), f"{owner_id} transcript")
        picture = store.media.put(f"{owner_id} picture".encode(), "jpg")
        store.books.revise("ada", "one", lambda _, words=f"{owner_id} book {picture}": words, finished=True)

    def left_after(days):
        apply_retention(database, now + timedelta(days=days, minutes=5))
        database.tidy()
        things = ("unfinished", "transcript", "book", "picture", "child")
        return [
            " ".join(thing for thing in things if files_holding(tmp_path, f"{owner_id} {thing}"))
            for owner_id in ("brief", "usual")
        ]

    assert left_after(0) == ["unfinished transcript book picture child"] * 2
    assert left_after(2) == ["book picture child", "transcript book picture child"]
    assert left_after(30) == ["child", "book picture child"]
    assert left_after(365) == ["", ""]
