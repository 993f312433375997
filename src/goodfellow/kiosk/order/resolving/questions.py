"""Questions, worded in the order's language."""

from collections import defaultdict
from collections.abc import Sequence

from goodfellow.kiosk.order.language.lexicon import Atoms, traits_in, word_file
from goodfellow.kiosk.order.language.list_syntax import entries
from goodfellow.kiosk.order.language.tokens import atoms_of
from goodfellow.kiosk.order.lookup.labels import words_in
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Language, Question, Topic


def ask(
    language: Language, topic: Topic, said: str, options: Sequence[str] = (), *, item: str = "", wording: str = ""
) -> Question:
    wordings = word_file(language)["questions"]
    name = wording or topic
    forms = [f"{name}_one"] * (len(options) == 1) + [f"{name}_near"] * bool(options) + [name]
    template = next(wordings[form] for form in forms if form in wordings)
    listing = wordings["or"].join(filter(None, [", ".join(options[:-1]), *options[-1:]]))
    text = template.format(said=said, item=item, options=listing)
    return Question(topic=topic, text=text, options=tuple(options), about=said)


def ask_dine(language: Language) -> Question:
    return ask(language, "dine", "", entries(word_file(language)["questions"]["dine_options"]))


def labelled(items: Sequence[Item]) -> dict[str, Item]:
    """Items by the name to offer them under, which tells the tab where that is all that sets two apart."""
    by_name: dict[str, dict[Atoms, Item]] = defaultdict(dict)
    for item in items:
        by_name[item.name].setdefault(traits_in(atoms_of(words_in(item.category))), item)
    offered: dict[str, Item] = {}
    for name, by_tab in by_name.items():
        # The copy under "Best" is no further item.
        kinds = [item for traits, item in by_tab.items() if traits] or [by_tab[()]]
        offered |= {f"{name} ({item.category})" if len(kinds) > 1 else name: item for item in kinds}
    return offered
