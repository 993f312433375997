"""What a customer says, and what a vision model replies."""

from contextlib import suppress

from hypothesis import strategies as st

from benchmarks.fuzz.shapes import ODD_TEXTS, floods, garbled, jumbles, mostly, spoilt_json
from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.language.lexicon import glossary, word_file
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.model import Answer, Change
from goodfellow.kiosk.order.names import MOST_CHARACTERS
from goodfellow.kiosk.order.talk.asides import aside_in
from goodfellow.kiosk.order.talk.inquiries import inquiry_in
from goodfellow.kiosk.order.understand import MOST_OF_AN_ITEM, understand
from goodfellow.kiosk.policies.vision.agentcpm import AgentCpmLLM
from goodfellow.kiosk.policies.vision.policy import VisionPolicy
from goodfellow.kiosk.speech.aloud import aloud
from goodfellow.kiosk.speech.announcer import MAX_SENTENCE_CHARACTERS
from goodfellow.kiosk.wire.agent import MAX_RESPONSE_CHARACTERS
from tests.support.kiosk.order_menus import MENUS
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.vision_models import Model, Stall, asking


def orders(_folder):
    """An order, then answers and changes of mind. Only the menu's own items may come of them."""

    def check(case):
        menu, text, replies = MENUS[case[0]], *case[1:]
        for words, _ in replies:
            aside_in(words, menu)
            inquiry_in(words, menu)
        with suppress(InputError):
            order, turns = understand(text, menu), []
            for words, is_answer in replies:
                asked = next((wish.question for wish in order.wishes if wish.question), None)
                change = Change(words=words, about=asked.about if asked else "")
                turns.append(Answer(question=asked, reply=words) if asked and is_answer else change)
                order = understand(text, menu, turns)
            for wish in order.wishes:
                assert 1 <= wish.quantity <= MOST_OF_AN_ITEM
                assert wish.question or wish.item in menu.items

    items = [item for menu in MENUS.values() for item in menu.items]
    choices = {choice.name for item in items for group in item.options for choice in group.choices}
    grammar = [word for code in ("ko", "en") for role in word_file(code)["roles"].values() for word in entries(role)]
    words = st.one_of(
        *map(st.sampled_from, (grammar, [item.name for item in items], sorted(choices), sorted(glossary().meanings))),
        st.sampled_from(
            ["하나", "두 잔", "백", "two", "a", "hundred", "0", "1", "99", "²", "½", "٣", ",", ".", "?", "("]
        ),
        st.text(max_size=3),
    )
    pieces = st.builds(str.__add__, words, st.sampled_from([" ", " ", ""]))
    menus = st.sampled_from(sorted(MENUS))

    def cases(texts, replies, most_replies):
        return st.tuples(menus, texts, st.lists(st.tuples(replies, st.booleans()), max_size=most_replies))

    long_order = cases(floods(pieces, MOST_CHARACTERS), st.just(""), 0)
    long_reply = cases(jumbles(pieces, 12), floods(pieces, MAX_RESPONSE_CHARACTERS), 1)
    yield mostly(cases(jumbles(pieces, 12), jumbles(pieces, 6), 4), long_order | long_reply), check


def speech(_folder):
    """A sentence that /tts/synthesize is to say."""
    pieces = st.sampled_from([*"019.,$원×() -%#개잔aL콜ﷺ㈜½", ",000", "1 × ", "Tea", "라떼", "1개", "Rs.", "(a)", "\n"])
    sentences = jumbles(pieces) | floods(pieces, MAX_SENTENCE_CHARACTERS)
    yield st.tuples(sentences, st.sampled_from(["ko", "en"])), lambda case: aloud(*case)


_CART = {"lines": [{"item": "Latte", "quantity": 1}], "total": 4}
_REPLIES = [
    Stall().click("Latte", label="Latte", item="Latte", element=1, cart=_CART),
    Stall().click("Checkout", cart=_CART),
    {"action": "SWIPE", "box_2d": [100, 100, 900, 900], "value": "up"},
    {"action": "INPUT", "box_2d": [0, 0, 50, 50], "value": "2"},
    {"action": "LONG_CLICK", "element": 2},
    {"action": "FINISH", "cart": _CART},
    {**asking("Which?"), "interrupt": {"reason": "MISSING_INFO", "question": "Which?", "options": ["Latte", "Mocha"]}},
]
_AGENTCPM_REPLIES = [
    {"thought": "Press.", "POINT": [100, 30], "duration": 600},
    {"POINT": [500, 500], "to": [500, 100]},
    {"POINT": [500, 500], "to": "up", "TYPE": "2"},
    {"PRESS": "BACK", "STATUS": "finish"},
]
_MARKS = st.sampled_from(["{", "}", "[", '"', "\\", ",", " ", '{"a":', '"action":', "<think>", "</think>", "```", "1"])


class _AgentCpm(Model):
    read = AgentCpmLLM.read


class _BlindReader:
    def read_text(self, _image, boxes):
        return [[] for _ in boxes]


class _SmallStall(Stall):
    async def screenshot(self):
        return (await super().screenshot()).reduce(5)

    async def nothing(self, *_arguments):
        pass

    swipe = long_press = back = home = nothing


def vision(_folder):
    """A whole run on the model's replies. However it ends, there is a report, and nothing has been paid."""

    async def check(case):
        provider, replies = case
        left, stall = iter(replies), _SmallStall()
        policy = VisionPolicy(provider(lambda _record: next(left, "")), _BlindReader(), 60)
        report = await agent_on(stall, "one latte", policy=policy).run()
        report.model_dump_json()
        assert not {"Card", "Cash"} & set(stall.touched)

    def cases(provider, documents):
        texts = spoilt_json(st.sampled_from(documents))
        replies = mostly(texts, garbled(texts, _MARKS | ODD_TEXTS) | floods(_MARKS, 20_000))
        return st.tuples(st.just(provider), st.lists(replies, min_size=1, max_size=4))

    yield cases(Model, _REPLIES) | cases(_AgentCpm, _AGENTCPM_REPLIES), check
