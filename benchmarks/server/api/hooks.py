"""Loaded by Schemathesis. Most made-up ids are changed for real ones, so that requests get past the 404s."""

import io
import json
import os
import wave
import zlib

import schemathesis

_ONE_IN = 4


def _recording():
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(bytes(range(256)) * 50)
    return content.getvalue()


REAL = json.loads(os.environ["BENCH_IDS"])


@schemathesis.hook
def before_call(_context, case, _options):
    # By the case's own content, so that a request that is sent again is the same.
    if zlib.crc32(ascii((case.path_parameters, case.query, case.body)).encode()) % _ONE_IN == 0:
        return
    folder = case.operation.path.split("/")[-2]
    real = REAL | ({"file": _recording()} if case.media_type == "multipart/form-data" else {})
    for fields in (case.path_parameters, case.query, case.body):
        for name in fields if isinstance(fields, dict) else ():
            fields[name] = real.get(f"{folder}/{name}") or real.get(name) or fields[name]
