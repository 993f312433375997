"""Puck spells as Americans do. The lore's search words are not spoken, so they may be spelled either way."""

import ast
import inspect
import re

from goodfellow.tales.story import agent_engine
from goodfellow.tales.story.agents import guardian, orchestrator
from goodfellow.tales.story.library.search import Library
from goodfellow.tales.story.lore.entries import built_in_entries

BRITISH = re.compile(
    r"\b(?:\w*(?:favou|colou|neighbou|flavou|harbou|honou|humou|armou|behaviou|vapou)r|\w*(?:centre|metre|litre|fibre)"
    r"|(?:real|recogn|organ|apolog|pract)is(?:e|ing)|(?:trave|marve|tunne)ll|grey\b|cosy|pyjama|mould|plough|aeroplane)",
    re.IGNORECASE,
)


def strings_in(module):
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def test_what_the_engine_the_library_and_the_lore_say_is_spelled_one_way():
    said = [text for module in (agent_engine, guardian, orchestrator) for text in strings_in(module)]
    said += [f"{entry.question} {entry.answer} {entry.more}" for entry in built_in_entries()]
    assert [text for text in (*said, *Library.load().texts()) if BRITISH.search(text)] == []
