from contextlib import aclosing

import pytest

from goodfellow.core.errors import ModelError
from goodfellow.llm.openai_compatible import OpenAiCompatibleModel
from goodfellow.tales.live.ideas.finder import IdeaFinder
from goodfellow.tales.live.ideas.idea import idea_in
from tests.support.services.model_services import in_turn, model_service
from tests.support.tales.scripted import ScriptedModel, supplied


async def found(answer, model, wanted="someone", timeout_s=60):
    return await IdeaFinder(supplied(model)).find(answer, wanted, timeout_s)


@pytest.mark.parametrize("answer", ["A fox.", "It could be a fox", "He should get a fox.", "Not a cat, a fox."])
async def test_an_answer_that_names_its_idea_does_not_wait_for_the_model(answer):
    model = ScriptedModel()
    assert ((await found(answer, model)).phrase, model.prompts) == ("a fox", [])


@pytest.mark.parametrize(("answer", "phrase"), [("They're dragons.", "dragons"), ("He's called Bo.", "Bo")])
async def test_a_known_thing_or_a_name_is_taken_as_it_is(answer, phrase):
    assert (await found(answer, ScriptedModel("a cow."))).phrase == phrase


@pytest.mark.parametrize("wanted", ["someone", "something"])
@pytest.mark.parametrize(
    "answer",
    [
        "He eats bananas.",
        "She swings.",
        "It's soft and warm.",
        "It lives in the jungle.",
        "The one that goes ooh.",
        "I'm not a cat.",
    ],
)
async def test_a_description_is_named_by_the_model(answer, wanted):
    model = ScriptedModel(" monkey. It is")
    assert (await found(answer, model, wanted)).phrase == "a monkey"
    assert (model.prompts[0][-2].text, model.streams_open) == (answer, 0)


@pytest.mark.parametrize(
    ("reply", "wanted", "phrase"),
    [
        (" owl.", "someone", "an owl"),
        ("n owl.", "someone", "an owl"),
        ("lien.", "someone", "an alien"),
        ("an owl.", "someone", "an owl"),
        (" A big hill!", "somewhere", "a big hill"),
        ("green jelly.", "stuff", "green jelly"),
    ],
)
async def test_the_models_words_get_the_article_that_they_need(reply, wanted, phrase):
    assert (await found("It wobbles.", ScriptedModel(reply), wanted)).phrase == phrase


async def test_a_remote_model_is_understood_whether_or_not_it_begins_with_the_article():
    meant = {"A cow.": "a cow", "An owl.": "an owl", "Astronaut.": "an astronaut", "The big hen.": "a big hen"}
    with model_service(in_turn(*meant)) as service:
        async with aclosing(OpenAiCompatibleModel("tiny", service.url, None)) as model:
            assert [(await found("It wobbles.", model)).phrase for _ in meant] == list(meant.values())


@pytest.mark.parametrize(
    "reply", [" very, very", " I am sorry.", " $hero.", " <b>fox</b>.", ".", "", ModelError("Out of memory."), None]
)
async def test_the_answer_is_said_back_if_the_model_gives_no_phrase_in_time(reply):
    idea = await found("I'm not a cat.", ScriptedModel(reply), timeout_s=0.01 if reply is None else 60)
    assert idea == idea_in("I'm not a cat.", "someone")
    assert idea.echo == "You're not a cat!"
