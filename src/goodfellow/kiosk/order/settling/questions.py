"""Questions, worded in the order's language."""

from collections.abc import Sequence

from goodfellow.kiosk.order.language.lexicon import entries, word_file
from goodfellow.kiosk.order.menu import Item
from goodfellow.kiosk.order.model import Language, Question, Topic


def ask(
    language: Language, topic: Topic, said: str, options: Sequence[str] = (), *, item: str = "", wording: str = ""
) -> Question:
    wordings = word_file(language)["questions"]
    name = wording or topic
    template = wordings.get(f"{name}_near" if options else name, wordings[name])
    listing = wordings["or"].join(filter(None, [", ".join(options[:-1]), *options[-1:]]))
    text = template.format(said=said, item=item, options=listing)
    return Question(topic=topic, text=text, options=tuple(options), about=said)


def ask_dine(language: Language) -> Question:
    return ask(language, "dine", "", entries(word_file(language)["questions"]["dine_options"]))


def labelled(items: Sequence[Item]) -> dict[str, Item]:
    """Items by the name to offer them under, which tells the tab where that is all that sets two apart."""
    names = [item.name for item in items]
    return {
        f"{item.name} ({item.category})" if names.count(item.name) > 1 and item.category else item.name: item
        for item in items
    }
