import asyncio

import pytest

from goodfellow.core.settings import Settings
from goodfellow.tales.story.lore.entries import built_in_entries
from goodfellow.tales.story.lore.family_file import FILE_NAME
from goodfellow.tales.story.lore.search import NEAR, Lore
from tests.support.tales.lore import ScriptedEmbedder, real_embedder

BY_WORDS = {
    "a dinosaur who is scared of the dark": "dinosaurs",
    "minecraft": "Minecraft",
    "my baby brother": "babies",
    "a pink unicorn": "unicorns",
    "BUNNIES!!": "rabbits",
    "a purple monster truck": "monster trucks",
    "a wizard school": "wizards",
    "the tooth fairy": "teeth",
    "a robot that makes pancakes": "robots",
    "tell me a story about a horse": "horses",
}


def opened(embedder, folder):
    # The story commands' tests need the same vectors, so the machine's cache is used.
    return asyncio.run(Lore.open(embedder, folder, Settings().cache))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return opened(None, tmp_path_factory.mktemp("lore"))


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    return opened(real_embedder(), tmp_path_factory.mktemp("lore"))


async def test_a_childs_words_find_their_subject_with_or_without_an_embedder(plain, real):
    for lore in (plain, real):
        found = {topic: (await lore.search(topic, 6, 1))[0] for topic in BY_WORDS}
        assert {topic: hit.subject for topic, hit in found.items()} == BY_WORDS
        assert all(hit.nearness >= NEAR for hit in found.values())


async def test_every_subject_finds_itself(plain):
    for entry in built_in_entries()[::7]:
        assert (await plain.search(entry.subject, 6, 1))[0].subject == entry.subject


async def test_meaning_finds_what_words_cannot(plain, real):
    assert (await plain.search("dinosors", 6, 1))[0].nearness < NEAR
    (hit,) = await real.search("dinosors", 6, 1)
    assert (hit.subject, hit.nearness >= NEAR) == ("dinosaurs", True)


@pytest.mark.parametrize("topic", ["taxes", "asdfgh", "I don't know", "🙂"])
async def test_a_far_topic_still_gets_facts_but_none_that_is_near(plain, real, topic):
    for lore in (plain, real):
        nearness = [hit.nearness for hit in await lore.search(topic, 6, 3)]
        assert len(nearness) == 3
        assert nearness == sorted(nearness, reverse=True)
        assert 0 <= nearness[-1] <= nearness[0] < NEAR


async def test_far_topics_do_not_all_get_the_same_fact(plain):
    assert len({(await plain.search(topic, 6, 1))[0].subject for topic in ("taxes", "asdfgh", "zzz")}) == 3


async def test_a_familys_own_facts_are_found_and_come_first(tmp_path):
    lines = "dogs: Our dog Pepper can open the gate.\nUncle Ravi plays the sitar.\nThe shed: It is painted teal."
    (tmp_path / FILE_NAME).write_text(lines, encoding="utf-8")
    lore = await Lore.open(ScriptedEmbedder("shed", "hut"), tmp_path, tmp_path)
    for topic, text in [
        ("a dog", "Our dog Pepper can open the gate."),
        ("ravi", "Uncle Ravi plays the sitar."),
        ("a hut", "It is painted teal."),
    ]:
        hits = [hit for hit in await lore.search(topic, 10, 1) if hit.nearness >= NEAR]
        assert [(hit.fact.text, hit.fact.question) for hit in hits] == [(text, None)]


@pytest.mark.parametrize("broken_at_start", [True, False])
async def test_a_failing_embedder_leaves_search_by_words(tmp_path, broken_at_start):
    embedder = ScriptedEmbedder()
    embedder.broken = broken_at_start
    lore = await Lore.open(embedder, tmp_path, tmp_path)
    embedder.broken = True
    assert (await lore.search("an otter", 6, 1))[0].subject == "otters"
