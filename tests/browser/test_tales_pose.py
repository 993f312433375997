"""The real pose model in its worker, with the test as the server and a canvas as the camera."""

import base64
import io
import json

import pytest
from PIL import Image

from goodfellow.tales.moves.pose import Pose
from tests.support.figure import DOWN, UP, draw_figure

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


def film(page, picture):
    png = io.BytesIO()
    picture.save(png, "PNG")
    page.evaluate("(png) => film(png)", base64.b64encode(png.getvalue()).decode())


def test_a_challenge_starts_with_no_memory_of_where_the_child_was(server, open_page):
    close_up = draw_figure(DOWN).crop((200, 80, 440, 260)).resize((640, 480))
    far_off = Image.new("RGB", (640, 480), (214, 216, 210))
    far_off.paste(draw_figure(UP).resize((480, 360)), (160, 120))
    sockets, sent = [], []

    def connected(socket):
        sockets.append(socket)
        socket.on_message(lambda message: isinstance(message, str) and sent.append(json.loads(message)))

    def first_pose(challenge_id):
        watching = {"type": "watching_began", "challenge_id": challenge_id, "move": "arms_up", "label": "Up!"}
        sockets[0].send(json.dumps(watching))
        while not (poses := [message["pose"] for message in sent if message.get("challenge_id") == challenge_id]):
            page.wait_for_timeout(100)
        sockets[0].send(json.dumps({"type": "thinking_began"}))
        return Pose.model_validate(poses[0])

    page = open_page("about:blank", flags=["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"])
    page.route_web_socket("**/ws/**", connected)
    page.goto(f"{server.url}/tales")
    page.evaluate(CANVAS_CAMERA)
    film(page, close_up)
    page.get_by_role("button", name="Open the Magic Mirror").click()
    page.get_by_label("You, in the mirror").wait_for()
    page.get_by_text("Puck is waking up").wait_for()
    near = first_pose("near")
    assert near.seen("nose")
    assert not near.seen("left_wrist")

    film(page, far_off)
    # Puck would be talking now, which gives the camera time to show the new picture.
    page.wait_for_timeout(3000)
    far = first_pose("far")

    for joint, drawn_at in {"nose": (0.83, 0.45), "left_wrist": (0.96, 0.34), "right_wrist": (0.71, 0.34)}.items():
        assert far.seen(joint) == pytest.approx(drawn_at, abs=0.05)
