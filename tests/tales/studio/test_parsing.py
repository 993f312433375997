import pytest
from hypothesis import given
from hypothesis import strategies as st

from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.parsing.lexicon import lexicon
from goodfellow.tales.studio.parsing.parser import parse_scene, unknown_nouns
from goodfellow.tales.studio.scene import MAX_COUNT, MAX_KINDS

RED, GREEN, BLUE, YELLOW = "#dc4438", "#5cb058", "#4a88dc", "#f6d040"


def counts(text, **options):
    found = {}
    for figure in parse_scene(text, **options).figures:
        found[figure.thing.name] = found.get(figure.thing.name, 0) + figure.count
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A fox and two rabbits", {"fox": 1, "rabbit": 2}),
        ("4 wolves, a pair of geese and some mice", {"wolf": 4, "goose": 2, "mouse": 3}),
        ("a hundred butterflies", {"butterfly": MAX_COUNT}),
        ("A fox sat down. The fox yawned.", {"fox": 1}),
        ("a cat and a kitten", {"cat": 2}),
        ("A school of fish", {"fish": 7}),
        ("There are no cats, dogs or birds, only a pig", {"pig": 1}),
        ("a meadow without any cows", {}),
        ("a horse, not a zebra", {"horse": 1}),
        ("The owl couldn’t find the key", {"owl": 1}),
        ("The fox was not afraid of the bear", {"fox": 1, "bear": 1}),
        ("The dog had gone, and the hen was alone", {"hen": 1}),
        ("A rabbit as big as an elephant hops like a frog", {"rabbit": 1}),
        ("The girl ducks and the birds fly", {"girl": 1, "bird": 3}),
        ("The sun rose", {}),
        ("Rose and Daisy the cow", {"cow": 1}),
        ("a dragon egg on a stone bridge", {"egg": 1, "bridge": 1}),
        ("a cat detective and two otter pups", {"cat": 1, "otter": 2}),
        ("a baby elephant", {"elephant": 1}),
        ("Mia lost her kite", {"girl": 1, "kite": 1}),
        ("Maya and her grandpa", {"girl": 1, "grandpa": 1}),
        ("Pip and his duck. Pip is a mouse.", {"duck": 1, "mouse": 1}),
        ("a rocket on the moon", {"rocket": 1}),
        ("a key under the sea", {"old-key": 1}),
        ("a brick house", {"house": 1}),
        ("TWO FOXES\tAND A  T-REX", {"fox": 2, "t-rex": 1}),
        ("Inside a cosy cottage, a mouse", {"mouse": 1}),
    ],
)
def test_it_finds_who_is_there(text, expected):
    assert counts(text) == expected


@pytest.mark.parametrize(
    ("text", "setting", "time", "weather"),
    [
        ("a castle in the forest at dusk", "forest", "sunset", set()),
        ("a castle under the moon", "castle", "night", {"moon"}),
        ("an astronaut on the moon", "moon", "day", set()),
        ("a pond in a park on a foggy morning", "pond", "day", {"fog"}),
        ("a boat on the stormy sea", "sea", "day", {"storm"}),
        ("an octopus in the ocean", "undersea", "day", set()),
        ("The rain had stopped. A rainbow hung over the village.", "village", "day", {"rainbow"}),
        ("It wasn't raining on the farm, and it was not night", "farm", "day", set()),
        ("The robot waves from the kitchen", "kitchen", "day", set()),
        ("a cow under a blue sky", "farm", "day", set()),
        ("an eagle in the sky at sunrise", "sky", "dawn", set()),
        ("a fox sees a rainbow in the sky", "forest", "day", {"rainbow"}),
        ("a camel", "desert", "day", set()),
        ("토끼", "meadow", "day", set()),
    ],
)
def test_it_finds_the_place_the_hour_and_the_weather(text, setting, time, weather):
    scene = parse_scene(text)
    assert (scene.setting, scene.time, scene.weather) == (setting, time, weather)


def test_each_colour_goes_to_its_own_thing():
    text = "A small, red bird saw a green car. The whale was blue. A girl with red hair wore a yellow coat."
    figures = {figure.thing.name: figure for figure in parse_scene(text).figures}
    assert {name: figure.colour for name, figure in figures.items()} == {
        "bird": RED,
        "car": GREEN,
        "spouting-whale": BLUE,
        "girl": YELLOW,
    }
    assert figures["girl"].hair == RED


def test_what_is_denied_is_kept_out_of_the_scenery():
    assert parse_scene("a hill with no trees and no clouds").absent == {"tree", "clouds"}


def test_riders_and_hats():
    cat, dog, boat = parse_scene("a cat and a dog in a boat").figures
    assert (cat.aboard, dog.aboard, boat.aboard) == ("boat", "boat", None)
    (lion,) = parse_scene("a lion wearing a crown").figures
    assert lion.wearing.thing.name == "crown"


def test_the_hero_is_the_same_on_every_page_and_there_once():
    hero = "Captain Ada, a girl with red hair"
    pages = ["a dark cave", "a bear and a girl on the beach", "a child and a dog"]
    assert len({parse_scene(page, hero=hero).figures[0] for page in pages}) == 1
    assert [counts(page, hero=hero) for page in pages] == [{"girl": 1}, {"girl": 1, "bear": 1}, {"girl": 1, "dog": 1}]


def test_a_first_scene_gives_the_hero_a_colour():
    (dragon,) = parse_scene("a dragon", hero="Bram, a young dragon. A village with a baker and a red dragon").figures
    assert (dragon.thing.name, dragon.colour) == ("dragon", RED)


def test_only_nouns_that_are_not_known_are_asked_about():
    assert unknown_nouns("A fluffy fox met two numbats, laughing") == [["numbats"]]
    assert counts("two green numbats", guesses={"numbats": "badger"}) == {"badger": 2}


def test_every_word_of_the_catalogue_names_its_own_thing():
    wrong = {
        word
        for thing in things().values()
        for word in thing.words
        if counts(f"I see a {word.rstrip('?')}.") != {thing.name: 1}
    }
    assert wrong == set()


@given(st.lists(st.sampled_from([*lexicon().means, "no", "not", "the", "in", "and", ",", "9" * 5000]) | st.text()))
def test_any_words_give_a_scene_within_the_limits(words):
    scene = parse_scene(" ".join(words), hero=" ".join(words[:2]))
    assert scene.setting in lexicon().settings
    assert len(scene.figures) <= MAX_KINDS
    assert all(1 <= figure.count <= MAX_COUNT for figure in scene.figures)
