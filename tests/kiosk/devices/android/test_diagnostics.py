from goodfellow.kiosk.devices.android.diagnostics import CHECKS


async def test_a_sound_device_passes_every_check(plug_in, slate):
    device, _ = await plug_in(slate)
    outcomes = {name: await check(device) for name, check in CHECKS.items()}
    assert {name: detail for name, (is_well, detail) in outcomes.items() if not is_well} == {}
    assert "Android 14" in outcomes["Device"][1]
