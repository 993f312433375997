import asyncio
import codecs
import unicodedata
from contextlib import aclosing

import pytest

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.tales.story.checks import is_safe
from goodfellow.tales.story.lore.family_file import FILE_NAME, MAX_BYTES, MAX_FACTS, MAX_LINE_CHARS, family_entries
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.gate import safety_gate

LINES = ["Grandma Zoë: Grandma Zoë's boat is called 'Puffin'.", "Our cat wakes up at 5:30 every day."]
CLEAN = "\n".join(LINES) + "\n"
EXPECTED = [("Grandma Zoë", "Grandma Zoë's boat is called 'Puffin'."), (LINES[1], LINES[1])]


def read(folder, content):
    (folder / FILE_NAME).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(entry.subject, entry.answer) for entry in family_entries(folder)]


@pytest.fixture(scope="module")
def gate():
    async def load():
        async with aclosing(Models(Settings())) as models:
            return await safety_gate(models)

    return asyncio.run(load())


SAVED = {
    "clean": CLEAN,
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big end": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "cp1252": CLEAN.replace("'Puffin'", "“Puffin”").replace("'", "’").encode("cp1252"),
    "two editors": f"{LINES[0]}\n".encode() + f"• {LINES[1]}".encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines and notes": f"\n# Ours\n{LINES[0]}\n \t\n-----\n{LINES[1]}",
    "double quotes": CLEAN.replace("'Puffin'", '"Puffin"'),
    "spacing": CLEAN.replace(": ", " :\t").replace(" boat", "\u00a0 boat"),
    "no space after the colon": CLEAN.replace(": ", ":"),
    "no full stops": CLEAN.replace(".", ""),
    "pasted twice": CLEAN + CLEAN,
    **{mark: "".join(f"{mark}{line}\n" for line in LINES) for mark in ("- ", "* ", "•\t", "  – ", "1. ", "12) ")},
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    assert read(tmp_path, SAVED[form]) == EXPECTED


@pytest.mark.parametrize(
    "fact",
    [
        "1.5 cups of flour make our pancakes.",
        "-5 degrees is the coldest that our garden has been.",
        "Grandpa has one rule for the garden: boots off.",
        "Supper is at 6:15.",
    ],
)
def test_what_only_looks_like_a_bullet_or_a_subject_is_kept(tmp_path, fact):
    assert read(tmp_path, fact) == [(fact, fact)]


def test_no_file_and_an_empty_one_hold_no_facts(tmp_path):
    assert family_entries(tmp_path / "missing") == []
    assert read(tmp_path, "") == []


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (f"{CLEAN}\nPets:\n", "line 4 has no fact"),
        (CLEAN + "a" * (MAX_LINE_CHARS + 1), "line 3 is longer than 300"),
        ("".join(f"Fact {number}.\n" for number in range(MAX_FACTS + 1)), "line 501 is past the limit"),
        (b"PK\x03\x04\x14\x00\x06\x00", "line 1 is not plain text"),
        (r"{\rtf1\ansi Our cat purrs.}", "line 1 is not plain text"),
        ("\n" * (MAX_BYTES + 1), "over 1,000,000 bytes"),
    ],
    ids=["heading", "long line", "too many", "word document", "rich text", "too big"],
)
async def test_a_bad_file_is_named_with_its_line_in_words_that_the_gate_lets_through(gate, tmp_path, content, reason):
    with pytest.raises(InputError, match=reason) as raised:
        read(tmp_path, content)
    assert FILE_NAME in str(raised.value)
    assert await is_safe(str(raised.value), gate)


def test_a_folder_in_its_place_is_a_clear_error(tmp_path):
    (tmp_path / FILE_NAME).mkdir()
    with pytest.raises(InputError, match="cannot be read"):
        family_entries(tmp_path)
