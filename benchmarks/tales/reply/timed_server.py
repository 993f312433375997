"""The real command, with a stopwatch on each model. It notes their work in `work.jsonl`, and changes none of it."""

import json
import time
from contextlib import aclosing, contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from goodfellow.cli import main
from goodfellow.core.privacy import keep_libraries_offline

WORK_FILE = "work.jsonl"


class Stopwatch:
    def __init__(self, file) -> None:
        self._file, self._requests = file, count()

    def call(self, work: str, method):
        async def timed(*arguments, **options):
            with self._at(work):
                return await method(*arguments, **options)

        return timed

    def stream(self, method):
        async def timed(model, messages, **options):
            request, given = next(self._requests), messages[-1].text if messages[-1].role == "assistant" else ""
            async with aclosing(method(model, messages, **options)) as pieces:
                with self._at("model_reading"):
                    piece = await anext(pieces, None)
                with self._at("model_writing"):
                    while piece is not None:
                        self._note(request=request, given=given, piece=piece)
                        yield piece
                        piece = await anext(pieces, None)

        return timed

    @contextmanager
    def _at(self, work: str):
        self._note(work=work, change=1)
        try:
            yield
        finally:
            self._note(work=work, change=-1)

    def _note(self, **facts) -> None:
        # This clock is the same in every process.
        self._file.write(json.dumps({"at_s": time.perf_counter(), **facts}) + "\n")


if __name__ == "__main__":
    keep_libraries_offline()
    from goodfellow.llm.llama import LlamaModel
    from goodfellow.tales.safety.model_gate import ModelGate
    from goodfellow.voice.piper import PiperSpeaker
    from goodfellow.voice.whisper import WhisperTranscriber

    with Path(WORK_FILE).open("a", buffering=1, encoding="utf-8") as notes:
        watch = Stopwatch(notes)
        with (
            patch.object(WhisperTranscriber, "hear", watch.call("hearing", WhisperTranscriber.hear)),
            patch.object(ModelGate, "judge", watch.call("gate", ModelGate.judge)),
            patch.object(PiperSpeaker, "speak", watch.call("voice", PiperSpeaker.speak)),
            patch.object(LlamaModel, "stream", watch.stream(LlamaModel.stream)),
        ):
            main()
