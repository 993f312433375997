import pytest

from goodfellow.kiosk.devices.android.adb_client import Output
from goodfellow.kiosk.devices.android.display import Display, read_display, touched_display_id


class Reporting:
    def __init__(self, report):
        self._report = report

    async def run(self, *_words):
        return Output(b"Physical size: 240x400")

    async def run_optional(self, *_words):
        return self._report


# A search that runs on past the next record takes many minutes over this.
@pytest.mark.timeout(60)
@pytest.mark.parametrize("start", ["mOverrideDisplayInfo=", "DisplayViewport{"])
async def test_a_long_report_of_broken_records_is_read(start):
    link = Reporting(start * 50_000 + "\nDisplayViewport{valid=true, orientation=1}")

    assert (await read_display(link), await touched_display_id(link)) == (Display((240, 400), 1), None)
