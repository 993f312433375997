"""A real S3-compatible server, which checks signatures, and a stand-in for Google Cloud Storage. Both on loopback."""

import itertools
import json
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from tests.support.store.postgres import free_port

KEY_ID, SECRET = "goodfellow-tests", "a-secret-of-the-tests"
TOKEN = "token-from-the-stand-in"


def rclone_program():
    """One new enough to serve S3, or None."""
    own = Path(__file__).parents[3] / ".tools" / "rclone" / "bin"
    found = shutil.which("rclone", path=own) or shutil.which("rclone")
    served = found and subprocess.run([found, "serve", "--help"], capture_output=True, encoding="utf-8").stdout
    return found if served and " s3 " in served else None


class S3:
    """Each folder in `root` is a bucket."""

    def __init__(self, program, root):
        self.root, self._port = root, free_port()
        self._program, self._process, self._numbers = program, None, itertools.count()

    def start(self):
        options = f"--addr 127.0.0.1:{self._port} --auth-key {KEY_ID},{SECRET} --dir-cache-time 0s --quiet"
        self._process = subprocess.Popen(
            [self._program, "serve", "s3", self.root, "--config", os.devnull, *options.split()],
            stderr=subprocess.DEVNULL,
        )
        while self._process.poll() is None:
            try:
                return socket.create_connection(("127.0.0.1", self._port)).close()
            except OSError:
                time.sleep(0.03)
        raise RuntimeError("rclone did not start.")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def new_bucket(self):
        """The environment variables that lead to an empty one."""
        name = f"bucket-{next(self._numbers)}"
        (self.root / name).mkdir()
        return {
            "GOODFELLOW_MEDIA_URL": f"s3://{name}",
            "GOODFELLOW_MEDIA_ENDPOINT": f"http://127.0.0.1:{self._port}",
            "AWS_ACCESS_KEY_ID": KEY_ID,
            "AWS_SECRET_ACCESS_KEY": SECRET,
        }


@contextmanager
def running_s3(program, root):
    server = S3(program, root)
    try:
        server.start()
        yield server
    finally:
        server.stop()


class GoogleStorage(ThreadingHTTPServer):
    """The XML API's four calls on one bucket, with tokens for Cloud Run and for a service account that signs well."""

    BUCKET, PAGE = "pictures", 2

    def __init__(self, key_file):
        from cryptography.hazmat.primitives import serialization as keys
        from cryptography.hazmat.primitives.asymmetric import rsa

        super().__init__(("127.0.0.1", 0), _GoogleRequest)
        self.objects, self.gives_tokens = {}, True
        self._key_file, self._host = key_file, f"127.0.0.1:{self.server_port}"
        key = rsa.generate_private_key(65537, 2048)
        self.public_key = key.public_key().public_bytes(keys.Encoding.PEM, keys.PublicFormat.SubjectPublicKeyInfo)
        private = key.private_bytes(keys.Encoding.PEM, keys.PrivateFormat.PKCS8, keys.NoEncryption()).decode()
        account = {"type": "service_account", "private_key_id": "1", "client_email": "tests@example.com"}
        account |= {"private_key": private, "token_uri": f"http://{self._host}/token"}
        key_file.write_text(json.dumps(account), encoding="utf-8")

    def environment(self, *, on_cloud_run=False):
        place = {
            "GOODFELLOW_MEDIA_URL": f"gs://{self.BUCKET}/ours",
            "GOODFELLOW_MEDIA_ENDPOINT": f"http://{self._host}",
        }
        who = {"K_SERVICE": "tests"} if on_cloud_run else {"GOOGLE_APPLICATION_CREDENTIALS": str(self._key_file)}
        return place | who | {"GCE_METADATA_HOST": self._host}


class _GoogleRequest(BaseHTTPRequestHandler):
    def do_GET(self):
        address, objects = urlsplit(self.path), self.server.objects
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        bucket, _, name = unquote(address.path).lstrip("/").partition("/")
        if bucket in ("computeMetadata", "token"):
            is_given = self._is_signed(content) if bucket == "token" else self.headers["Metadata-Flavor"] == "Google"
            token = json.dumps({"access_token": TOKEN, "expires_in": 3600}).encode()
            self._reply(*((200, token) if is_given and self.server.gives_tokens else (400,)))
        elif self.headers["Authorization"] != f"Bearer {TOKEN}":
            self._reply(401)
        elif bucket != self.server.BUCKET:
            self._reply(404)
        elif not name:
            self._list({key: value for key, (value,) in parse_qs(address.query).items()})
        elif self.command == "PUT":
            objects[name] = content, datetime.now(UTC)
            self._reply(200)
        elif name not in objects:
            self._reply(404)
        elif self.command == "DELETE":
            del objects[name]
            self._reply(204)
        else:
            self._reply(200, *objects[name])

    do_PUT = do_POST = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *_):
        pass

    def _is_signed(self, form):
        from google.auth import jwt

        try:
            return bool(jwt.decode(parse_qs(form.decode())["assertion"][0], self.server.public_key))
        except ValueError:
            return False

    def _list(self, query):
        objects, after = dict(self.server.objects), query.get("continuation-token", "")
        names = sorted(name for name in objects if name.startswith(query.get("prefix", "")) and name > after)
        page = names[: self.server.PAGE]
        listed = "".join(
            f"<Contents><Key>{name}</Key><Size>{len(objects[name][0])}</Size>"
            f"<LastModified>{objects[name][1].isoformat()}</LastModified></Contents>"
            for name in page
        )
        more = f"<NextContinuationToken>{page[-1]}</NextContinuationToken>" if page != names else ""
        self._reply(200, f"<ListBucketResult>{listed}{more}</ListBucketResult>".encode())

    def _reply(self, status, content=b"", written_at=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Connection", "close")
        self.send_header("ETag", '"1"')
        self.send_header("Last-Modified", format_datetime(written_at or datetime.now(UTC), usegmt=True))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def running_google_storage(key_file):
    with GoogleStorage(key_file) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield server
        finally:
            server.shutdown()
