"""How long a story waits for each thing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timeouts:
    silence_s: float = 10
    """For a child to start answering."""
    speech_s: float = 30
    """For a child who has started to finish, and to be understood."""
    hesitation_s: float = 2.5
    """For a child who has stopped in mid-sentence to go on."""
    move_s: float = 15
    """For a move: before the hint, before the easier move, and before going on."""
    magic_word_s: float = 7
    """For the magic word, once the move is made."""
    room_s: float = 7
    """For a child to be in view in the warm-up, before advice and again after it."""
    pause_in_telling_s: float = 0.2
    """For the narrator's next sentence once Puck has run out of words, before the silence is bridged."""
    idea_s: float = 3
    """For the model to name the idea in an answer, before the answer is only said back."""
    narrator_s: float = 20
    """For the narrator's next sentence, before written words are used."""
    model_s: float = 45
    """For the voice, the hearing or the gate, which may have to load first."""
    engine_s: float = 630
    """For the story engine. It keeps a much shorter deadline of its own."""
    playback_s: float = 30
    """For the page to play a line, beyond the line's own length."""
    pause_s: float = 1800
    """For someone to come back, before the story gives up its seat."""
