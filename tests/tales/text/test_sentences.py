import pytest

from goodfellow.tales.text.sentences import split_sentences, stream_sentences

TEXT = 'Mr. Fox ran.  "Help!" she cried. "Why?" Nobody knew…\nThe end'
SENTENCES = ["Mr. Fox ran.", '"Help!" she cried.', '"Why?"', "Nobody knew…", "The end"]


def test_text_is_cut_only_where_a_sentence_ends():
    assert split_sentences(TEXT) == SENTENCES
    assert split_sentences("A T. rex ate 2.5 pies. So did I. Yum!") == ["A T. rex ate 2.5 pies.", "So did I.", "Yum!"]
    assert split_sentences(" \n ") == []


@pytest.mark.parametrize("size", [1, 4, len(TEXT)])
async def test_a_stream_gives_the_same_sentences_but_for_one_that_was_broken_off(size):
    async def pieces():
        for start in range(0, len(TEXT), size):
            yield TEXT[start : start + size]

    assert [sentence async for sentence in stream_sentences(pieces())] == SENTENCES[:-1]
