"""Finding a device, losing it and getting it back, through the real adb."""

import asyncio
import contextlib
import subprocess
import sys

import pytest

from goodfellow.core.errors import DeviceError, InputError, SetupError
from goodfellow.core.settings.devices import DeviceSettings
from goodfellow.kiosk.devices.android.adb_client import AdbClient
from goodfellow.kiosk.devices.android.device import attach
from goodfellow.kiosk.devices.android.link import Deadlines, check_serial
from goodfellow.kiosk.devices.hold import held
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.practice.adb.faults import Fault
from tests.support.kiosk.adb import adb_environment, free_port
from tests.support.kiosk.slate import Slate, red_spot

IMPATIENT = Deadlines(command_s=2, reconnect_s=0.5)


async def reach(server, serial, deadlines=IMPATIENT):
    async with attach(server, serial, deadlines) as device:
        return device.link.serial


async def test_of_several_devices_only_the_named_one_is_touched(adb, plug_in):
    first, second = Slate(), Slate()
    _, other = await plug_in(first)
    device, face = await plug_in(second)

    await device.tap(second.button.centre)

    assert (first.touches, second.touches) == ([], [("tap", "button")])
    with pytest.raises(InputError, match="More than one") as refusal:
        await reach(adb.client, "")
    assert other.serial in str(refusal.value)
    assert face.serial in str(refusal.value)


async def test_the_only_device_needs_no_serial(adb, show, slate):
    with pytest.raises(DeviceError, match="No Android device is connected"):
        await reach(adb.client, "")
    face = await show(slate)
    await adb.client.query(f"host:connect:{face.serial}")

    assert await reach(adb.client, "") == face.serial


async def test_a_device_that_is_not_there_is_named(adb):
    with pytest.raises(DeviceError, match=r"R58M123 was not found \(connected: none\)"):
        await reach(adb.client, "R58M123")
    with pytest.raises(DeviceError, match=r"No Android device answers at 127\.0\.0\.1"):
        await reach(adb.client, f"127.0.0.1:{free_port()}")


@pytest.mark.parametrize(("fault", "words"), [(Fault.unauthorized, "accept the"), (Fault.offline, "is offline")])
async def test_an_unusable_device_is_explained(adb, show, slate, fault, words):
    face = await show(slate, fault)

    with pytest.raises(DeviceError, match=words):
        await reach(adb.client, face.serial)


@pytest.mark.parametrize("link", [[], [Fault.old_android]], ids=" ".join)
async def test_a_touch_that_is_cut_off_is_not_sent_again(plug_in, slate, link):
    device, _ = await plug_in(slate, Fault.drop_after_touch, *link)

    await device.tap(slate.button.centre)

    assert slate.button.holds(red_spot(await device.screenshot()))
    assert slate.touches == [("tap", "button")]


async def test_a_touch_that_gets_no_answer_is_not_sent_again(plug_in, slate):
    device, face = await plug_in(slate, command_s=2)
    touch = face.android.programs["input"]

    async def hang(words):
        await touch(words)
        await asyncio.Event().wait()

    face.android.programs["input"] = hang

    with pytest.raises(DeviceError, match="did not answer `input`"):
        await device.tap(slate.button.centre)
    assert slate.touches == [("tap", "button")]


async def test_a_device_that_was_disconnected_is_fetched_back(adb, plug_in, slate):
    device, face = await plug_in(slate)

    await adb.client.query(f"host:disconnect:{face.serial}")

    assert slate.button.holds(red_spot(await device.screenshot()))


@pytest.mark.parametrize("has_changed", [False, True])
async def test_a_touch_that_never_left_is_made_only_on_the_screen_that_it_was_meant_for(
    adb, plug_in, slate, has_changed
):
    device, face = await plug_in(slate)
    await device.screenshot()
    await adb.client.query(f"host:disconnect:{face.serial}")
    slate.lines = ["Pay now"] if has_changed else slate.lines

    await device.tap(slate.button.centre)

    assert slate.touches == ([] if has_changed else [("tap", "button")])


async def test_a_device_that_stays_away_is_given_up(plug_in, slate):
    device, face = await plug_in(slate, command_s=2, reconnect_s=0.5)
    face.android.faults.add(Fault.offline)
    face.unplug()

    with pytest.raises(DeviceError, match=r"is offline|did not come back"):
        await device.screenshot()


async def test_one_run_holds_a_device_at_a_time(adb, show, slate):
    face = await show(slate)

    async with attach(adb.client, face.serial):
        for serial in (face.serial, face.serial.replace("127.0.0.1", "localhost"), ""):
            with pytest.raises(DeviceBusyError):
                await reach(adb.client, serial)
    assert await reach(adb.client, face.serial) == face.serial


def test_the_hold_spans_processes_and_ends_with_one_that_is_killed(tmp_path):
    holding = "with held(sys.argv[1]): print(flush=True); input()"
    script = f"import sys\nfrom goodfellow.kiosk.devices.hold import held\n{holding}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, str(tmp_path)], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(DeviceBusyError), held(str(tmp_path)):
            pass
        holder.kill()
    with held(str(tmp_path)):
        assert holder.returncode


async def test_a_server_is_started_if_none_is_running(adb, show, slate, monkeypatch, tmp_path):
    for name, value in adb_environment(free_port(), tmp_path).items():
        monkeypatch.setenv(name, value)
    face, server = await show(slate), AdbClient(DeviceSettings())

    try:
        assert await reach(server, face.serial, Deadlines()) == face.serial
    finally:
        with contextlib.suppress(DeviceError):
            await server.query("host:kill")


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for adb is a shell script.")
async def test_a_server_is_started_with_its_discovery_off(tmp_path, monkeypatch):
    for name in ("ADB_MDNS", "ADB_EMU"):
        monkeypatch.delenv(name, raising=False)
    program = tmp_path / "adb"
    program.write_text('#!/bin/sh\necho "$ADB_MDNS $ADB_EMU" > "$0.switches"; exit 1', encoding="utf-8")
    program.chmod(0o700)

    with pytest.raises(SetupError, match="did not start"):
        await reach(AdbClient(DeviceSettings(adb=program, ADB_SERVER_SOCKET=f"tcp:{free_port()}")), "R58M123")
    assert (tmp_path / "adb.switches").read_text(encoding="utf-8") == "0 0\n"


def listing(text):
    return b"OKAY%04x%s" % (len(text), text)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (listing(b"R58M123\tno permissions (user not in plugdev group); see [help]\n"), "udev rule"),
        (listing(b"R58M123\tunauthorized\n"), "accept the"),
        (listing(b"R58M123\trecovery\n"), "in recovery mode"),
        (listing(b"R58M123\toffline\n"), "is offline"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "other than adb"),
        (b"OKAYzzzz", "other than adb"),
        (b"", "hung up"),
    ],
)
async def test_what_only_a_usb_device_or_a_wrong_server_would_say(reply, words):
    async def answer(reader, writer):
        await reader.read(100)
        writer.write(reply)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1") as server:
        settings = DeviceSettings(ADB_SERVER_SOCKET=f"tcp:127.0.0.1:{server.sockets[0].getsockname()[1]}")
        with pytest.raises(DeviceError, match=words):
            await reach(AdbClient(settings), "R58M123")


def test_serials_and_server_addresses_are_checked():
    assert check_serial(" 127.0.0.1 ") == "127.0.0.1:5555"
    for serial in ("a\nb", "x" * 201):
        with pytest.raises(InputError, match="serial"):
            check_serial(serial)
    for socket in ("off", "tcp:70000"):
        with pytest.raises(InputError, match="must be"):
            AdbClient(DeviceSettings(ADB_SERVER_SOCKET=socket))
