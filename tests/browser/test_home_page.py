import pytest
from playwright.sync_api import expect

from tests.support.serving import serving


@pytest.mark.parametrize("app", ["Tales", "Kiosk"])
def test_it_leads_to_each_app_and_asks_no_other_site_for_anything(server, open_page, app):
    page = open_page("about:blank")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)

    page.get_by_role("link").filter(has=page.get_by_role("heading", name=app)).click()

    expect(page).to_have_title(f"{app} · Goodfellow")
    expect(page.get_by_role("button").first).to_be_visible()
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_it_says_what_is_wrong_with_a_model(open_page, tmp_path):
    with serving(tmp_path, GOODFELLOW_HEARING_MODEL="ears") as server:
        expect(open_page(server.url).get_by_role("alert")).to_contain_text("whisper-small")


@pytest.mark.parametrize("path", ["/", "/kiosk"])
def test_it_fits_a_phone(server, open_page, path):
    page = open_page(server.url + path, viewport={"width": 360, "height": 720})
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
