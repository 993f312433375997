"""`serve --lan` as a family meets it, with a loopback address standing in for the network's."""

import re
import ssl

import cv2
import httpx
import numpy as np
from playwright.sync_api import expect

from tests.support.browser.axe import serious_findings
from tests.support.server.serving import PIN, serving

PHONE = {"viewport": {"width": 360, "height": 720}, "ignore_https_errors": True}


def test_a_phone_joins_by_the_code_on_the_screen_and_can_be_sent_away(open_page, tmp_path):
    with serving(tmp_path, arguments=("serve", "--lan", "--host", "127.0.0.1", "--no-browser")) as server:
        printed = next(line for line in server.process.stdout if "the code" in line)
        lan_url, code = re.search(r"(https://\S+) .* code (\S+)\.", printed).groups()
        authority = httpx.get(f"{server.url}/pair/goodfellow.crt", trust_env=False).content
        with httpx.Client(
            base_url=lan_url, verify=ssl.create_default_context(cadata=authority), trust_env=False
        ) as one:
            assert one.get("/api/models").status_code == 401
            assert one.post("/api/access/session", json={"code": code, "name": "Laptop"}).status_code == 204
            assert one.put("/api/access/pin", json={"pin": PIN}).status_code == 200

        computer = open_page(f"{server.url}/devices")
        computer.get_by_label("PIN").fill(PIN)
        assert serious_findings(computer) == []
        computer.get_by_role("button", name="Unlock").click()
        computer.get_by_role("button", name="Show a pairing code").click()
        picture = computer.get_by_alt_text("The pairing code").screenshot()
        link = cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(picture, np.uint8), 0))[0]

        phone = computer.context.browser.new_context(**PHONE).new_page()
        phone.goto(link)
        phone.get_by_label("A name for this device").fill("<b>Phone</b>")
        phone.get_by_text("Why did my browser warn me?").click()
        assert serious_findings(phone) == []
        phone.get_by_role("button", name="Join").click()
        expect(phone.get_by_role("heading", name="Tales")).to_be_visible()
        assert phone.evaluate("[isSecureContext, 'mediaDevices' in navigator, document.cookie]") == [True, True, ""]

        computer.on("dialog", lambda dialog: dialog.accept())
        computer.get_by_role("button", name="Remove <b>Phone</b>").click()
        expect(computer.get_by_text("<b>Phone</b>")).to_be_hidden()
        assert serious_findings(computer) == []
        phone.reload()
        expect(phone.get_by_role("heading", name="Join Goodfellow")).to_be_visible()
    assert server.errors() == ""
