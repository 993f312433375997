"""The proxy, between the real SDK or a plain socket and loopback stand-ins for Vertex AI and Google's sign-in."""

import asyncio
import json
import ssl
import threading
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google import genai
from google.auth import jwt
from websockets import connect
from websockets.asyncio.server import serve
from websockets.exceptions import InvalidStatus

from goodfellow.access.cookies import UNLOCK
from goodfellow.core.settings import Settings
from goodfellow.tales.routes.proxy import MAX_MESSAGE_BYTES, MAX_PIPES, Vertex, proxy_router
from goodfellow.wiring.tales.providers import cloud_router
from tests.support.server.serving import client_of, unlock
from tests.support.services.gemini_live import write_certificate
from tests.support.store.local import open_database
from tests.support.tales.households import households_of

SECRET, TOKEN = "a-secret-for-the-proxy", "googles-access-token"
SIGNED_IN = {"Authorization": f"Bearer {SECRET}"}
MODEL = "projects/p/locations/us-central1/publishers/google/models/gemini-live"


class VertexAi:
    """Answers a setup and a text as the service does, closes when told to, and sends anything else back."""

    def __init__(self):
        self.requests, self.received, self.sockets = [], [], []

    @asynccontextmanager
    async def serving(self):
        async with serve(self._converse, "127.0.0.1", 0, process_request=self._admit) as server:
            yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"

    def _admit(self, socket, request):
        self.requests.append(request)
        return None if request.headers["Authorization"] == f"Bearer {TOKEN}" else socket.respond(401, "")

    async def _converse(self, socket):
        self.sockets.append(socket)
        async for message in socket:
            self.received.append(message)
            if message == "close":
                await socket.close(1007, "Request contains an invalid argument.")
            elif message == "vanish":
                socket.transport.abort()
            elif str(message).startswith('{"setup"'):
                await socket.send(b'{"setupComplete": {}}')
            elif "realtime_input" in str(message):
                await socket.send(b'{"serverContent": {"outputTranscription": {"text": "Hi."}, "turnComplete": true}}')
            else:
                await socket.send(message)


@contextmanager
def giving_tokens(requests, status=200):
    class Tokens(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.headers, self.rfile.read(int(self.headers.get("Content-Length", 0)))))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps({"access_token": TOKEN, "expires_in": 3600}).encode())

        def do_GET(self):
            self.do_POST()

    with ThreadingHTTPServer(("127.0.0.1", 0), Tokens) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@asynccontextmanager
async def behind_tls(client, certificate):
    """The SDK cannot dial a plain ws:// address."""

    async def pour(reader, writer):
        with closing(writer), suppress(OSError):
            while block := await reader.read(65536):
                writer.write(block)

    async def forward(reader, writer):
        inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", client.base_url.port)
        await asyncio.gather(pour(reader, inner_writer), pour(inner_reader, writer))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    async with await asyncio.start_server(forward, "127.0.0.1", 0, ssl=tls) as front:
        yield f"wss://127.0.0.1:{front.sockets[0].getsockname()[1]}/ws/proxy"


def dialled(client, headers=SIGNED_IN):
    return connect(f"ws://{client.base_url.netloc.decode()}/ws/proxy", proxy=None, additional_headers=headers)


@pytest.fixture(autouse=True)
def operator_token(monkeypatch):
    monkeypatch.setenv("GOODFELLOW_OPERATOR_TOKEN", SECRET)


@pytest.fixture
async def vertex():
    async with (vertex := VertexAi()).serving() as host:
        vertex.host = host
        yield vertex


@pytest.fixture
def piping(vertex, caplog):
    """`async with piping() as dial`. Any error that Goodfellow's server logs fails the test."""

    @asynccontextmanager
    async def piping(token=TOKEN, **changes):
        found = replace(Vertex(f"ws://{vertex.host}", lambda: asyncio.sleep(0, token)), **changes)
        async with client_of(proxy_router(lambda: found)) as client:
            yield lambda: dialled(client)
        assert [one.message for one in caplog.records if one.levelname == "ERROR" and "uvicorn" in one.name] == []

    return piping


@pytest.fixture
def wired(store, vertex, monkeypatch):
    def wired(**environment):
        usual = {"GOODFELLOW_LIVE_PROXY": "true", "NO_PROXY": "127.0.0.1"}
        for name, value in (usual | {"GOOGLE_VERTEX_BASE_URL": f"http://{vertex.host}"} | environment).items():
            monkeypatch.setenv(name, value)
        return client_of(cloud_router(Settings(), households_of(store)))

    return wired


async def farewell(link, *messages):
    for message in messages:
        await link.send(message)
    await link.wait_closed()
    return link.close_code, link.close_reason


async def test_the_real_sdk_talks_through_it_on_a_service_account_that_stays_on_the_server(wired, vertex, tmp_path):
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    key_file, asked, said = tmp_path / "key.json", [], []
    with giving_tokens(asked) as tokens:
        key = {"client_email": "puck@p.example", "private_key": pem.decode(), "token_uri": f"{tokens}/token"}
        key_file.write_text(json.dumps(key), encoding="utf-8-sig")
        certificate = write_certificate(tmp_path / "loopback.pem")
        environment = {"GOOGLE_APPLICATION_CREDENTIALS": str(key_file), "SSL_CERT_FILE": str(certificate)}
        async with wired(**environment) as client, behind_tls(client, certificate) as url:
            options = {"base_url": url, "headers": dict(SIGNED_IN)}
            sdk = genai.Client(vertexai=True, http_options=options | {"async_client_args": {"proxy": None}})
            for _ in range(2):
                async with sdk.aio.live.connect(model=MODEL) as session:
                    await session.send_realtime_input(text="Hello")
                    said += [message.server_content.output_transcription.text async for message in session.receive()]

    ((_, grant),) = asked
    assert "cloud-platform" in jwt.decode(parse_qs(grant.decode())["assertion"][0], verify=False)["scope"]
    assert said == ["Hi.", "Hi."]
    assert vertex.requests[0].path == "/ws/google.cloud.aiplatform.v1beta1.LlmBidiService/BidiGenerateContent"
    assert json.loads(vertex.received[0])["setup"]["model"] == MODEL
    assert SECRET not in f"{vertex.requests} {vertex.received}"


@pytest.mark.parametrize(("status", "code"), [(200, 1007), (404, 1011)])
async def test_on_cloud_run_the_token_comes_from_the_metadata_server(wired, status, code):
    with giving_tokens(asked := [], status) as address:
        environment = {"K_SERVICE": "goodfellow", "GCE_METADATA_HOST": address.removeprefix("http://")}
        async with wired(**environment) as client, dialled(client) as link:
            assert (await farewell(link, "close"))[0] == code

    assert [headers["Metadata-Flavor"] for headers, _ in asked] == ["Google"]


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"GOODFELLOW_LIVE_PROXY": ""}, "is off"),
        ({}, "no credentials"),
        ({"GOOGLE_APPLICATION_CREDENTIALS": __file__}, "service account's JSON key"),
        ({"GOOGLE_CLOUD_LOCATION": "no such region"}, "GOOGLE_CLOUD_LOCATION"),
        ({"GOOGLE_VERTEX_BASE_URL": "no address"}, "GOOGLE_VERTEX_BASE_URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_it_is_off_unless_it_is_fully_set_up_and_looks_for_no_credentials(wired, vertex, environment, cause):
    with giving_tokens(asked := []) as metadata:
        environment = environment | {"GCE_METADATA_HOST": metadata.removeprefix("http://")}
        async with wired(**environment) as client, dialled(client) as link:
            assert cause in (await farewell(link))[1]

    assert (vertex.requests, asked) == ([], [])


async def test_google_is_dialled_only_for_a_token_or_the_pin(vertex, tmp_path):
    router = proxy_router(lambda: Vertex(f"ws://{vertex.host}", lambda: asyncio.sleep(0, TOKEN)))
    with open_database(tmp_path) as database:
        async with client_of(router, database=database) as client:
            await unlock(client)
            async with dialled(client, {}) as link:
                assert (await farewell(link))[0] == 1008
            with pytest.raises(InvalidStatus, match="403"):
                await dialled(client, {"Authorization": f"Bearer {SECRET}x"})
            assert vertex.requests == []

            async with dialled(client, {"Cookie": f"{UNLOCK}={client.cookies[UNLOCK]}"}) as link:
                assert (await farewell(link, "close"))[0] == 1007


async def test_messages_pass_unchanged_and_leaving_hangs_up_on_google(piping, vertex):
    async with piping() as dial, dial() as link:
        for message in ("안녕 {", b"\0\xff", "x" * MAX_MESSAGE_BYTES):
            await link.send(message)
            assert await link.recv() == message

    await vertex.sockets[0].wait_closed()
    assert len(vertex.received) == 3


@pytest.mark.parametrize(
    ("changes", "messages", "code", "cause"),
    [
        ({}, ["close"], 1007, "invalid argument"),
        ({}, ["vanish"], 1011, "was lost"),
        ({}, [bytes(MAX_MESSAGE_BYTES + 1)], 1008, "at most"),
        ({"token": "expired"}, [], 1011, "refused the server's credentials (401)"),
        ({"life_s": 0.01}, [], 1011, "open too long"),
        ({"opening_s": 0.3, "access_token": asyncio.Event().wait}, [], 1011, "in time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_every_ending_is_explained(piping, changes, messages, code, cause):
    async with piping(**changes) as dial, dial() as link:
        closed_with, reason = await farewell(link, *messages)

    assert (closed_with, cause in reason) == (code, True)


async def test_one_connection_too_many_is_refused(piping):
    async with piping() as dial, AsyncExitStack() as links:
        for _ in range(MAX_PIPES):
            link = await links.enter_async_context(dial())
            await link.send("here")
            await link.recv()
        async with dial() as link:
            assert (await farewell(link))[0] == 1013
