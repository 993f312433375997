"""The items named so far in an order, by which the next words are told to be an item or an option."""

from dataclasses import dataclass, replace

from goodfellow.kiosk.order.grammar.heads import FILLINGS, Span
from goodfellow.kiosk.order.grammar.parts import Head
from goodfellow.kiosk.order.grammar.runs import AMOUNT_BEFORE, OPTION_AFTER, REFUSING, Run
from goodfellow.kiosk.order.language.lexicon import family_of, is_food, kind_of
from goodfellow.kiosk.order.language.tokens import Token, Words, atoms_of, trait_word
from goodfellow.kiosk.order.lookup.index import MenuIndex
from goodfellow.kiosk.order.lookup.labels import AMOUNTS, Sense
from goodfellow.kiosk.order.lookup.offers import SAME, WORDED_OTHERWISE, Offer, about, granting
from goodfellow.kiosk.order.menu import OptionGroup

_ENDS_LIST = frozenset({"correction", "make", "rest", "among", "first", "another", "cancel_that", "verb", "count"})
_PLACES_AN_OPTION = frozenset({"slot", "swap", "with"})
_DEFINITE = frozenset({"the", "topic", "onto"})
_MOST_CHOICE_WORDS = 3


@dataclass
class Context:
    index: MenuIndex
    heads: list[Head]
    """The last is the one under discussion."""
    scope: str = ""
    """Either "with" or "without" while a list of options goes on."""
    is_set: bool = False
    expects_option: bool = False
    food_follows: bool = False
    words_follow: bool = False
    last_mark: str = ""
    sets_left: int = 0
    """Of 세트 세 개, 음료는 콜라 둘: how many have yet to be given their choice from `shared_groups`."""
    shared_groups: tuple[OptionGroup, ...] = ()

    def pass_mark(self, mark: Token) -> None:
        self.last_mark = mark.role
        # 세트 두 개, 하나는 콜라.
        self.expects_option |= mark.role == "topic" and self.is_set
        ends_sentence = mark.role == "pause" and mark.key not in (",", ":")
        if mark.role in _ENDS_LIST or ends_sentence or (self.scope == "without" and mark.role in ("but", "also")):
            self.scope = ""

    def enter(self, run: Run) -> None:
        before = {token.role for token in run.before}
        if "without_next" in before:
            self.scope = "without"
        elif before & {"with", "added"} or (self.scope == "without" and (run.roles & AMOUNT_BEFORE or run.count)):
            self.scope = "with"
        elif self.scope == "without" and run.roles & OPTION_AFTER:
            self.scope = ""
        if not run.before and self._starts_afresh(run):
            self.scope = ""
        self.last_mark = ""

    def _starts_afresh(self, run: Run) -> bool:
        """A list of options ends at a name with a count of its own, and at the next 단품 or meal."""
        names = [word for word in run.words if not word.is_adjective]
        is_topping = all(kind_of(word.noun) == "ingredient" for word in names) and not self.index.find(atoms_of(names))
        stands_as_item = run.count_after is not None and self.last_mark != "pause" and not run.roles & OPTION_AFTER
        if not self.last_mark or (is_topping and not stands_as_item):
            return False
        counted = run.count is not None and (run.count.unit != "article" or self.last_mark == "also")
        is_sized = family_of(run.words[0].noun) == "size" and bool(self.index.find(atoms_of(names)))
        return (
            counted
            or (is_sized and self.scope == "without")
            or any(family_of(atom) == "serving" for atom in atoms_of(run.words))
        )

    def share_out(self, choice: Run) -> None:
        if self.is_set and choice.count:
            self.sets_left -= choice.count.number
            self.shared_groups = tuple(offer.group for offer in self._granting(choice.words))

    def turn_to(self, head: Head, phrase: Run) -> Head:
        """Make this the item under discussion, and say whether it is one that was ordered before."""
        earlier = self.earlier(head)
        is_repeat = earlier is not None and head.atoms == earlier.atoms
        unmarked = not (phrase.count or phrase.joined or "too" in phrase.roles)
        refers_back = bool(phrase.roles & _DEFINITE) or (unmarked and (is_repeat or not head.entries))
        self.heads.append(earlier if earlier and refers_back else head)
        self.scope, self.is_set = "", "set" in head.atoms
        self.sets_left, self.shared_groups = phrase.count.number if phrase.count else 1, ()
        return replace(head, refers_back=earlier is not None and refers_back, is_listed=phrase.joined)

    def earlier(self, head: Head) -> Head | None:
        return next((earlier for earlier in reversed(self.heads) if head.could_mean(earlier)), None)

    def offers(self, words: Words) -> bool:
        """Whether the item under discussion has a choice about this."""
        entries = self.heads[-1].entries if self.heads else ()
        return any(about(Sense(words), entry.offers) for entry in entries)

    def lists_choices(self, run: Run) -> bool:
        """Whether "steak white rice pinto beans" is nothing but choices of the item under discussion."""
        words = run.words
        is_chosen = "as" in run.roles and not any(word.is_trait for word in words)
        if not (self.scope or is_chosen) or run.count or len(words) < 2:
            return False
        reached = {0}
        for end in range(1, len(words) + 1):
            pieces = (words[start:end] for start in reached if end - start <= _MOST_CHOICE_WORDS)
            if any(
                self._granting(piece, at_worst=WORDED_OTHERWISE) and not self.index.find(atoms_of(piece))
                for piece in pieces
            ):
                reached.add(end)
        return len(words) in reached

    def is_heading(self, run: Run) -> bool:
        """Whether 빵은 or 콜라는 introduces the option that comes next."""
        introduces = self.words_follow and [token.role for token in run.after] == ["topic"]
        return introduces and bool(self.heads) and not run.words[-1].is_adjective

    def takes_back(self, head: Head, phrase: Run) -> bool:
        """Whether a refused name is an item ordered before, rather than a part of one."""
        earlier = self.earlier(head)
        if earlier is None or phrase.roles & {"replace_last", "change", "cancel_next", "cancel_last"}:
            return earlier is not None
        within_current = earlier is self.heads[-1] and head.atoms != earlier.atoms
        if within_current:
            return bool(phrase.roles & _DEFINITE) and len(self.heads) > 1 and not self.offers(head.words)
        return not self.offers(head.words) or earlier is self.heads[-1]

    def is_option(self, head: Head, phrase: Run) -> bool:
        """Whether a food is meant as an option of the item before it, like the side of a set."""
        roles, count = phrase.roles, phrase.count
        topping = not is_food(next((word.noun for word in head.words[::-1] if family_of(word.noun) != "name"), "?"))
        if not self.heads or ("too" in roles and not topping):
            return False
        offered = self.offers(phrase.words)
        if self.is_heading(phrase) and not self.earlier(head):
            is_another_main = family_of(head.words[-1].noun) == family_of(self.heads[-1].words[-1].noun)
            return offered or (len(head.atoms) == 1 and not is_another_main and (self.is_set or not head.entries))
        if roles & {*AMOUNTS} - {"again"} and not count:
            return topping or offered or not head.entries or not phrase.before
        if (
            not head.entries
            and not self.is_set
            and family_of(head.words[-1].noun) in FILLINGS
            and self._granting(head.words)
        ):
            # "Two burritos, one chicken and one steak."
            return True
        chosen_for_set = self.is_set and offered and "as" in roles and not phrase.joined
        if "slot" in roles and head.entries and not self.is_set and self._granting((trait_word("set"),)):
            # A burger that is no set comes with no drink.
            return False
        shares_out = self.sets_left > 0 and any(
            offer.group in self.shared_groups for offer in self._granting(phrase.words)
        )
        placed = self.expects_option or chosen_for_set or shares_out or bool(roles & _PLACES_AN_OPTION)
        added = bool(self.scope) or "added" in roles
        if count and count.unit != "article" and not (topping and added) and not (placed and self.is_set):
            return False
        if offered:
            return placed or added or not (count or (phrase.joined and head.entries))
        return self._may_be_offered(head, phrase, placed=placed, topping=topping and added)

    def _may_be_offered(self, head: Head, phrase: Run, *, placed: bool, topping: bool) -> bool:
        entries = self.heads[-1].entries
        has_choices = any(entry.item.options for entry in entries)
        if self.is_set and phrase.roles & {"slot", "swap"} and (has_choices or not head.entries):
            # The set has no such choice, and to order it on its own as well would be a guess.
            return True
        if entries and all(entry.item.options_complete for entry in entries):
            return not head.entries and not phrase.count and bool(phrase.roles & {"with", "added"})
        if self.is_set:
            return placed or bool(self.scope) or "as" in phrase.roles
        listed = placed or bool(self.scope and not head.entries and not phrase.count)
        return topping or (listed and bool(entries) and "slot" not in phrase.roles)

    def nameless_thing(self, run: Run) -> list[Span]:
        """A run with no known food in it is still a thing asked for, when it stands where one would."""
        words = run.words
        nouns = [at for at, word in enumerate(words) if not word.is_adjective]
        if nouns and self._is_counted_like_an_item(run):
            return [Span(nouns[0], nouns[-1] + 1)]
        if not words or self.offers(words) or (nouns and all(self.offers(words[at : at + 1]) for at in nouns)):
            return []
        if not nouns:
            entries = () if self.heads and run.roles & {"with", "swap", "as"} else self.index.find(words[-1].atoms)
            if run.count_after and not words[-1].is_trait:
                # 반반 한 마리.
                entries = entries or self.index.find_loosely(words[-1:])
            return [Span(len(words) - 1, len(words), entries)] if entries else []
        if run.roles & (OPTION_AFTER | REFUSING) and not (run.count_after and words[-1].is_unknown):
            # In 데리야끼 양파 빼고, the first word is the item.
            opens = not self.heads and len(nouns) > 1 and not self.food_follows and not run.before
            return [Span(nouns[0], nouns[0] + 1)] if opens else []
        if not self._is_thing(run, words[nouns[0] : nouns[-1] + 1]):
            return []
        return [self._name_beside_choice(words, nouns) or Span(nouns[0], nouns[-1] + 1)]

    def _is_counted_like_an_item(self, run: Run) -> bool:
        """The 양념 of 후라이드 하나 양념 하나 is another chicken, although its sauce is an extra of the first."""
        is_choice = any(not offer.sense.adds for offer in self._granting(run.words))
        counted = run.count_after is not None and not run.roles & {*OPTION_AFTER, "again"}
        return (
            counted
            and not is_choice
            and any(
                not entry.families.isdisjoint(current.families)
                for entry in self.index.find_loosely(run.words)
                for head in self.heads[-1:]
                for current in head.entries
            )
        )

    def _granting(self, words: Words, at_worst: int = SAME) -> list[Offer]:
        entries = self.heads[-1].entries if self.heads else ()
        return [offer for entry in entries for offer in granting(Sense(words), entry.offers, at_worst=at_worst)]

    def _name_beside_choice(self, words: Words, nouns: list[int]) -> Span | None:
        """The "pepperoni" of "pepperoni thin crust", and the 양념 of 순살 양념."""
        first, end = nouns[0], nouns[-1] + 1
        cuts = [(Span(first, at + 1), words[at + 1 : end]) for at in nouns[-2::-1][:_MOST_CHOICE_WORDS]]
        cuts += [(Span(at, end), words[first:at]) for at in nouns[1:][:_MOST_CHOICE_WORDS] if not words[at].glued]
        for span, choice in cuts:
            span.entries = self.index.find_loosely(words[span.start : span.end])
            offers = (offer for entry in span.entries for offer in granting(Sense(choice), entry.offers, at_worst=SAME))
            if any(span.start == first or not offer.sense.adds for offer in offers):
                return span
        return None

    def _is_thing(self, run: Run, words: Words) -> bool:
        topping = kind_of(words[-1].noun) in ("ingredient", "style")
        if self.index.find_loosely(words) and not (self.heads and topping and (self.scope or not run.count)):
            return True
        if not self.heads:
            is_sized = run.words[0].is_trait and any(word.is_unknown for word in words)
            return not self.food_follows or bool(
                (run.count or run.joined or is_sized) and not run.roles & AMOUNT_BEFORE
            )
        marked = run.roles & (_PLACES_AN_OPTION | AMOUNT_BEFORE | {"added"}) or words[-1].noun == "shot"
        if marked or (self.scope and (topping or not run.count)):
            return False
        return bool(run.count) or (run.joined and not topping)
