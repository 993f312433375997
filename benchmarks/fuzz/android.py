"""Both ends of adb, and what a device's commands print."""

import asyncio
import io
import struct
from contextlib import suppress

from hypothesis import strategies as st
from PIL import Image

from benchmarks.fuzz.shapes import floods, garbled, jumbles, mostly
from goodfellow.core.errors import DeviceError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.devices.android import screencap
from goodfellow.kiosk.devices.android.adb_client import AdbClient
from goodfellow.kiosk.devices.android.display import Display, read_display, touched_display_id
from goodfellow.kiosk.devices.android.hierarchy import on_screen, read_dump
from goodfellow.kiosk.devices.android.link import Deadlines, Link
from goodfellow.kiosk.devices.android.occlusion import as_pictured, uncovered
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.daemon import AdbFace
from goodfellow.kiosk.practice.adb.packets import Packet, read_packet
from goodfellow.kiosk.screen.screen import read_screen
from tests.support.kiosk.slate import Slate

_BYTES = st.one_of(st.binary(max_size=4), st.sampled_from([b"\xff" * 4, bytes(4), b"\xff\xff\xff\x7f"]))
_REPORT_PIECES = st.sampled_from(
    [
        *("Physical size: ", "size:", "0", "1", "99999", "x", " ", "\n", "mOverrideDisplayInfo=", "rotation ", "}"),
        *("DisplayViewport{", "orientation=", "displayId=0, uniqueId='local:", "'", "Display ", "sh: ", "not found"),
    ]
)
# A real `dumpsys display` is well under this.
_LONG_REPORT_CHARS = 300_000


def _counted(text):
    return b"OKAY%04x%s" % (len(text), text)


def client(_folder):
    """An adb server on loopback answers our client. Each of its three kinds of answer may be garbled."""

    async def check(answers):
        async def answer(reader, writer):
            with suppress(OSError, asyncio.IncompleteReadError):
                request = await reader.readexactly(int(await reader.readexactly(4), 16))
                if b"transport" in request:
                    writer.write(b"OKAY")
                    await reader.readexactly(int(await reader.readexactly(4), 16))
                writer.write(answers[2 if b"transport" in request else int(b"features" in request)])
            writer.close()

        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            settings = Settings(adb_server_socket=f"tcp:{server.sockets[0].getsockname()[1]}")
            link = Link(AdbClient(settings), "one", Deadlines(reconnect_s=0))
            with suppress(DeviceError):
                await link.connect()
                assert (await link.run("true")).is_missing in (True, False)
                await read_display(link)
                await touched_display_id(link)

    reports = mostly(jumbles(_REPORT_PIECES), floods(_REPORT_PIECES, _LONG_REPORT_CHARS)).map(str.encode)
    outputs = reports.map(lambda text: b"OKAY" + struct.pack("<BI", 1, len(text)) + text + b"\3\1\0\0\0\0")
    answers = st.just(_counted(b"one\tdevice\n")), st.just(_counted(b"shell_v2,cmd")), outputs
    yield st.tuples(*(mostly(answer, garbled(answer, _BYTES)) for answer in answers)), check


_SHELL_WORDS = st.sampled_from(
    [
        *("input", "input tap 50 50;", "input swipe", "input text", "input keyevent", "screencap", "uiautomator dump"),
        *("wm size", "am broadcast -a ADB_INPUT_B64 --es msg", "ime set", "dumpsys display", "cat", "rm", "echo", "-d"),
        *("-p", "/a.png", "50", "-1", "1e308", "nan", "67", "''", "'", '"', "\\", "$", "${", "$?", ";", "&&", "2>&1"),
        *("가", "\0", "\n", "#", "2>", " "),
    ]
)
_SERVICES = st.builds(
    lambda kind, line: f"{kind}{line}".encode(),
    st.sampled_from(["shell:", "exec:", "shell,v2,raw:", "sync:", ""]),
    mostly(jumbles(_SHELL_WORDS, 7, " "), floods(_SHELL_WORDS, 16_000)),
)
_IDS = st.sampled_from([1, 2, 0, 2**32 - 1])
_SYNC = st.builds(struct.pack, st.just("<4sI2s"), st.sampled_from([b"STAT", b"RECV", b"SEND"]), _IDS, st.just(b"/a"))
_PACKETS = st.one_of(
    st.builds(Packet, st.just(b"OPEN"), _IDS, _IDS, _SERVICES),
    st.builds(Packet, st.sampled_from([b"WRTE", b"OKAY", b"CLSE", b"CNXN", b"AUTH"]), _IDS, _IDS, _SYNC | _BYTES),
).map(Packet.encode)


def face(_folder):
    """Whatever one connection has sent, the practice face must greet the next."""
    greeting = Packet(b"CNXN", 0x01000001, 4096).encode()

    async def check(packets):
        async with AdbFace(Android(Slate())).listening() as listening:
            reader, writer = await asyncio.open_connection(*listening.serial.split(":"))
            with suppress(OSError):
                for packet in [greeting, *packets]:
                    writer.write(packet)
                    await asyncio.sleep(0.001)
            writer.close()
            reader, writer = await asyncio.open_connection(*listening.serial.split(":"))
            writer.write(greeting)
            assert (await read_packet(reader)).command == b"CNXN"
            writer.close()

    yield st.lists(mostly(_PACKETS, garbled(_PACKETS, _BYTES)), max_size=8), check


_EDGES = st.sampled_from([0, 240, 400, 10, 50, 100, 120, 1, -5, 999_999_999])
_WORDS = st.sampled_from(
    [
        *("Latte", "4,500원", "$3.50", "Total", "합계", "OK", "+", "-", "1", "0", "x2", "Checkout", "담기", "Size"),
        *("&#10;", "&#55357;", "²", "٣", "9" * 30, ",", ".", "원", "$", "(", "sold out", " "),
    ]
)
_KINDS = ["View", "TextView", "Button", "EditText", "Spinner", "WebView", "ListView", "ViewPager", "DrawerLayout"]
_FLAGS = ["clickable", "scrollable", "checkable", "selected", "focused", "password"]
_TAGS = st.builds(
    lambda kind, edges, field, words, flags: (
        '<node class="android.{}" bounds="[{},{}][{},{}]" {}="{}"'.format(kind, *edges, field, words)
        + "".join(f' {flag}="true"' for flag in sorted(flags))
        + ">"
    ),
    st.sampled_from(_KINDS),
    st.tuples(_EDGES, _EDGES, _EDGES, _EDGES).map(lambda at: (*map(min, at[:2], at[2:]), *map(max, at[:2], at[2:]))),
    st.sampled_from(["text", "content-desc", "hint"]),
    mostly(jumbles(_WORDS, 3, " "), floods(_WORDS, 500)),
    st.sets(st.sampled_from(_FLAGS), max_size=2),
)
_NODES = st.recursive(
    _TAGS.map(lambda tag: f"{tag}</node>"),
    lambda nodes: st.builds(lambda tag, inner: f"{tag}{inner}</node>", _TAGS, jumbles(nodes, 5)),
    max_leaves=12,
)


def dumps(_folder):
    """From the XML to what the agent makes of the screen."""
    screen, picture = Box(0, 0, 240, 400), Image.effect_noise((240, 400), 50).convert("RGB")

    def check(content):
        if dump := read_dump(content, screen):
            tree = uncovered(on_screen(dump.window, screen))
            read_screen(as_pictured(tree, picture) or tree)

    deep = st.builds(lambda tag, depth: tag * depth + "</node>" * depth, _TAGS, st.sampled_from([99, 2999]))
    wide = st.builds(lambda tag, count: f"{tag}</node>" * count, _TAGS, st.sampled_from([300, 2999]))
    wholes = mostly(jumbles(_NODES, 4), mostly(deep, wide)).map(lambda xml: f"<hierarchy>{xml}</hierarchy>".encode())
    yield mostly(wholes, garbled(wholes, _BYTES)), check


def _png(mode, size):
    Image.new(mode, size, 1).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _raw(size, pixel_format, pixel_bytes):
    return struct.pack("<4I", *size, pixel_format, 1) + b"\x40" * (size[0] * size[1] * pixel_bytes)


def screencaps(_folder):
    def check(case):
        output, display = case
        if picture := screencap.decode(output):
            fitted = display.fit(picture)
            assert (fitted.mode, min(fitted.size) > 0) == ("RGB", True)
            screencap.is_black(fitted)
            screencap.difference(picture, fitted)

    sizes = st.tuples(*[st.sampled_from([1, 2, 3, 24, 40, 400])] * 2)
    captures = st.one_of(
        st.builds(_png, st.sampled_from(["RGBA", "RGB", "P", "1", "LA", "I;16"]), sizes),
        st.builds(_raw, sizes, st.integers(0, 6), st.integers(2, 4)),
    )
    outputs = st.builds(bytes.__add__, st.sampled_from([b"", b"warning\n", b"\n" * 2000]), garbled(captures, _BYTES))
    yield st.tuples(outputs, st.builds(Display, st.none() | sizes, st.none() | st.integers(0, 3))), check
