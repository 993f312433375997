from goodfellow.kiosk.order.language.lexicon import glossary, word_file
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.names import letters_of, name_key


def test_every_concept_that_is_referred_to_exists():
    data, known = word_file("glossary"), glossary()
    listings = [*data["implied"], *data["implied"].values(), *data["near"]["sets"], data["usage"]["flavours"]]
    referred = {concept for listing in listings for concept in entries(listing)}
    referred |= {concept for parts in data["compounds"] for concept in parts.split(" + ")}
    assert referred - set(known.kinds) == set()
    families = {family for listing in data["tabs"].values() for family in entries(listing)}
    assert (families | known.cold) - {*known.families.values(), *known.kinds} == set()


def test_no_word_names_two_concepts():
    data, meanings = word_file("glossary"), glossary().meanings
    tables = [table for kind in set(glossary().kinds.values()) for table in data[kind].values()]
    named = [
        (name, concept) for table in tables for concept, names in table.items() for name in (concept, *entries(names))
    ]
    assert [name for name, concept in named if meanings[letters_of(name)] != (concept,)] == []


def test_both_languages_word_every_question():
    assert word_file("ko")["questions"].keys() == word_file("en")["questions"].keys()


def test_name_key_folds_case_spacing_punctuation_and_width():
    assert name_key("（ＩＣＥ） 카페_라떼!") == name_key("ice카페라떼") == "ice카페라떼"
