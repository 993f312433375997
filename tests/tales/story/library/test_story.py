import itertools
import re
from typing import get_args

import pytest

from goodfellow.tales.moves.catalogue import MOVES, Focus, Ways, allowed_moves
from goodfellow.tales.story.checks import faults
from goodfellow.tales.story.library.search import Library
from goodfellow.tales.story.lore.entries import built_in_entries
from goodfellow.tales.story.wish import OLDEST, YOUNGEST, StorySoFar, Wish
from goodfellow.tales.text.english import five_word_phrases

LIBRARY = Library.load()
WISHES = [
    Wish(topic="anything", focus=focus, ways=ways, bedtime=bedtime)
    for focus, ways, bedtime in itertools.product(get_args(Focus), get_args(Ways), (False, True))
]
each_story = pytest.mark.parametrize("story", LIBRARY.stories, ids=lambda story: story.title)


def told(story, wish, hero=None):
    return story.blueprint(allowed_moves(wish.focus, wish.ways, bedtime=wish.bedtime), hero or story.hero)


def phrases_of(story):
    return set(five_word_phrases(" ".join(told(story, WISHES[0]).passages())))


@each_story
def test_a_story_is_whole_under_every_wish(story):
    for wish in WISHES:
        blueprint = told(story, wish)
        beats = blueprint.beats
        assert faults(blueprint, wish) == []
        assert len({beat.move for beat in beats if beat.move}) >= 3, wish
        assert all(beat.text.endswith(f"magic word: {beat.magic_word}!") for beat in beats if beat.move)
        (choice,) = [beat for beat in beats if beat.options]
        assert re.search(r"\?”?$", choice.text)
        assert beats[0].scene
        assert not beats[-1].move
        assert not beats[-1].options
        for option in choice.options:
            assert 400 <= len(" ".join([option.outcome, *(beat.text for beat in beats)]).split()) <= 600


@pytest.mark.parametrize("chapter", LIBRARY.chapters, ids=lambda chapter: chapter.title)
def test_a_chapter_has_one_challenge_and_the_heros_name_under_every_wish(chapter):
    so_far = StorySoFar(hero="Juno, a young otter", last_told="Juno swam on.")
    for wish in WISHES:
        blueprint = told(chapter, wish, so_far.hero)
        assert faults(blueprint, wish.model_copy(update={"so_far": so_far})) == []
        assert [bool(beat.move) for beat in blueprint.beats] == [True, False]
        assert all("Juno" in beat.text and not re.search("{|otter", beat.text) for beat in blueprint.beats)


def test_a_wording_asks_for_as_many_repetitions_as_the_catalogue():
    for story in (*LIBRARY.stories, *LIBRARY.chapters):
        for move, wording in (pair for beat in story.beats for pair in beat.moves.items()):
            assert re.findall("two|three", wording)[:1] == re.findall("two|three", MOVES[move].ask)[:1], wording


def test_no_story_claims_to_have_seen_the_child():
    claim = re.compile(r"\b(I (saw|can see) you|you (did it|jumped|waved|clapped|flapped)|well done|good job)", re.I)
    assert [text for text in LIBRARY.texts() if claim.search(text)] == []


@each_story
def test_a_storys_fact_is_one_of_the_lores(story):
    assert any(story.fact.rstrip(".") in entry.answer for entry in built_in_entries())


def test_no_two_stories_are_much_alike():
    for one, other in itertools.combinations(map(phrases_of, LIBRARY.stories), 2):
        assert len(one & other) / min(len(one), len(other)) < 0.3


def test_every_age_has_stories_for_the_day_and_for_bedtime():
    assert len(LIBRARY.stories) >= 14
    for age in range(YOUNGEST, OLDEST + 1):
        fitting = [story.bedtime for story in LIBRARY.stories if story.ages[0] <= age <= story.ages[1]]
        assert fitting.count(False) >= 4
        assert True in fitting
