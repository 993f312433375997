"""Finds which of a text's terms name something, and whether the text says that it is there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from goodfellow.tales.studio.catalogue import things
from goodfellow.tales.studio.parsing.lexicon import Term, lexicon

_EDGE = Term(".")
_MAX_MODIFIERS = 6
_MAX_DOUBT_WORDS = 3


@dataclass(frozen=True)
class Mention:
    term: Term
    start: int
    """Where its noun phrase begins."""
    end: int
    """Where the term itself is."""
    denied: bool


class Sentences:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms

    def __getitem__(self, index: int) -> Term:
        return self.terms[index] if 0 <= index < len(self.terms) else _EDGE

    def mentions(self) -> list[Mention]:
        found: list[Mention] = []
        for index, term in enumerate(self.terms):
            if not self._names_something(index):
                continue
            start = self._phrase_start(index, found[-1].end if found and "thing" in found[-1].term.means else -1)
            if not self._is_simile(start):
                named = replace(term, plural=self[index + 1].plural) if self._keeps_its_kind(index) else term
                found.append(Mention(named, start, index, self._denied(start, index, found)))
        return found

    def _phrase_start(self, index: int, after: int = -1) -> int:
        start = index
        while index - start < _MAX_MODIFIERS and start - 1 > after:
            before = self[start - 1]
            if before.among("determiners", "denying") and before.text != "without":
                return start - 1
            joins = before.text in (",", "and") and _describes(self[start - 2]) and _describes(self[start])
            counts = before.text == "of" and "count" in self[start - 2].means
            if not (joins or counts) and (before.mark or before.among("prepositions", "function")):
                break
            start -= 1
        return start

    def unknown_nouns(self) -> Iterator[list[str]]:
        """For each noun phrase with nothing known in it, the words that may be its noun."""
        for index, term in enumerate(self.terms):
            if not (term.among("determiners") or "count" in term.means):
                continue
            words: list[str] = []
            for following in self.terms[index + 1 : index + _MAX_MODIFIERS]:
                if following.mark or following.among("prepositions", "function", "determiners", "clothes"):
                    break
                if words and ("doing" in following.means or following.text.endswith(("ed", "ing", "ly"))):
                    break
                if following.shown and not _describes(following):
                    words = words[:-1] if words and words[-1].endswith("s") else []
                    break
                describes = following.text.endswith(("ing", "ed", "ly", "ous", "ful"))
                if not (following.means or following.classes or following.capital or describes):
                    words.append(following.text)
            if words:
                yield words

    def _names_something(self, index: int) -> bool:
        term, following = self[index], self[index + 1]
        if not term.shown or (term.doubtful and not self._is_noun(index)) or self._is_name(index):
            return False
        if self._keeps_its_kind(index - 1):
            return False
        if term.plural or self._keeps_its_kind(index) or (following.doubtful and not self._is_noun(index + 1)):
            return True
        if "thing" in term.means and "thing" in following.means:
            # A dragon egg is no dragon and a stone bridge no stone, but an apple tree has its apple.
            return not (term.doubtful or things()[term.means["thing"]].alive)
        if "setting" in following.means and _role(term) in ("vehicle", "prop"):
            # A flower garden is one place, but a rocket on the moon is a rocket.
            return lexicon().terms(following.text.split()[0], {})[0].among("prepositions")
        # Nor is a rainbow fish a rainbow, or a snow leopard snow.
        return not (
            "thing" in following.means and "weather" in term.means and not term.text.endswith(("y", "ing", "lit"))
        )

    def _keeps_its_kind(self, index: int) -> bool:
        """A cat detective is a cat, and an otter pup an otter."""
        following = self[index + 1]
        calling = _role(following) == "person" and not following.doubtful
        return _role(self[index]) == "creature" and not self[index].plural and (calling or following.among("young"))

    def _is_noun(self, index: int) -> bool:
        term, before, following = self[index], self[index - 1], self[index + 1]
        if _describes(term) and not (following.mark or following.among("prepositions", "function")):
            return False
        if before.text in ("and", "or", ","):
            return "thing" in self[index - 2].means and not following.among("determiners", "prepositions")
        if before.mark:
            return term.plural or not (following.mark or following.among("determiners", "prepositions"))
        if before.text == "to":
            return term.capital
        introduced = before.among("determiners", "prepositions", "denying") or "count" in before.means
        adjective = not before.shown and not before.classes and before.text.endswith(("y", "ful", "ous", "ing"))
        return introduced or term.capital or _describes(before) or (adjective and self[index - 2].among("determiners"))

    def _is_name(self, index: int) -> bool:
        term, before = self[index], self[index - 1]
        if before.text in ("named", "called"):
            return True
        if not term.capital or term.plural or "thing" not in term.means or before.among("determiners"):
            return False
        apposed = self[index + 1].text == "the" or (self[index + 1].text == "," and self[index + 2].text in ("a", "an"))
        paired = self[index + 1].text == "and" and self[index + 2].capital
        return apposed or ((paired or not before.mark) and _role(term) == "prop")

    def _is_simile(self, start: int) -> bool:
        before = self[start - 1].text
        if before == "like":
            return self[start - 2].text not in ("i", "you", "we", "they", "would", "not")
        return before == "than" or (before == "as" and self[start - 3].text == "as")

    def _denied(self, start: int, end: int, earlier: Sequence[Mention]) -> bool:
        if any(term.among("denying") or term.text == "0" for term in self.terms[start:end]):
            return True
        if self[start - 1].among("denying") and not self[start - 1].text.startswith(("no", "zero")):
            return True
        if earlier and earlier[-1].denied and self._continues(earlier[-1], start):
            return True
        return self._doubted(start) or self._gone(end)

    def _continues(self, last: Mention, start: int) -> bool:
        """As in "no cats, dogs or birds"."""
        between = {term.text for term in self.terms[last.end + 1 : start]}
        if not between <= {",", "and", "or"}:
            return False
        return "or" in between or not (self[start].among("determiners") or "count" in self[start].means)

    def _doubted(self, start: int) -> bool:
        """As in "it is not raining" and "she cannot find the key", but not "he is not afraid of the bear"."""
        for index in range(start - 1, start - 1 - _MAX_DOUBT_WORDS, -1):
            term = self[index]
            if term.among("doubting"):
                return (
                    not self[start].among("determiners")
                    or self[start].text in ("a", "an", "any")
                    or index == start - 1
                    or self[index + 1].among("finding")
                )
            if term.mark or term.shown or term.text in ("but", "only", "just", "and", "of", "to"):
                break
            if term.among("prepositions") and not self[index - 1].among("doubting"):
                break
        return False

    def _gone(self, end: int) -> bool:
        index = end + 1
        while self[index].text in ("is", "are", "was", "were", "has", "have", "had", "all", "finally", "did", "does"):
            index += 1
        if self[index].text == "not":
            return self[index + 1].text in ("here", "there", "shining", "shine", "out", "falling", "come", "around")
        return self[index].among("gone") and (index > end + 1 or "weather" in self[end].means)


def _role(term: Term) -> str | None:
    return things()[term.means["thing"]].role if "thing" in term.means else None


def _describes(term: Term) -> bool:
    return term.among("adjectives") or any(kind in term.means for kind in ("colour", "scale", "mood"))
