"""Loopback stand-ins for the web services behind the story models."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STALL = object()


@dataclass(frozen=True)
class Raw:
    status: int
    body: object
    """Bytes as they are, a list as server-sent events, and anything else as JSON."""


@dataclass
class Service:
    """Speaks as OpenAI or Gemini, by the path. `answer` takes a request's body and gives text, Raw or STALL."""

    answer: object
    url: str = ""
    requests: list = field(default_factory=list)
    """Each one's path, headers and body."""
    closing: threading.Event = field(default_factory=threading.Event)


def in_turn(*answers):
    """The last is given for ever."""
    waiting = list(answers)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def _events(path, text):
    pieces = [text[at : at + 5] for at in range(0, len(text), 5)]
    if ":streamGenerateContent" in path:
        return [{"candidates": [{"content": {"role": "model", "parts": [{"text": piece}]}}]} for piece in pieces]
    return [{"choices": [{"index": 0, "delta": {"content": piece}}]} for piece in pieces]


@contextmanager
def model_service(answer):
    service = Service(answer)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            service.requests.append((self.path, self.headers, body))
            reply = service.answer(body)
            if reply is STALL:
                service.closing.wait()
                return
            if isinstance(reply, str):
                reply = Raw(200, _events(self.path, reply))
            kind, content = "application/json", reply.body
            if isinstance(content, list):
                kind, content = "text/event-stream", "".join(f"data: {json.dumps(e)}\n\n" for e in content).encode()
            with suppress(ConnectionError):
                self.send_response(reply.status)
                self.send_header("Content-Type", kind)
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        service.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield service
        finally:
            service.closing.set()
            server.shutdown()
