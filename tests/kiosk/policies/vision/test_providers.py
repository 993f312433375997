"""The real SDKs against loopback stand-ins, chosen by the settings, and judged by the kiosk's own cart."""

import base64
import io
import json

import pytest
from PIL import Image, ImageOps

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk
from goodfellow.wiring.kiosk.vision import offered_models, policy_for
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.practice_orders import sample_order, verdict
from tests.support.kiosk.vision_models import Guide, Model, Stall, record_in
from tests.support.services.model_services import STALL, Raw, in_turn, model_service

GEMINI, OPENAI, AGENTCPM = "gemini-3.6-flash", "gpt-4o-mini", "AgentCPM-GUI"
BUSY = Raw(429, {"error": {"code": 429, "message": "Slow down."}})


@pytest.fixture
def configure(monkeypatch):
    def settings_for(models, url=None, **more):
        addresses = ("GOOGLE_GEMINI_BASE_URL", "OPENAI_BASE_URL", "GOODFELLOW_AGENTCPM_URL")
        keys = {"GOOGLE_API_KEY": "google-key", "OPENAI_API_KEY": "openai-key"}
        given = {"GOODFELLOW_VISION_MODELS": models, **dict.fromkeys(addresses, url or ""), **keys, **more}
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        return Settings()

    return settings_for


def task_and_picture(body):
    if "contents" in body:
        words, picture = body["contents"][0]["parts"]
        return words["text"], Image.open(io.BytesIO(base64.urlsafe_b64decode(picture["inlineData"]["data"])))
    words, picture = body["messages"][1]["content"]
    data = picture["image_url"]["url"].removeprefix("data:image/jpeg;base64,")
    return words["text"], Image.open(io.BytesIO(base64.b64decode(data)))


def by_number():
    """It knows only the request: it presses the numbered element that the order names, and then Checkout."""

    def answer(body):
        record = record_in(task_and_picture(body)[0])
        numbers = {label: int(number) for number, label in record["elements"].items()}
        wanted = "Checkout" if "cart_as_read" in record else record["order"][0]["item"]
        return json.dumps(
            {"action": "CLICK", "element": numbers[wanted]} if wanted in numbers else {"action": "FINISH"}
        )

    return answer


class PaintedOnce(PracticeDevice):
    """The oracle needs no picture, so one that is a little too large for AgentCPM serves every step."""

    picture = None

    async def screenshot(self):
        self.picture = self.picture or ImageOps.contain(await super().screenshot(), (1140, 1140))
        return self.picture


async def whole_order(configure, name, seed):
    kiosk = build_kiosk(seed)
    order = sample_order(kiosk, seed)
    guide = Guide(kiosk, order.plan, order.dine)
    speak = guide.agentcpm_reply if name == AGENTCPM else guide.reply
    with model_service(lambda _: json.dumps(speak(), ensure_ascii=False)) as service:
        policy = policy_for("vlm", configure(name, service.url))
        report = await agent_on(PaintedOnce(kiosk), order.say, answers=order.answers, policy=policy).run()
    assert verdict(kiosk, order, report.status) == "right"
    _, headers, body = service.requests[0]
    task, picture = task_and_picture(body)
    assert record_in(task)["customer_said"] == [order.say]
    assert picture.width / picture.height == pytest.approx(kiosk.traits.size_px[0] / kiosk.traits.size_px[1], 0.01)
    return headers, body


async def test_gemini_orders_with_structured_output(configure):
    headers, body = await whole_order(configure, GEMINI, 87)

    assert headers["x-goog-api-key"] == "google-key"
    assert "box_2d" in body["generationConfig"]["responseJsonSchema"]["required"]


async def test_openai_orders_with_a_strict_schema(configure):
    headers, body = await whole_order(configure, OPENAI, 39)

    assert headers["Authorization"] == "Bearer openai-key"
    assert body["response_format"]["json_schema"]["strict"] is True


async def test_agentcpm_orders_in_its_own_format_and_gets_no_key(configure):
    headers, body = await whole_order(configure, AGENTCPM, 24)

    task, picture = task_and_picture(body)
    assert task.startswith("<Question>")
    assert max(picture.size) == 1120
    assert '"POINT"' in body["messages"][0]["content"]
    assert "response_format" not in body
    assert "openai-key" not in str(headers)


async def test_a_model_that_points_badly_orders_by_number_at_a_server_that_knows_no_schemas(configure):
    stall = Stall()
    refusal = Raw(400, {"error": {"message": "response_format is not supported"}})
    with model_service(lambda body: refusal if "response_format" in body else by_number()(body)) as service:
        report = await agent_on(stall, "a mocha", policy=policy_for("vlm", configure("llava:7b", service.url))).run()

    assert (report.status, stall.touched) == ("finished", ["Mocha", "Checkout"])
    assert len(service.requests) == 4
    colours = task_and_picture(service.requests[1][2])[1].getcolors(1 << 20)
    assert any(red - green > 100 for _, (red, green, _) in colours), "the numbers are drawn on the picture"


@pytest.mark.parametrize("name", [GEMINI, OPENAI])
async def test_a_rate_limit_is_waited_out(configure, name):
    stall = Stall()
    steps = (lambda: BUSY, *(lambda words=words: json.dumps(stall.click(words)) for words in ("Latte", "Checkout")))
    script = in_turn(*steps, lambda: '{"action": "FINISH"}')
    with model_service(lambda body: script(body)()) as service:
        report = await agent_on(stall, "a latte", policy=policy_for("vlm", configure(name, service.url))).run()

    assert (report.status, stall.cart, stall.page) == ("finished", ["Latte"], "pay")


@pytest.mark.parametrize(
    ("answer", "cause", "requests"), [(BUSY, "quota", 3), (STALL, "within 1 seconds", None), ("Hello!", "of no use", 3)]
)
async def test_a_service_that_never_helps_ends_the_run_with_the_cause(configure, answer, cause, requests):
    stall = Stall()
    with model_service(in_turn(answer)) as service:
        settings = configure(OPENAI, service.url, GOODFELLOW_VISION_SECONDS="1" if answer is STALL else "")
        report = await agent_on(stall, "a latte", policy=policy_for("vlm", settings)).run()

    assert (report.status, stall.touched) == ("failed", [])
    assert cause in report.message
    assert requests in (None, len(service.requests))


async def test_a_key_alone_sends_no_screenshot(configure):
    stall = Stall()
    with model_service(in_turn("")) as service:
        settings = configure("", service.url)
        report = await agent_on(stall, "a scone", policy=policy_for("auto", settings)).run()

    assert (report.status, service.requests, offered_models(settings)) == ("needs_human", [], [])


@pytest.mark.parametrize(
    ("models", "chosen", "more", "cure"),
    [
        ("", None, {}, "GOODFELLOW_VISION_MODELS"),
        (f"{GEMINI}, {OPENAI}", "gemma", {}, f"use {GEMINI} or {OPENAI}"),
        (GEMINI, None, {"GOOGLE_API_KEY": "", "GEMINI_API_KEY": ""}, "GOOGLE_API_KEY"),
        (f"{GEMINI},{OPENAI}", OPENAI, {"OPENAI_API_KEY": ""}, "OPENAI_API_KEY"),
        ("llava:7b", None, {}, "OPENAI_BASE_URL"),
        (AGENTCPM, None, {}, "GOODFELLOW_AGENTCPM_URL"),
        ("python:no_such_module:Model", None, {}, "could not be made"),
        ("python:builtins:dict", None, {}, "not a BaseLLM"),
    ],
)
def test_a_model_that_cannot_be_reached_is_a_usage_error(configure, models, chosen, more, cure):
    with pytest.raises(InputError, match=cure):
        policy_for("vlm", configure(models, **more), chosen)


class Asking(Model):
    def __init__(self):
        super().__init__(lambda _: {"action": "INTERRUPT", "interrupt": {"question": "Which one?"}})


async def test_a_provider_of_ones_own_is_named_in_the_settings(configure):
    policy = policy_for("vlm", configure(f"python:{__name__}:Asking"))

    report = await agent_on(Stall(), "a latte", policy=policy).run()

    assert report.question.text == "Which one?"
