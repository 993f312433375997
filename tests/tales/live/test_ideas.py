from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.tales.live.ideas.idea import idea_in
from goodfellow.tales.live.ideas.phrases import Wanted


@pytest.mark.parametrize(
    ("answer", "introduced"),
    [
        ("Dragon.", "a dragon called Pip"),
        ("Um, I want a purple elephant!", "a purple elephant called Pip"),
        ("It's a big green monster", "a big green monster called Pip"),
        ("A dog who can fly.", "a dog called Pip who can fly"),
        ("Unicorn named sparkle", "a unicorn called Sparkle"),
        ("Juno, a young otter", "a young otter called Juno"),
        ("Bob the builder", "a builder called Bob"),
        ("My brother Tom.", "your brother called Tom"),
        ("Elsa.", "Elsa"),
        ("Spider-Man", "Spider-Man"),
        ("Grandma", "Grandma"),
        ("My cat.", "your cat, whose story name was Pip"),
        ("Me!", "a child just like you, whose story name was Pip"),
        ("Two kittens", "two kittens, and one was called Pip"),
        ("Not a dragon, a cat.", "a cat called Pip"),
        ("A cat, no, a dog!", "a dog called Pip"),
        ("He was driving the red car", "a red car called Pip"),
        ("No, a cat.", "a cat called Pip"),
        ("Dog. Dog!", "a dog called Pip"),
        ("A, a bunny, um, a pink bunny.", "a pink bunny called Pip"),
        ("Maybe a lion or a tiger, I think.", "a lion called Pip"),
        ("Can I be a mermaid?", "a mermaid called Pip"),
        ("A cat. Her name is Luna.", "a cat called Luna"),
        ("A cat called...", "a cat called Pip"),
        ("His name is Bob.", "Bob"),
        ("A dog named Mr. Wiggles.", "a dog called Mr. Wiggles"),
        ("Winnie the Pooh.", "Winnie the Pooh"),
        ("Wilbur the wombat", "a wombat called Wilbur"),
        ("The Gruffalo.", "the Gruffalo"),
        ("Mummy and Daddy.", "Mummy and Daddy"),
        ("Little Red Riding Hood.", "Little Red Riding Hood"),
        ("A bear in a hat.", "a bear called Pip in a hat"),
        ("Me and mommy!", "a child just like you, whose story name was Pip, with Mommy"),
        ("You, Puck!", "a sprite just like me, whose story name was Pip"),
        ("I do not like spiders", "someone very special called Pip"),
    ],
)
def test_someone_is_introduced_by_the_childs_name_for_them_or_else_by_pucks(answer, introduced):
    idea = idea_in(answer, "someone")
    assert idea.introduced_as(idea.name or "Pip") == introduced


@pytest.mark.parametrize(
    ("answer", "wanted", "phrase"),
    [
        ("Beach.", "somewhere", "the beach"),
        ("Let's go to London.", "somewhere", "London"),
        ("Space.", "somewhere", "space"),
        ("Under the sea.", "somewhere", "a place under the sea"),
        ("She should go to grandma's house", "somewhere", "Grandma's house"),
        ("I went to the zoo yesterday with my mum", "somewhere", "the zoo"),
        ("They could ride on a flying bathtub", "something", "a flying bathtub"),
        ("Flowers", "something", "flowers"),
        ("To school.", "somewhere", "school"),
        ("Jupiter.", "somewhere", "Jupiter"),
        ("Supermarket.", "somewhere", "the supermarket"),
        ("Underwater.", "somewhere", "a place underwater"),
        ("Swimming!", "somewhere", "a place for swimming"),
        ("Milk.", "something", "milk"),
        ("Her blankie.", "something", "a blankie"),
        ("Fish and chips.", "something", "fish and chips"),
        ("Lots and lots of gold.", "something", "lots and lots of gold"),
        ("Tell a joke.", "something", "a joke"),
        ("Cheese", "stuff", "cheese"),
        ("It was made of pizza.", "stuff", "pizza"),
    ],
)
def test_a_place_or_a_thing_fits_into_mid_sentence(answer, wanted, phrase):
    assert idea_in(answer, wanted).phrase == phrase


@pytest.mark.parametrize("answer", ["An owl", "My cat", "The Gruffalo", "Elsa", "A frog called Sir Hops"])
def test_a_hero_who_is_offered_again_is_the_same_hero(answer):
    first = idea_in(answer, "someone")
    again = idea_in(first.remembered_as(first.name or "Pip"), "someone")
    assert (again.phrase, again.name) == (first.phrase, first.name or "Pip")


@given(st.text(" ,.!?'$-aAdeginoy1é", max_size=30) | st.text(max_size=30), st.sampled_from(get_args(Wanted)))
def test_any_answer_gives_a_phrase_and_never_a_slot(answer, wanted):
    idea = idea_in(answer, wanted)
    assert idea.phrase
    assert "$" not in idea.introduced_as(idea.name or "Pip") + idea.echo
