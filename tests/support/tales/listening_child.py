"""A page on a story's socket that plays each line at once, and taps "Done" for each move."""

import json

from websockets import connect

OPENING = json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000})


def dial(url, **options):
    return connect(f"ws{str(url).strip().removeprefix('http')}/ws/puck_live/ada/one", proxy=None, **options)


async def play_until(link, words=None):
    """Gives what came, up to the line with these words, which is left unplayed, or else to the end."""
    await link.send(OPENING)
    received = []
    while (message := json.loads(await link.recv()))["type"] != "story_ended":
        if words and words in message.get("text", ""):
            break
        received.append(message)
        if message["type"] == "line_voiced":
            await link.send(json.dumps({"type": "line_played", "line_id": message["line_id"]}))
        elif message["type"] == "watching_began":
            await link.send(json.dumps({"type": "answer_tapped", "answer": "Done"}))
    return received
