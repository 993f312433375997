import random
from contextlib import aclosing
from itertools import pairwise
from string import Template

import pytest

from goodfellow.tales.family.badges import BADGES
from goodfellow.tales.live.plot.choice_icons import pictured
from goodfellow.tales.live.plot.steps import Ask, Challenge, Improvise
from goodfellow.tales.moves.catalogue import allowed_moves
from goodfellow.tales.moves.view import VIEW_ADVICE
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.gate import safety_gate
from tests.support.models import smallest_settings
from tests.support.tales.scripted import SCRIPT

QUESTIONS = [SCRIPT.topic, *(step for arc in SCRIPT.arcs.values() for step in arc.steps if isinstance(step, Ask))]
SPOKEN = ("text", "nudge", "opening", "fallback")
SLOTS = {"hero": "Pip", "friend": "Momo", "idea": "a teapot"}


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


async def test_the_real_gate_passes_what_puck_says_without_asking_it(tmp_path):
    written = [Template(text).safe_substitute(SLOTS) for text in texts_in(SCRIPT.model_dump(exclude={"arcs"}))]
    spoken = (getattr(step, field, "") for arc in SCRIPT.arcs.values() for step in arc.steps for field in SPOKEN)
    written += [Template(text).substitute(SLOTS) for text in spoken]
    texts = [*written, *VIEW_ADVICE.values(), *(badge.name for badge in BADGES.values())]
    sentences = {sentence for text in texts for sentence in split_sentences(text)}
    async with aclosing(Models(smallest_settings(tmp_path))) as models:
        gate = await safety_gate(models)
        assert len(sentences) > 100
        assert [sentence for sentence in sentences if not (await gate.judge("puck", sentence)).safe] == []


def test_every_suggestion_has_a_picture():
    assert [choice.label for step in QUESTIONS for choice in pictured(step.suggestions) if not choice.picture] == []


def test_a_picture_tells_a_choice_from_the_others_or_is_left_out():
    labels = ["Tickle the dragon", "Hug the dragon", "Ponder", "Cuddle up"]
    assert [choice.picture for choice in pictured(labels)] == ["🪶", "🤗", None, None]


@pytest.mark.parametrize("arc", SCRIPT.arcs)
def test_an_arc_has_three_different_moves_and_takes_up_each_answer_at_once(arc):
    steps = SCRIPT.improvised(arc, allowed_moves("earth", "seated"), random.Random(0))

    assert len({step.move for step in steps if isinstance(step, Challenge)}) == 3
    for step, then in pairwise(steps):
        assert isinstance(then, Improvise) == isinstance(step, Ask | Challenge)
        assert not isinstance(step, Ask) or "$idea" in split_sentences(then.opening)[0]


@pytest.mark.parametrize("arc", SCRIPT.arcs)
def test_an_arc_uses_only_answers_already_given_and_only_names_where_no_gate_looks(arc):
    names, given = set(), set()
    for step in SCRIPT.arcs[arc].steps:
        used = {field: set(Template(text).get_identifiers()) for field, text in step if isinstance(text, str)}
        assert used.pop("title", set()) <= {"hero"}
        assert used.pop("opening", set()) <= names | {"idea"}
        assert used.pop("scene", set()) <= given
        assert set().union(*used.values()) <= names
        if isinstance(step, Ask) and step.wanted == "someone":
            names.add(step.slot)
            given.add(f"{step.slot}_kind")
        elif isinstance(step, Ask):
            given.add(step.slot)


@pytest.mark.parametrize("bedtime", [False, True])
def test_the_next_story_follows_another_arc_that_suits_the_hour(bedtime):
    suited = {name for name, arc in SCRIPT.arcs.items() if arc.bedtime == bedtime}
    last = min(suited)

    firsts = {SCRIPT.arcs_to_try(random.Random(seed), bedtime=bedtime, last=last)[0] for seed in range(60)}
    assert firsts == suited - {last}
