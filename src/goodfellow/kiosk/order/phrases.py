"""Read from left to right, and decide which runs of words are items and which are options of one."""

from dataclasses import replace

from goodfellow.kiosk.order.heads import Span, find_heads, is_adjective
from goodfellow.kiosk.order.index import MenuIndex
from goodfellow.kiosk.order.labels import AMOUNTS, Sense
from goodfellow.kiosk.order.lexicon import is_food, kind_of
from goodfellow.kiosk.order.modifiers import lead, modifiers_in
from goodfellow.kiosk.order.offers import about
from goodfellow.kiosk.order.parts import Head, Modifier, Part
from goodfellow.kiosk.order.runs import AMOUNT_BEFORE, OPTION_AFTER, REFUSING, REPLACED, Run
from goodfellow.kiosk.order.tokens import Token, Words, atoms_of

_ENDS_LIST = frozenset({"correction", "make", "rest", "among", "first", "another", "cancel_that", "verb", "count"})
_PASSED_ON = frozenset({"again", "instead"})


def read_phrases(runs: list[Run | Token], index: MenuIndex, current: Head | None = None) -> list[Part]:
    """`current` is the item under discussion, when the words answer a question about one."""
    return _Reader(index, current).read(runs)


class _Reader:
    def __init__(self, index: MenuIndex, current: Head | None) -> None:
        self.index = index
        self.parts: list[Part] = []
        self.heads = [current] if current else []
        self.scope = ""
        """Either "with" or "without" while a list of options goes on."""
        self.is_set = False
        self.expects_option = False
        self.food_follows = False

    def read(self, runs: list[Run | Token]) -> list[Part]:
        last_food = max((at for at, run in enumerate(runs) if isinstance(run, Run) and self._has_food(run)), default=-1)
        heading: Words = ()
        for at, run in enumerate(runs):
            self.food_follows = at < last_food
            if isinstance(run, Token):
                self._read_mark(run)
            elif heading:
                self._add_modifiers(replace(run, words=heading + run.words), whole=True)
                heading = ()
            elif self._is_heading(run, runs[at + 1 : at + 2]):
                heading = run.words
            else:
                self._read_run(run)
        return self.parts

    def _has_food(self, run: Run) -> bool:
        return any(is_food(word.atoms[-1]) or self.index.find(word.atoms) for word in run.words)

    def _read_mark(self, token: Token) -> None:
        ends_sentence = token.role == "pause" and token.key not in (",", ":")
        if token.role in _ENDS_LIST or ends_sentence or (self.scope == "without" and token.role in ("but", "also")):
            self.scope = ""
        self.parts.append(token)

    def _is_heading(self, run: Run, following: list[Run | Token]) -> bool:
        """Whether 빵은 or 콜라는 names the option that comes next, rather than something ordered."""
        if [token.role for token in run.after] != ["topic"] or not self.heads or is_adjective(run.words[-1]):
            return False
        head = Head(run.words, self.index.find(atoms_of(run.words)))
        if not following or isinstance(following[0], Token) or self._earlier(head):
            return False
        return not following[0].count and (self.is_set or self._is_offered(run.words) or not head.entries and len(run.words) == 1)

    def _read_run(self, run: Run) -> None:
        self._open_list(run)
        marked_first = bool(run.roles & (AMOUNT_BEFORE | {"without_next"}))

        def is_taken(at: int) -> bool:
            listed = bool(self.scope) and not run.count_before and self._is_offered(run.words[at : at + 1])
            return not is_adjective(run.words[at]) and (listed or (at == 0 and marked_first))

        marked_last = len(run.words) > 1 and bool(run.roles & OPTION_AFTER) and not (run.count_after and self._ends_in_food(run))
        spans = find_heads(run.words, self.index, is_taken=is_taken, last_is_marked=marked_last) or self._nameless(run)
        done = 0
        for span in spans:
            if done == 0 and marked_first and span.lead and (run.count_before or not self.heads):
                span.lead = 0
            if done < span.lead:
                self._add_modifiers(run.part(done, span.lead))
            done = self._read_name(run, span)
        if done < len(run.words) or not run.words:
            self._add_modifiers(run.part(done, len(run.words)))
        self.parts += [token for token in run.after if token.role in _PASSED_ON and (run.count or token.role == "instead")]
        self.expects_option = bool(run.roles & {"onto", "replace_last", "change"})

    def _ends_in_food(self, run: Run) -> bool:
        return is_food(run.words[-1].atoms[-1])

    def _open_list(self, run: Run) -> None:
        before = {token.role for token in run.before}
        if "without_next" in before:
            self.scope = "without"
        elif before & {"with", "added"} or (self.scope == "without" and (run.roles & AMOUNT_BEFORE or run.count)):
            self.scope = "with"
        elif self.scope == "without" and run.roles & OPTION_AFTER:
            self.scope = ""

    def _nameless(self, run: Run) -> list[Span]:
        """A run with no known food in it is still a thing asked for, when it stands where one would."""
        words = run.words
        nouns = [at for at, word in enumerate(words) if not is_adjective(word)]
        if not words or self._is_offered(words) or (nouns and all(self._is_offered(words[at : at + 1]) for at in nouns)):
            return []
        if not nouns:
            entries = self.index.find(words[-1].atoms) if not run.roles & {"with", "swap", "as"} or not self.heads else ()
            return [Span(len(words) - 1, len(words), entries)] if entries else []
        if run.roles & (OPTION_AFTER | REFUSING) and not (run.count_after and words[-1].is_unknown):
            # In 데리야끼 양파 빼고, the first word is the item.
            opens = not self.heads and len(nouns) > 1 and not self.food_follows and not run.before
            return [Span(nouns[0], nouns[0] + 1)] if opens else []
        return [Span(nouns[0], nouns[-1] + 1)] if self._is_thing(run, words[nouns[0] : nouns[-1] + 1]) else []

    def _is_thing(self, run: Run, words: Words) -> bool:
        topping = kind_of(words[-1].atoms[-1]) in ("ingredient", "style")
        if self.index.find_loosely(words) and not (self.heads and topping and (self.scope or not run.count)):
            return True
        if not self.heads:
            return not self.food_follows or bool((run.count or run.joined) and not run.roles & AMOUNT_BEFORE)
        if run.roles & ({"with", "added", "slot", "swap"} | AMOUNT_BEFORE) or (self.scope and (topping or not run.count)):
            return False
        if words[-1].atoms == ("shot",):
            return False
        return bool(run.count) or (run.joined and not topping)

    def _read_name(self, run: Run, span: Span) -> int:
        """Add one name with the modifiers that lead it, and return how far the run has been read."""
        head = span.head(run.words)
        head = replace(head, entries=head.entries or self.index.find_loosely(head.words))
        only_traits_follow = all(map(is_adjective, run.words[span.end :])) and not (span.end < len(run.words) and run.roles & (REFUSING | REPLACED | {*AMOUNTS}))
        end = len(run.words) if only_traits_follow else span.end
        phrase = run.part(span.lead, end)
        if span.lead < span.start and not is_adjective(run.words[span.lead]) and (run.count_before or not self.heads):
            # In "a no foam latte" the marker is the foam's.
            phrase = replace(phrase, before=())
        earlier = self._earlier(head)
        refused = bool(phrase.roles & REFUSING) or (self.scope == "without" and self._is_offered(head.words))
        if earlier and (refused or phrase.roles & REPLACED) and self._take_back(head, earlier, phrase):
            return end
        if refused or phrase.roles & REPLACED or self._is_option(head, phrase):
            self.scope = self.scope or ("" if phrase.after else "with")
            self._add_modifiers(phrase, whole=True)
            return end
        self._add_head(head, run, span, earlier)
        return span.end

    def _take_back(self, head: Head, earlier: Head, phrase: Run) -> bool:
        if phrase.roles & {"replace_last", "change"}:
            self.parts += [replace(head, refers_back=True), Token("correction")]
            return True
        same_item = bool(head.entries) or head.atoms == earlier.atoms or earlier is not self.heads[-1]
        part_of_it = self._is_offered(head.words) or (earlier is self.heads[-1] and head.atoms != earlier.atoms and not phrase.roles & {"the", "topic"})
        if not phrase.roles & {"cancel_next", "cancel_last"} and (part_of_it or not same_item and len(self.heads) == 1):
            return False
        self.scope = ""
        self.parts += [replace(head, withdrawn=True), *([phrase.count] if phrase.count else []), Token("pause")]
        return True

    def _add_head(self, head: Head, run: Run, span: Span, earlier: Head | None) -> None:
        self.scope, self.is_set = "", "set" in head.atoms
        phrase = run.part(span.lead, span.end)
        if phrase.count_before:
            self.parts.append(lead(phrase.count_before))
        markers = tuple(token for token in phrase.before if token.role in AMOUNT_BEFORE | {"without_next"})
        leading = run.words[span.lead : span.start]
        if leading or any(token.role != "more_next" for token in markers):
            self._add_modifiers(Run(leading, before=markers), leading=True)
        counted = run.part(span.lead, len(run.words)).count
        definite = bool(phrase.roles & {"the", "topic", "onto"}) or not (counted or run.joined or "too" in run.roles)
        refers_back = earlier is not None and definite and (not head.entries or head.atoms == earlier.atoms or bool(phrase.roles & {"the", "topic"}))
        self.parts.append(replace(head, refers_back=refers_back))
        self.heads.append(earlier if earlier and refers_back else head)
        if phrase.count_after:
            self.parts.append(phrase.count_after)
        if phrase.roles & {"less_last", "little_last", "more_last"}:
            self._add_modifiers(Run((), after=tuple(token for token in phrase.after if token.role in AMOUNTS)))

    def _earlier(self, head: Head) -> Head | None:
        return next((earlier for earlier in reversed(self.heads) if head.could_mean(earlier)), None)

    def _is_option(self, head: Head, phrase: Run) -> bool:
        """Whether a food is meant as an option of the item before it, like the side of a set."""
        roles, count = phrase.roles, phrase.count
        topping = not is_food(head.atoms[-1])
        if not self.heads or ("too" in roles and not topping):
            return False
        if roles & {*AMOUNTS} - {"again"} and not count:
            return topping or self._is_offered(phrase.words) or not head.entries or not phrase.before
        placed = self.expects_option or bool(roles & {"slot", "swap", "with"})
        added = bool(self.scope) or "added" in roles
        if count and count.unit != "article" and not (topping and added) and not (placed and self.is_set):
            return False
        if self._is_offered(phrase.words):
            return placed or added or not (phrase.joined or count)
        return self._may_be_offered(head, phrase, placed=placed, topping=topping and added)

    def _may_be_offered(self, head: Head, phrase: Run, *, placed: bool, topping: bool) -> bool:
        entries = self.heads[-1].entries
        if self.is_set and phrase.roles & {"slot", "swap"} and (not head.entries or any(entry.item.options for entry in entries)):
            # The set has no such choice. Ordering it on its own as well would be a guess.
            return True
        if entries and all(entry.item.options_complete for entry in entries):
            return not head.entries and not phrase.count and bool(phrase.roles & {"with", "added"})
        if self.is_set:
            return placed or bool(self.scope) or "as" in phrase.roles
        return topping or (placed and bool(entries) and "slot" not in phrase.roles)

    def _is_offered(self, words: Words) -> bool:
        entries = self.heads[-1].entries if self.heads else ()
        return any(about(Sense(words), entry.offers) for entry in entries)

    def _add_modifiers(self, run: Run, *, leading: bool = False, whole: bool = False) -> None:
        parts = modifiers_in(run, scope=self.scope, leading=leading, whole=whole)
        self.is_set = self.is_set or any(isinstance(part, Modifier) and part.trait == "set" for part in parts)
        self.parts += parts
