import asyncio
import contextlib

import pytest

from goodfellow.core.errors import SetupError
from goodfellow.kiosk.devices.android.device import attach
from goodfellow.kiosk.devices.android.link import Deadlines
from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.daemon import AdbFace
from tests.support.kiosk.adb import private_adb
from tests.support.kiosk.slate import Slate


@pytest.fixture(scope="session")
def adb():
    with contextlib.ExitStack() as stack:
        try:
            server = stack.enter_context(private_adb())
        except SetupError as error:
            pytest.skip(str(error))
        yield server


@pytest.fixture
def slate():
    return Slate()


@pytest.fixture
async def stack():
    async with contextlib.AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def show(adb, stack):
    """Gives a kiosk an adb face, which the shared server forgets after the test."""

    async def show(kiosk, *faults):
        face = await stack.enter_async_context(AdbFace(Android(kiosk, faults)).listening())
        stack.push_async_callback(asyncio.to_thread, adb.run, "disconnect", face.serial)
        return face

    return show


@pytest.fixture
def plug_in(adb, stack, show):
    """Gives the agent's side of a kiosk, through the real adb, and the face behind it."""

    async def plug_in(kiosk, *faults, **deadlines):
        face = await show(kiosk, *faults)
        device = attach(adb.client, face.serial, Deadlines(**{"blank_s": 0.3} | deadlines))
        return await stack.enter_async_context(device), face

    return plug_in
