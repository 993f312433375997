"""Reading recordings of moves. Chromium starts only when a video needs it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import chain, islice
from pathlib import Path

from goodfellow.core.assets import asset
from goodfellow.core.chromium import find_chromium
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.recordings.landmark_file import holds_landmarks, read_frames
from goodfellow.tales.moves.recordings.pose_model import PoseModel, open_pose_model
from goodfellow.tales.moves.recordings.video import read_pictures


@contextmanager
def recording_reader(settings: Settings) -> Iterator[Callable[[Path], list[list[Pose]]]]:
    """Gives a function from a video or a landmark file to its frames."""
    with ExitStack() as opened:

        @cache
        def pose_model() -> PoseModel:
            return opened.enter_context(open_pose_model(find_chromium(settings.chromium), asset("page/assets")))

        def read(path: Path) -> list[list[Pose]]:
            try:
                if path.exists() and not path.is_file():
                    raise InputError(f"{path} is not a file: name each video or landmark file.")
                if holds_landmarks(path):
                    return read_frames(path)
            except OSError as error:
                raise InputError(f"Could not read {path}: {error.strerror}.") from error
            pictures = read_pictures(path)
            # What is no video at all says so before a browser is started for it.
            opening = list(islice(pictures, 2))
            return list(pose_model().frames(chain(opening, pictures)))

        yield read
