from playwright.sync_api import expect

from tests.support.browser.axe import serious_findings
from tests.support.browser.child import ALLOW_DEVICES, FAKE_DEVICES
from tests.support.server.serving import PIN
from tests.support.store.local import open_store
from tests.support.tales.family import enrol
from tests.support.tales.portraits import saved, sitter

PHONE = {"width": 360, "height": 640}


def test_a_child_goes_through_every_step_and_into_the_story(server, open_page):
    with open_store(server.home) as store:
        enrol(store)
    page = open_page(f"{server.url}/tales/workshop", flags=[FAKE_DEVICES, ALLOW_DEVICES], viewport=PHONE)
    hero_url = f"{server.url}/api/heroes/ada"

    def press(name):
        page.get_by_role("button", name=name, exact=True).press("Enter")

    def arrives_at(title):
        expect(page.get_by_role("heading", name=title)).to_be_focused()
        page.wait_for_function("() => [...document.images].every(image => image.naturalWidth > 0)")
        assert serious_findings(page) == []

    arrives_at("Who will you be?")
    press("Wizard")
    press("Take a photo")
    press("Smile!")
    expect(page.get_by_role("alert")).to_contain_text("No face could be found")
    press("Back")
    arrives_at("What do you look like?")
    with page.expect_file_chooser() as chooser:
        press("Choose a photo")
    chooser.value.set_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": saved(sitter())})
    while not ((bench := page.request.get(hero_url).json())["working"] or bench["hero"]):
        page.wait_for_timeout(50)
    page.reload()
    arrives_at("Here you are!")

    press("Next")
    expect(page.get_by_role("img", name="Your puppet, facing front", exact=True)).to_be_visible()
    press("Turn")
    expect(page.get_by_role("img", name="Your puppet, facing front right")).to_be_visible()
    press("Change")
    arrives_at("Change your puppet")
    press("Clothes")
    press("Pink")
    press("Name")
    page.get_by_label("My hero is called").fill("<b>Zoë</b>")
    press("Done")
    arrives_at("Your puppet")

    press("Next")
    press("Animate")
    press("Play the video")
    page.wait_for_function("() => document.querySelector('video').currentTime > 0")
    assert page.locator("video").evaluate("video => [video.duration, video.loop]") == [4, True]
    press("Next")
    press("Sorcerer")
    page.wait_for_function("() => document.querySelector('audio')?.currentTime > 0")
    arrives_at("Pick your tune")
    press("Enter the story")
    page.wait_for_url(lambda url: "workshop" not in url)

    page.goto(f"{server.url}/tales/workshop")
    expect(page.get_by_role("heading", name="Here is <b>Zoë</b>!")).to_be_focused()
    assert page.request.get(hero_url).json()["hero"]["look"]["clothes"] == "#ec88b0"
    page.request.put(f"{server.url}/api/access/pin", data={"pin": PIN})
    press("Delete this hero")
    press("Delete for ever")
    page.get_by_label("PIN").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Who will you be?")).to_be_focused()
