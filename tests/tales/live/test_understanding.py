import pytest

from goodfellow.tales.live.talk.answers import answers_in, place_in
from goodfellow.tales.live.talk.intents import Command, command_in, is_question, is_wish

OPTIONS = ["Follow the river", "Follow the knight", "Sing"]


@pytest.mark.parametrize(
    ("transcript", "expected", "found"),
    [
        ("Abra ka dabra!", ["abracadabra"], ["abracadabra"]),
        ("Butter fly.", ["butterfly"], ["butterfly"]),
        ("Sparkel, sparkel!", ["sparkle"], ["sparkle"]),
        ("Spackle", ["sparkle"], ["sparkle"]),
        ("Thank you for watching.", ["sparkle", "Done", "I did it"], []),
        ("I fell down.", ["Done"], []),
        ("The rivers, please.", OPTIONS, OPTIONS[:1]),
        ("Follow the night.", OPTIONS, OPTIONS[1:2]),
        ("Singing!", OPTIONS, OPTIONS[2:]),
        ("Follow.", OPTIONS, []),
        ("Something.", OPTIONS, []),
        ("I don’t want to sing, the river!", OPTIONS, OPTIONS[:1]),
        ("Go right.", ["Go left", "Go right"], ["Go right"]),
        ("The red door.", ["The red door", "The blue door"], ["The red door"]),
        ("Ask the bat.", ["Ask the cat", "Ask the bat"], ["Ask the bat"]),
        ("CAFÉ", ["The cafe", "The park"], ["The cafe"]),
        ("", OPTIONS, []),
        ("Hello.", ["✨"], []),
    ],
)
def test_answers_are_found_by_sound(transcript, expected, found):
    assert answers_in(transcript, expected) == found


@pytest.mark.parametrize(
    ("transcript", "place"),
    [("One!", 0), ("number 2", 1), ("The last one.", 2), ("No one.", None), ("One day I flew.", None)],
)
def test_an_option_is_found_by_its_place(transcript, place):
    assert place_in(transcript, OPTIONS) == ([] if place is None else [OPTIONS[place]])


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("No, stop, stop it!", Command.WAIT),
        ("Puck, wait a minute please", Command.WAIT),
        ("Say that again?", Command.AGAIN),
        ("What?", Command.AGAIN),
        ("It’s too scary!", Command.TOO_SCARY),
        ("OK, I'm ready.", Command.GO_ON),
        ("Stop, it's too scary!", Command.TOO_SCARY),
        ("I don't like it, stop.", Command.TOO_SCARY),
        ("Wait, what?", Command.AGAIN),
        ("Can we stop now?", Command.WAIT),
        ("I need to go to the toilet.", Command.WAIT),
        ("You can go on now.", Command.GO_ON),
        ("Wait, a dragon!", None),
        ("A bus stop.", None),
        ("A scary monster!", None),
        ("I'm scared of my uncle.", None),
        ("Please.", None),
    ],
)
def test_a_command_is_the_whole_of_what_was_said(text, command):
    assert command_in(text) is command


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("But why", "question"),
        ("Is the owl real?", "question"),
        ("What about a dragon?", "wish"),
        ("Can there be a robot?", "wish"),
        ("I want to stop.", None),
        ("A whale?", None),
        ("However big.", None),
    ],
)
def test_questions_and_wishes_are_told_apart(text, kind):
    assert (is_question(text), is_wish(text)) == (kind == "question", kind == "wish")
