import itertools
import re
from collections import Counter
from random import Random

import pytest

from benchmarks.tales.stories import TOPICS, shares
from goodfellow.core.errors import ModelError
from goodfellow.tales.moves.catalogue import MOVES
from goodfellow.tales.safety.gate import Verdict
from goodfellow.tales.story.checks import faults, objections
from goodfellow.tales.story.findings import Fact
from goodfellow.tales.story.wish import StorySoFar, Wish
from goodfellow.tales.story.writing.assembly import Assembler
from goodfellow.tales.story.writing.casting import cast_slots
from goodfellow.tales.story.writing.premise import Premise
from goodfellow.tales.story.writing.stock import stock
from goodfellow.tales.story.writing.template import TemplateFiller
from goodfellow.tales.text.sentences import split_sentences
from tests.support.tales.writing import FACT, Finisher, WordGate, told, written

SLIPS = re.compile(r"[\[\]{}<>|~]| [,.!?]|,,|\.\.|\b(?:a [aeio]|an [^aeiouh])|\b(the|a) \1\b|(?:^|[.?] )[a-z]")


@pytest.mark.parametrize("plot", stock().plots.values(), ids=stock().plots)
async def test_every_plot_makes_a_whole_story_in_every_world_with_every_move(plot):
    wish, premise, moves = Wish(topic="otters"), Premise("otters", passion="otters"), itertools.cycle(MOVES)
    for seed, world in enumerate(stock().worlds.values()):
        pen = TemplateFiller(Random(seed).choice, age=4 + seed % 9)
        slots = cast_slots(premise, wish, world, plot, pen) | {"echo": "Otters?"}
        slots |= {step.name: pen.fill(step.otherwise, slots) for step in stock().prompts.steps if not step.phrase}
        story = await Assembler(plot, slots, FACT, list(itertools.islice(moves, 3)), pen, WordGate()).blueprint()
        assert faults(story, wish) == []
        spoken = [beat.text for beat in story.beats] + [o.outcome for beat in story.beats for o in beat.options]
        assert [passage for passage in (story.title, *spoken) if SLIPS.search(passage)] == []
        for beat in story.beats:
            assert not beat.move or beat.text.endswith(f"“{beat.magic_word}”!")
            assert all(option.label in beat.text.lower() or option.label in beat.text for option in beat.options)


@pytest.mark.parametrize("focus", ["sky", "earth", "solar"])
@pytest.mark.parametrize("ways", ["any", "no_jumping", "seated"])
@pytest.mark.parametrize("bedtime", [False, True])
async def test_the_moves_suit_the_child(focus, ways, bedtime):
    wished = {"focus": focus, "ways": ways, "bedtime": bedtime}
    story = await written("owls", **wished)
    assert faults(story, Wish(topic="owls", **wished)) == []
    assert len({beat.move for beat in story.beats if beat.move}) == 3


@pytest.mark.parametrize("topics", [TOPICS, ["a shark who is scared of the dark"] * 20], ids=["varied", "the same"])
async def test_stories_share_few_phrases_even_with_no_help_from_the_model(topics, tmp_path):
    memory = tmp_path / "wordings.json"
    stories = [told(await written(topic, seed=seed, focus="sky", memory=memory)) for seed, topic in enumerate(topics)]
    assert max(shares(stories)) < 0.3


async def test_the_next_story_has_another_plot_even_after_its_memory_was_damaged(tmp_path):
    memory = tmp_path / "wordings.json"
    memory.write_bytes(b"[[1, 2")
    first, second = [await written("foxes", seed=0, memory=memory) for _ in range(2)]
    assert shares([told(first), told(second)])[0] < 0.05
    assert [option.label for beat in first.beats for option in beat.options] != [
        option.label for beat in second.beats for option in beat.options
    ]


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("a shark who is scared of the dark", ["shark", "face the dark|from the dark", "sea"]),
        ("a cat who wants to play the tuba", ["cat", "to play the tuba"]),
        ("a bear who lost his hat", [r"\bhe\b", "hat-shaped|one hat"]),
        ("a shark in space", ["shark", "outer space"]),
        ("a cat who wants to be an astronaut", ["cat", "outer space"]),
        ("a lost mitten", [", a little mitten$"]),
        ("a pirate who lost her parrot", ["safe and sound|It was her parrot"]),
        ("my dog Max", ["^Max, a .*dog"]),
        ("a troll who loves knitting", ["bout (k|K)nitting"]),
        ("my hamster died", ["missing someone|missed them"]),
        ("I lost my grandma", ["missing someone|missed them"]),
        ("why did my grandpa die", ["missing someone|missed them"]),
        ("a bird who lost her mom", ["go home|wanted home"]),
        ("my mom and dad are getting divorced", ["grown-up listened|even the muddled parts"]),
        ("a mouse who is scared of strangers", ["grown-up listened|even the muddled parts"]),
        ("a girl who wins a race", ["to win a race"]),
        ("why do cats purr", ["I do know a story"]),
        ("I don't know", ["^(Then I will choose|Let me pick)"]),
    ],
)
async def test_the_story_is_the_one_that_was_asked_for(topic, words):
    story = await written(topic)
    passages = list(story.passages())
    assert [word for word in words if not any(re.search(word, passage) for passage in passages)] == []


async def test_a_tender_story_has_quiet_moves():
    story = await written("my dog died")
    assert [MOVES[beat.move].lively for beat in story.beats if beat.move] == [False] * 3


async def test_the_model_s_hero_and_sentences_are_in_the_story():
    model = Finisher({"hero is a little": [" raindrop named Bob"], "e loved": [" sliding down windows. Then a war"]})
    story = await written("a rainy day", model=model)
    assert story.hero.endswith(" raindrop")
    assert "loved sliding down windows. " in told(story)
    assert "Bob" not in told(story)
    assert " war " not in told(story)


async def test_what_rambles_or_is_unsafe_is_asked_for_again():
    tries = [" big big big puddles.", " playing with bleach bottles.", " counting the silver drips."]
    story = told(await written("frogs", model=Finisher({"e loved": tries}), gate=WordGate("bleach")))
    assert "loved counting the silver drips." in story
    assert "big big" not in story
    assert "bleach" not in story


async def test_each_prompt_adds_to_the_notes_so_far():
    model = Finisher({"e loved": [" counting the silver drips."]})
    await written("a frog who wants to sing", model=model)
    assert len({(prompt[0], prompt[1]) for prompt in model.prompts}) == 1
    assert "loved counting the silver drips." in model.prompts[-1][-1].text


async def test_a_model_that_runs_out_of_time_still_leaves_a_story():
    story = await written("frogs", model=Finisher(stalls=True), budget_s=0)
    assert faults(story, Wish(topic="frogs")) == []


async def test_a_model_that_is_down_is_not_hidden():
    class Down:
        async def stream(self, *_, **__):
            raise ModelError("Down.")
            yield

    with pytest.raises(ModelError):
        await written("frogs", model=Down())


async def test_a_wording_that_the_gate_stops_gives_way_to_another():
    plain = [told(await written("frogs", seed=seed)) for seed in range(12)]
    gated = [told(await written("frogs", seed=seed, gate=WordGate("next door"))) for seed in range(12)]
    assert any("Next door" in story for story in plain)
    assert not any("Next door" in story for story in gated)


async def test_a_sentence_that_is_stopped_in_every_wording_is_left_out():
    assert re.search("was hushed|warm and still", told(await written("frogs", bedtime=True)))
    story = await written("frogs", bedtime=True, gate=WordGate("everything was hushed", "warm and still"))
    assert "hushed" not in told(story)
    assert "warm and still" not in told(story)
    assert faults(story, Wish(topic="frogs", bedtime=True)) == []


async def test_a_story_that_would_fail_its_check_is_put_together_again():
    word = next(beat.magic_word for beat in (await written("frogs")).beats if beat.move)
    gate = WordGate(f"“{word}”")
    assert await objections(await written("frogs", gate=gate), Wish(topic="frogs"), gate) == []


async def test_a_world_that_holds_a_banned_topic_is_passed_over():
    assert "castle" in " ".join((await written("a knight")).passages())
    assert "dragon" not in " ".join((await written("a knight", banned_topics=("dragon",))).passages()).lower()


async def test_a_family_s_fact_needs_no_question():
    fact = Fact(text="Our street was once an orchard.")
    story = await written("why are apples red", fact=fact)
    assert f"“{fact.text}”" in told(story)
    assert "“”" not in told(story)


async def test_a_chapter_keeps_the_hero_and_has_one_challenge():
    so_far = StorySoFar(hero="Juno, a young otter", last_told="Juno crossed the river.")
    chapter = await written("a rocket comes", so_far=so_far)
    assert (chapter.hero, chapter.fact) == (so_far.hero, None)
    assert sum(beat.move is not None for beat in chapter.beats) == 1
    assert "Juno" in told(chapter)


async def test_no_sentence_is_judged_twice_though_the_story_is_checked_in_parts_and_as_a_whole():
    judged = Counter()

    class CountingGate:
        async def judge(self, role, text, *, before=""):
            judged[text, before] += 1
            return Verdict()

        async def banning(self, topics):
            return self

    story = await written("otters", gate=CountingGate())
    assert {text for text, _ in judged} >= set(split_sentences(told(story)))
    assert set(judged.values()) == {1}


async def test_a_hero_does_not_already_live_where_they_long_to_go():
    story = await written("a frog who wants to fly to Mars")
    assert "to fly to Mars" in told(story)
    assert "space" not in story.beats[0].scene
