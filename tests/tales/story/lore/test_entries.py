import re
from collections import Counter

from goodfellow.tales.story.lore.entries import built_in_entries
from goodfellow.tales.text.sentences import split_sentences
from goodfellow.tales.text.topic_words import singular_words

ENTRIES = built_in_entries()


def test_there_are_many_facts_and_none_twice():
    assert len(ENTRIES) >= 450
    for keys in ([singular_words(entry.subject) for entry in ENTRIES], [entry.answer for entry in ENTRIES]):
        assert [key for key, times in Counter(keys).items() if times > 1] == []


def test_every_fact_can_be_spoken_between_quotation_marks():
    for entry in ENTRIES:
        assert re.fullmatch(r'[A-Z][^"“”]+\?', entry.question), entry
        assert re.fullmatch(r'[A-Z][^"“”]+[.!]', entry.answer), entry
        assert re.fullmatch(r'[A-Z][^"“”]+[.!]', entry.more), entry


def test_every_answer_is_short_and_stands_without_its_question():
    for entry in ENTRIES:
        assert len(split_sentences(entry.answer.replace("T. rex", "rex"))) <= 2, entry
        assert len(entry.answer.split()) <= 24, entry
        assert not re.match(r"(Yes|No,|Because|It|They|That|This)\b", entry.answer), entry


def test_only_an_older_child_hears_the_further_sentence():
    entry = ENTRIES[0]
    assert entry.fact_for(7).text == entry.answer
    assert entry.fact_for(8).text == f"{entry.answer} {entry.more}"
    assert entry.fact_for(4).question == entry.question
