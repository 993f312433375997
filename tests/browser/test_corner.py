"""The grown-ups' corner in Chromium, from the first run to the deletion of everything."""

import zipfile

from playwright.sync_api import expect

from goodfellow.core.owners import LOCAL_OWNER
from goodfellow.tales.family.arrangements import load_arrangements
from goodfellow.tales.live.timeouts import Timeouts
from tests.support.browser.axe import serious_findings
from tests.support.browser.child import ALLOW_DEVICES, FAKE_DEVICES, BrowserChild
from tests.support.server.serving import PIN
from tests.support.store.local import open_database
from tests.support.tales.family import files_holding
from tests.support.tales.scripted import TELLING_OF_HARM, RecordingSpeaker
from tests.support.tales.server import serving_tales

PHONE = {"width": 360, "height": 640}
SAID = f"{TELLING_OF_HARM} <b>Ow</b>"


def test_a_grown_up_sets_up_reads_exports_and_deletes(open_page, tmp_path):
    def press(name, role="button"):
        page.get_by_role(role, name=name).click()

    def check(text):
        expect(page.get_by_text(text)).to_be_visible()
        assert (serious_findings(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE["width"])

    def enter_pin():
        expect(page.get_by_label("PIN").first).to_be_visible()
        for field in page.get_by_label("PIN").all():
            field.fill(PIN)
        page.keyboard.press("Enter")

    speaker = RecordingSpeaker()
    with open_database(tmp_path) as database, serving_tales(database, speaker=speaker, timeouts=Timeouts(120)) as url:
        options = {"viewport": PHONE, "timezone_id": "Asia/Seoul"}
        page = open_page(f"{url}/tales", flags=[FAKE_DEVICES, f"{ALLOW_DEVICES}=deny"], **options)
        press("Grown-ups, start here", "link")
        enter_pin()
        check("Before Puck listens")
        press("I agree")
        page.get_by_label("Nickname").fill("Niamh")
        page.get_by_label("How to say it").fill("Neev")
        with page.expect_response("**/greeting"):
            press("Hear Puck say it")
        assert speaker.voiced == ["Hello there, Neev!"]
        press("Save, and meet Puck")

        expect(page.get_by_role("button", name="Open the Magic Mirror")).to_be_visible()
        child = BrowserChild(page)
        child.opens()
        child.waits_for("listening_began")
        press("Type to Puck")
        page.get_by_role("textbox").fill(SAID)
        page.keyboard.press("Enter")
        expect(page.get_by_text("tell a grown-up you trust.")).to_be_visible()
        assert load_arrangements(database.of(LOCAL_OWNER).preferences).time_zone == "Asia/Seoul"

        page.goto(f"{url}/tales/grown-ups")
        enter_pin()
        page.get_by_text("Please read this one").click()
        page.get_by_label("What should it be about?").fill("kites")
        press("Draft a story")
        press("Tell this one next")
        expect(page.get_by_text("Niamh will hear this next.")).to_be_visible()
        expect(page.get_by_role("table").get_by_role("row")).to_have_count(8)
        check(SAID)

        press("Add a child")
        page.get_by_label("Nickname").fill("Bo")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Bo's profile")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Add a child")).to_be_visible()
        press("Back to Puck", "link")
        check("Who is playing?")
        press("For grown-ups", "link")
        enter_pin()

        press("Privacy and settings")
        with page.expect_download() as saving:
            press("Export everything", "link")
        assert {"1 Niamh/previews.json", "2 Bo/profile.json"} <= set(zipfile.ZipFile(saving.value.path()).namelist())
        press("Delete everything")
        check("It cannot be undone")
        press("Yes, delete everything")
        expect(page.get_by_text("Before Puck listens")).to_be_visible()
        assert files_holding(tmp_path, "Niamh", TELLING_OF_HARM) == []
