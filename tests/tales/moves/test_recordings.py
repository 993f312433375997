import io
import json
import math
import subprocess

import av
import pytest
from PIL import Image

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.tales.moves.counting import count_moves
from goodfellow.tales.moves.recordings.video import read_pictures
from goodfellow.wiring.tales.moves import recording_reader
from tests.support.server.serving import GOODFELLOW
from tests.support.tales.figure import DOWN, UP, doing, draw_figure, standing

JUMPS = [pose.model_dump(exclude={"brightness"}) for pose in doing("jump")]


def lines(frames):
    return "".join(json.dumps(frame) + "\n" for frame in frames)


def with_joints(change):
    return lines(frame | {"landmarks": change(frame["landmarks"])} for frame in JUMPS)


def read(path):
    with recording_reader(Settings()) as read_recording:
        return read_recording(path)


def write_video(path, pictures, *, fps, turned_deg=0):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(
            "mpeg4", rate=fps, width=pictures[0].width, height=pictures[0].height, bit_rate=4_000_000
        )
        stream.set_display_rotation(turned_deg)
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_image(picture)))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        lines(JUMPS).encode("utf-8-sig"),
        lines(JUMPS).replace("\n", "\r\n\r\n").encode("utf-16"),
        lines(frame | {"t": frame["t"] + 1.7e9, "note": "é"} for frame in JUMPS).strip().encode(),
        with_joints(lambda found: found | {"left_pinky": [0, 0, 1], "nose": None}).encode(),
        with_joints(lambda found: found | {"left_wrist": [math.nan] * 3}).encode(),
        with_joints(lambda found: {name.upper(): [x, y, -0.3, seen] for name, (x, y, seen) in found.items()}).encode(),
        with_joints(lambda found: {name: [x, y] for name, (x, y, _) in found.items()}).encode(),
        lines([JUMPS[0] | {"landmarks": None}, *JUMPS[1:]]).encode(),
        lines(
            frame
            for both in zip(standing(9, feet=(0.2, 0.9)), JUMPS, strict=False)
            for frame in (both[0].model_dump(), both[1])
        ).encode(),
    ],
    ids=[
        "mark",
        "powershell",
        "clock time",
        "other names",
        "NaN",
        "with depth",
        "no visibility",
        "nobody",
        "two people",
    ],
)
def test_landmarks_as_programs_save_them_count_the_same(tmp_path, content):
    (tmp_path / "jumps.txt").write_bytes(content)
    assert count_moves(read(tmp_path / "jumps.txt"))["jump"] == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n", "is empty"),
        (lines(JUMPS[:2]) + '{"t": 3, "asp', "line 3: each line must be JSON"),
        ("[1, 2]", "line 1: each line must be JSON"),
        ("[" * 60_000, "line 1: each line must be JSON"),
        ("{" + " " * 70_000, "65,536 characters"),
        ('{"t": 0, "landmarks": {}}', '"aspect" is wrong'),
        (with_joints(lambda _: {"nose": "here"}), '"landmarks nose" is wrong'),
        (lines(JUMPS * 2), "goes back"),
        (lines(frame | {"t": 1000 * frame["t"]} for frame in JUMPS), "in seconds"),
        (with_joints(lambda found: {name: [640 * x, 480 * y, 1] for name, (x, y, _) in found.items()}), "pixels"),
    ],
    ids=lambda text: text[:20],
)
def test_landmarks_that_cannot_be_used_name_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "bad.jsonl")


def test_what_is_no_recording_names_the_cause(tmp_path):
    draw_figure(UP).save(tmp_path / "photo.png")
    write_video(tmp_path / "clip.mp4", [Image.new("RGB", (64, 48))] * 9, fps=15)
    write_video(tmp_path / "long.mp4", [Image.new("RGB", (16, 16))] * 602, fps=1)
    (tmp_path / "noise.mp4").write_bytes(bytes(range(256)) * 40)
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("jump three times\n" * 500, encoding="utf-8")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile clip.mp4\n", encoding="utf-8")
    causes = {"photo.png": "still picture", "long.mp4": "10 minutes", "gone.mp4": "Could not read", "": "not a file"}
    for name, cause in (causes | dict.fromkeys(["noise.mp4", "empty.mp4", "notes.txt", "list.mp4"], "video")).items():
        with pytest.raises(InputError, match=cause):
            read(tmp_path / name)


def test_a_video_is_turned_upright_thinned_and_parted_at_its_cuts(tmp_path):
    lit_above = Image.new("RGB", (48, 64))
    lit_above.paste("white", (0, 0, 48, 32))
    on_its_side, title = lit_above.rotate(90, expand=True), Image.new("RGB", (64, 48), "grey")
    video = write_video(tmp_path / "phone.mp4", [on_its_side] * 60 + [title] * 60, fps=60, turned_deg=-90)

    pictures = list(read_pictures(video))

    first = Image.open(io.BytesIO(pictures[0].jpeg)).convert("L")
    assert first.size == (480, 640)
    assert min(first.getpixel((x, 100)) for x in (50, 430)) > 200
    assert len(pictures) == 30
    assert [picture.t for picture in pictures if picture.after_cut] == [0, 1]


def test_the_command_counts_videos_and_landmarks_and_goes_on_past_a_bad_file(tmp_path, chromium):
    title, down, up = Image.new("RGB", (640, 480), "white"), draw_figure(DOWN), draw_figure(UP)
    write_video(tmp_path / "reach up.mp4", [title] * 2 + [down] * 3 + [up] * 7, fps=8)
    (tmp_path / "jumps.jsonl").write_text(lines(JUMPS), encoding="utf-8")
    command = [*GOODFELLOW, "tales", "moves", "reach up.mp4", "gone.mp4", "./jumps.jsonl", "--json"]

    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)

    reports = [json.loads(line) for line in result.stdout.splitlines()]
    made = {report["file"]: {name: count for name, count in report["moves"].items() if count} for report in reports}
    assert made == {"reach up.mp4": {"arms_up": 1}, "./jumps.jsonl": {"jump": 3}}
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "gone.mp4" in result.stderr
