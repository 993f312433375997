"""The real pose model in its worker, with the test as the server and a canvas as the camera."""

import base64
import io
import json

import pytest
from PIL import Image

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.moves.pose import Pose
from goodfellow.tales.moves.watch import RoomCheck
from tests.support.browser.child import ALLOW_DEVICES, FAKE_DEVICES
from tests.support.store.local import open_database
from tests.support.tales.family import enrol
from tests.support.tales.figure import DOWN, UP, draw_figure
from tests.support.tales.server import serving_tales

WALL = (214, 216, 210)
CANVAS_CAMERA = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  let picture;
  setInterval(() => picture && canvas.getContext("2d").drawImage(picture, 0, 0), 100);
  window.film = async (png) => {
    picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (char) => char.charCodeAt(0))]));
  };
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (asked) => (asked.video ? canvas.captureStream() : getUserMedia(asked));
}"""


@pytest.fixture
def url(tmp_path):
    with open_database(tmp_path) as database, serving_tales(database) as url:
        enrol(database.of(LOCAL_OWNER))
        yield url


class Mirror:
    def __init__(self, page, url):
        self._page, self._sockets, self._sent = page, [], []
        page.route_web_socket("**/ws/**", self._connected)
        page.goto(f"{url}/tales")
        page.evaluate(CANVAS_CAMERA)
        self._film(Image.new("RGB", (640, 480), WALL))
        page.get_by_role("button", name="Open the Magic Mirror").click()
        page.get_by_label("You, in the mirror").wait_for()
        while not self._sockets:
            page.wait_for_timeout(100)

    def frames_of(self, picture, challenge_id, count=1):
        self._film(picture)
        # Puck would be talking now, which gives the camera time to show the new picture.
        self._page.wait_for_timeout(2000)
        self._sockets[0].send(json.dumps({"type": "watching_began", "challenge_id": challenge_id}))
        while len(frames := [sent["poses"] for sent in self._sent if sent.get("challenge_id") == challenge_id]) < count:
            self._page.wait_for_timeout(100)
        self._sockets[0].send(json.dumps({"type": "thinking_began"}))
        return [[Pose.model_validate(pose) for pose in poses] for poses in frames]

    def _connected(self, socket):
        self._sockets.append(socket)
        socket.on_message(lambda message: isinstance(message, str) and self._sent.append(json.loads(message)))

    def _film(self, picture):
        png = io.BytesIO()
        picture.save(png, "PNG")
        self._page.evaluate("(png) => film(png)", base64.b64encode(png.getvalue()).decode())


def view_of(poses):
    check = RoomCheck("any")
    check.feed(poses)
    return check.view


def test_each_challenge_sees_the_room_afresh_with_everyone_in_it(url, open_page):
    close_up = draw_figure(DOWN).crop((200, 80, 440, 260)).resize((640, 480))
    far_off = Image.new("RGB", (640, 480), WALL)
    far_off.paste(draw_figure(UP).resize((480, 360)), (160, 120))
    pair = Image.new("RGB", (640, 480))
    for left_px, arms_deg in ((0, DOWN), (320, UP)):
        pair.paste(draw_figure(arms_deg).crop((160, 0, 480, 480)), (left_px, 0))
    mirror = Mirror(open_page("about:blank", flags=[FAKE_DEVICES, ALLOW_DEVICES]), url)

    assert view_of(mirror.frames_of(close_up, "near")[0]) == "too_close"

    (far,) = mirror.frames_of(far_off, "far")[0]
    for joint, drawn_at in {"nose": (0.83, 0.45), "left_wrist": (0.96, 0.34), "right_wrist": (0.71, 0.34)}.items():
        assert far.seen_joints()[joint] == pytest.approx(drawn_at, abs=0.05)

    noses = sorted(pose.landmarks["nose"][0] for pose in mirror.frames_of(pair, "pair", count=3)[-1])
    assert noses == pytest.approx([0.25, 0.75], abs=0.05)

    assert view_of(mirror.frames_of(Image.new("RGB", (640, 480), (12, 12, 12)), "dark")[0]) == "too_dark"
