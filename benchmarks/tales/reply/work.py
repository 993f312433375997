"""Reading what `timed_server` notes: which sentences the language model wrote, and where a wait went."""

import json
from collections import Counter, defaultdict
from pathlib import Path


class Work:
    """Since this was made, which is at a moment when the server is idle."""

    def __init__(self, file: Path) -> None:
        self._file, self._from = file, file.stat().st_size

    def model_wrote(self, sentence: str) -> bool:
        """llama.cpp may repeat the written words that it was given to go on from, and those are not its own."""
        written = defaultdict(str)
        for note in self._notes():
            if "piece" in note:
                written[note["request"], note["given"]] += note["piece"]
        letters = _letters(sentence)
        return any(letters in _letters(text).removeprefix(_letters(given)) for (_, given), text in written.items())

    def parts_s(self, from_s: float, taken_s: float, until_s: float) -> dict[str, float]:
        """A moment is shared equally among the models then at work.

        One in which none is at work is `end_of_turn` until the child's words are taken, and `other` afterwards.
        """
        changes = [(note["at_s"], note["work"], note["change"]) for note in self._notes() if "work" in note]
        parts_s, at_work, last_s = Counter(), Counter(), from_s
        for at_s, work, change in sorted([*changes, (taken_s, "", 0), (until_s, "", 0)]):
            if (until_now_s := min(at_s, until_s)) > last_s:
                sharers = list(+at_work) or ["end_of_turn" if until_now_s <= taken_s else "other"]
                parts_s.update(dict.fromkeys(sharers, (until_now_s - last_s) / len(sharers)))
                last_s = until_now_s
            at_work[work] += change
        return {name: round(part_s, 3) for name, part_s in parts_s.items()}

    def _notes(self) -> list[dict]:
        with self._file.open("rb") as file:
            file.seek(self._from)
            return [json.loads(line) for line in file if line.endswith(b"\n")]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
