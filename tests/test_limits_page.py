"""docs/limits.md against the source."""

import re
from pathlib import Path

from goodfellow.core.settings import Settings
from goodfellow.kiosk.hosting import capacity
from goodfellow.kiosk.memory.menus import MOST_NICKNAMES
from goodfellow.kiosk.order.names import MOST_CHARACTERS
from goodfellow.kiosk.order.understand import MOST_OF_AN_ITEM
from goodfellow.kiosk.routes import console, speech
from goodfellow.kiosk.wire import agent
from goodfellow.server import app
from goodfellow.server.middleware import authentication, limits
from goodfellow.server.runtime import connections, main_server
from goodfellow.store.access import keys
from goodfellow.tales.family import family
from goodfellow.tales.family.heroes import workshop
from goodfellow.tales.family.storybook import bookcase
from goodfellow.tales.routes import books, chat_stream, proxy
from goodfellow.tales.routes.grown_ups import corner
from goodfellow.tales.routes.mirror import connection, messages, seats
from goodfellow.tales.story import wish
from goodfellow.tales.studio import ports

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
KIB, MIB = 2**10, 2**20


def test_the_numbers_are_the_servers_own():
    settings = Settings()
    enforced = {
        "A caller's requests": [settings.requests_per_minute],
        "A caller's open requests, streams and sockets": [settings.open_per_caller],
        "Requests without a sign-in, from one address": [authentication.STRANGERS_REQUESTS_PER_MINUTE],
        "Connections to the server": [settings.max_connections],
        "A URL": [limits.MAX_URL_BYTES / KIB],
        "Headers": [limits.MAX_HEADER_BYTES / KIB, connections.HEADERS_DEADLINE_S],
        "A body, unless it is named below": [app.MAX_BODY_BYTES / KIB],
        "A body's pace": [limits.BODY_PATIENCE_S, limits.SLOWEST_BODY_BYTES_PER_S / KIB],
        "Any socket's message": [main_server.MAX_SOCKET_MESSAGE_BYTES / MIB],
        "An owner's tokens and devices": [keys.MOST_KEYS],
        "An owner's unused pairing codes": [keys.MOST_OPEN_CODES],
        "Stories that wait": [seats.MOST_WAITING],
        "A household's stories, told or waiting": [seats.MOST_A_HOUSEHOLD],
        "A story's message": [connection.MAX_MESSAGE_BYTES / KIB],
        "A story's messages": [connection.MESSAGES_A_SECOND, connection.MESSAGES_IN_A_BURST],
        "A story's sound": [connection.SOUND_S_A_SECOND, connection.SOUND_S_IN_A_BURST],
        "Typed words": [messages.MAX_TYPED_CHARS],
        "A topic": [wish.MAX_TOPIC_CHARS],
        "A household's children": [family.MAX_CHILDREN],
        "A child's banned topics": [wish.MAX_BANNED_TOPICS],
        "A hero's photo": [ports.MAX_PHOTO_MEGABYTES, ports.MAX_PHOTO_MEGAPIXELS],
        "Connections to `/ws/proxy`": [proxy.MAX_PIPES],
        "A message to `/ws/proxy`": [proxy.MAX_MESSAGE_BYTES / KIB],
        "An order": [MOST_CHARACTERS, MOST_OF_AN_ITEM],
        "An answer or a change of mind": [agent.MAX_RESPONSE_CHARACTERS],
        "A recording": [speech.MAX_UPLOAD_BYTES / MIB, speech.MAX_ORDER_S],
        "A sentence to speak": [speech.MAX_SENTENCE_CHARACTERS],
        "Orders running": [settings.max_orders],
        "Of those, one shop's": [settings.max_orders_per_shop],
        "A shop's nicknames": [MOST_NICKNAMES],
        "Stories asked of `/api/chat_stream`": [chat_stream.MAX_DRAFTS],
        "Previews": [chat_stream.MAX_DRAFTS],
        "Lines of books to read aloud": [books.MAX_WAITING_TO_READ],
        "Books' music and PDFs": [books.MAX_WAITING_TO_PRINT],
        "Books' missing pictures": [bookcase.MAX_WAITING_PICTURES],
        "Nicknames to say": [corner.MAX_WAITING_NAMES],
        "Steps in the workshop": [workshop.MAX_JOBS],
        "The workshop's sketches": [workshop.MAX_SKETCHES],
        "New orders to read": [capacity.MORE_TO_READ],
        "A customer's words with no question open": [console.MAX_WAITING_ASIDES],
        "Recordings to hear": [speech.MAX_WAITING],
        "Sentences to speak": [speech.MAX_WAITING_TO_SPEAK],
    }
    rows = re.findall(r"^\| (.+?) \| (.+?) \|", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    stated = {what: [int(number) for number in re.findall(r"\d+", limit.replace(",", ""))] for what, limit in rows}

    assert {what: stated.get(what, [])[: len(numbers)] for what, numbers in enforced.items()} == enforced
