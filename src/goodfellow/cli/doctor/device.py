"""Checks of one kiosk. None of them touches its screen."""

from goodfellow.cli.doctor.finding import Finding
from goodfellow.core.errors import DeviceError, SetupError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.devices.android import diagnostics
from goodfellow.wiring.kiosk.devices import device_address, open_android, open_device


async def check_device(name: str, settings: Settings) -> list[Finding]:
    kind, _, serial = device_address(name, settings).partition(":")
    try:
        return await (_android(serial, settings) if kind == "adb" else _any_device(name, settings))
    except (DeviceError, SetupError) as error:
        return [Finding("Device", "problem", str(error))]


async def _android(serial: str, settings: Settings) -> list[Finding]:
    findings = []
    async with open_android(serial, settings) as device:
        for part, check in diagnostics.CHECKS.items():
            try:
                is_whole, detail = await check(device)
                findings.append(Finding(part, "ok" if is_whole else "note", detail))
            except DeviceError as error:
                findings.append(Finding(part, "problem", str(error)))
    return findings


async def _any_device(name: str, settings: Settings) -> list[Finding]:
    async with open_device(name, None, settings) as device:
        picture, tree = await device.screenshot(), await device.tree()
    screenshot = Finding("Screenshot", "ok", f"{picture.width} by {picture.height} pixels")
    nodes = list(tree.walk()) if tree else []
    if not (texts := [" ".join(node.text.split()) for node in nodes if node.text.strip()]):
        return [screenshot, Finding("UI tree", "note", "It holds no words, so only the pixels can be read.")]
    controls = sum(node.clickable for node in nodes)
    return [screenshot, Finding("UI tree", "ok", f"Controls: {controls}. The screen begins with {texts[0][:60]!r}")]
