"""The adb face, as the adb program and as careless or broken peers meet it."""

import asyncio
import io
import struct
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from goodfellow.core.errors import InputError
from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.daemon import AdbFace
from goodfellow.kiosk.practice.adb.packets import Packet, read_packet
from goodfellow.kiosk.practice.adb.shell import run_line
from tests.support.kiosk.slate import Slate


@pytest.fixture
async def on_device(adb, show, slate):
    face = await show(slate)
    assert b"connected to" in (await asyncio.to_thread(adb.run, "connect", face.serial)).stdout
    return lambda *words: asyncio.to_thread(adb.run, "-s", face.serial, *words)


async def test_the_adb_program_gets_what_android_would_give(on_device, slate, tmp_path):
    png = (await on_device("exec-out", "screencap", "-p")).stdout
    raw = (await on_device("exec-out", "screencap")).stdout
    dumped = await on_device("shell", "uiautomator dump && wm size")
    await on_device("pull", "/sdcard/window_dump.xml", tmp_path)

    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == (await slate.screenshot()).tobytes()
    assert (struct.unpack_from("<3I", raw), len(raw)) == ((240, 400, 1), 16 + 240 * 400 * 4)
    assert dumped.stdout == b"UI hierchary dumped to: /sdcard/window_dump.xml\nPhysical size: 240x400\n"
    button = ElementTree.parse(tmp_path / "window_dump.xml").find(".//node[@text='Go']")
    assert (button.get("bounds"), button.get("clickable")) == ("[180,350][220,380]", "true")


@pytest.mark.parametrize(
    ("typed", "arrives"),
    [
        ("a b", "a"),
        ("a$b", "a"),
        ("~/a", "/data/a"),
        ("50%s", "50 "),
        ("#1", ""),
        ("불고기", ""),
        ("a\\ \"b\"';'", "a b;"),
    ],
)
async def test_careless_typing_goes_wrong_as_on_android(on_device, slate, typed, arrives):
    await on_device("shell", f"input tap 50 50; input text {typed}")

    assert slate.value == f"old{arrives}"


async def test_a_failed_dump_exits_well_and_leaves_the_old_file(on_device):
    await on_device("shell", "uiautomator dump; setprop debug.faults failing_dump")

    failure = await on_device("shell", "uiautomator dump")

    assert (failure.returncode, failure.stderr) == (0, b"ERROR: could not get idle state.\n")
    assert b"Welcome" in (await on_device("exec-out", "cat", "/sdcard/window_dump.xml")).stdout


async def test_only_shell_v2_has_exit_codes(on_device):
    assert (await on_device("shell", "nothing")).returncode == 127
    assert (await on_device("shell", "setprop debug.faults nonsense")).returncode == 1
    bare = await on_device("exec-out", "nothing")
    assert (bare.returncode, bare.stdout) == (0, b"/system/bin/sh: nothing: inaccessible or not found\n")


def rubbish(random):
    commands = [b"CNXN", b"AUTH", b"OPEN", b"OKAY", b"WRTE", b"CLSE", b"STLS", b"\xff\0\0\0"]
    payloads = [b"", b"sync:\0", b"shell,v2:\xff'", b"exec:input tap nan 1e999", b"RECV\xff\xff\xff\xff", b"tcp:1"]
    for _ in range(60):
        yield Packet(
            random.choice(commands), random.randrange(4), random.randrange(4), random.choice(payloads)
        ).encode()
    yield random.choice([random.randbytes(64), struct.pack("<4s5I", b"WRTE", 1, 1, 2**31, 0, 0xBAABADA8)])


async def test_rubbish_ends_only_its_own_connection(plug_in, slate):
    device, face = await plug_in(slate)

    for seed in range(20):
        reader, writer = await asyncio.open_connection(*face.serial.split(":"))
        writer.writelines(rubbish(Random(seed)))
        await reader.read()  # Returns only once the face has hung up.
        writer.close()

    assert (await device.screenshot()).size == slate.size
    assert not slate.touches


async def test_a_small_window_is_respected_and_each_write_waits_for_its_okay(slate):
    async with AdbFace(Android(slate)).listening() as face:
        reader, writer = await asyncio.open_connection(*face.serial.split(":"))
        writer.write(Packet(b"CNXN", 0x01000000, 4096, b"host::").encode())
        writer.write(Packet(b"OPEN", 7, 0, b"exec:screencap\0").encode())
        packets = [await read_packet(reader) for _ in range(3)]
        writer.write(Packet(b"OPEN", 8, 0, b"jdwp:1\0").encode())

        assert [packet.command for packet in packets] == [b"CNXN", b"OKAY", b"WRTE"]
        assert len(packets[2].payload) == 4096
        assert await read_packet(reader) == Packet(b"CLSE", 0, 8)
        writer.close()


PIECES = ["input", "tap", "swipe", "text", "screencap", "-d", "am", "broadcast", "-a", "ime", "set", "rm", "cat", "1"]


@given(st.lists(st.sampled_from(PIECES) | st.text("'\"\\;&|$(){}#~>/ \n2-é", max_size=6), max_size=8))
def test_any_command_line_gets_an_exit_code(pieces):
    result = asyncio.run(run_line(" ".join(pieces), Android(Slate()).run))

    assert result.code in (0, 1, 127, 255)


async def test_the_ports_of_emulators_are_refused(slate):
    with pytest.raises(InputError, match="emulators"):
        async with AdbFace(Android(slate)).listening(5555):
            pass
