"""Orders at a practice kiosk, as a person would say them."""

COUNTS = {"ko": ("한", "두", "세", "네"), "en": ("one", "two", "three", "four")}
FINAL_RIEUL = 8
PLAIN_KOREAN_COUNTS = ("하나", "둘", "셋", "넷")
KOREAN_COUNTERS = {"cup": "잔", "glass": "잔", "frappe": "잔", "bowl": "그릇", "pizza": "판", "cake": "조각"}
DINE = {
    "ko": {
        "in": ("먹고 갈게요", "매장에서 먹을게요", "여기서 먹고 가요", "매장이요"),
        "out": ("포장이요", "포장해 주세요", "가져갈게요", "테이크아웃이요"),
    },
    "en": {"in": ("for here", "to eat in", "dine in", "eating in"), "out": ("to go", "to take away", "for takeout")},
}
SENTENCES = {
    "ko": ("{items} 주세요. {dine}.", "{items}, {dine}", "{dine}. {items} 주세요.", "{items} 부탁해요. {dine}."),
    "en": (
        "{items}, {dine}.",
        "Can I get {items}, {dine}?",
        "I'd like {items}, {dine} please.",
        "I'll have {items}. That's {dine}.",
    ),
}

# By option group: where its words go, and their variants. A list gives variants for each choice in turn.
# "before" and "after" stand next to the item's name; "clause" follows the name and the count.
OPTIONS = {
    "ko": {
        "temperature": ("before", [("따뜻한", "뜨거운", "핫"), ("아이스", "아이스", "차가운", "시원한")]),
        "meal": ("after", [("단품",), ("세트",)]),
        "size": ("after", ("{size}", "{size_as}")),
        "portion": ("after", ("{choice}", "{choice_as}")),
        "spice": ("after", ("{choice}", "{choice_as}")),
        "holder": ("after", ("{choice_as}",)),
        "sweetness": ("after", ("당도 {choice}로",)),
        "crust": ("clause", ("도우는 {choice_as}",)),
        "side": ("clause", ("사이드는 {choice}", "사이드는 {choice_as}")),
        "drink": ("clause", ("음료는 {choice}", "음료는 {choice_as}")),
        "sauce": ("clause", ("소스는 {choice}", "{choice} 소스로")),
        "extras": ("after", ("{extra} 추가해서", "{extra} 넣어서")),
        "toppings": ("after", ("{extra} 추가해서", "{extra} 추가로")),
    },
    "en": {
        "temperature": ("before", [("hot",), ("iced",)]),
        "meal": ("after", [("on its own",), ("as a meal",)]),
        "size": ("before", ("{size}",)),
        "spice": ("before", ("{choice}",)),
        "holder": ("after", ("in a {choice}",)),
        "milk": ("with", [("whole milk",), ("oat milk",), ("soy milk",)]),
        "crust": ("with", [("classic crust",), ("thin crust",), ("stuffed crust",)]),
        "sweetness": ("with", ("{choice} sugar",)),
        "sauce": ("with", ("{choice}", "{choice} dip")),
        **dict.fromkeys(("side", "drink", "protein", "rice", "extras", "toppings"), ("with", ("{choice}",))),
    },
}
SIZE_LETTERS = {
    "ko": {"M": "미디엄", "L": "라지", "Regular": "레귤러", "Large": "라지"},
    "en": {"s": "small", "m": "medium", "l": "large"},
}


def say_order(language, phrases, dine, random):
    if language == "ko":
        joints = (", 그리고 ",) if any("," in phrase for phrase in phrases) else (", ", "하고 ", " 그리고 ", "랑 ")
        joint = random.choice(joints)
        joined = [phrase + (_and_after(phrase) if joint == "랑 " else joint) for phrase in phrases[:-1]]
        items = "".join([*joined, phrases[-1]])
    else:
        joint = ", plus " if any(" with " in phrase for phrase in phrases) else " and "
        items = joint.join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))
    sentence = random.choice(SENTENCES[language]).format(items=items, dine=random.choice(DINE[language][dine]))
    return sentence[0].upper() + sentence[1:]


def say_item(language, name, drawing, quantity, options, random):
    """`options` holds a group's key, a choice's place in it and that choice's name, for each choice to be said."""
    slots = {"before": [], "after": [], "clause": [], "with": []}
    for key, place, choice in options:
        slot, variants = OPTIONS[language][key]
        pattern = random.choice(variants[place] if isinstance(variants, list) else variants)
        slots[slot].append(pattern.format(**_forms(language, choice)))
    if language == "ko":
        return _korean_item(name, drawing, quantity, slots, random)
    return _english_item(name.lower(), quantity, slots, random)


def _forms(language, choice):
    if language == "en":
        size = choice.lower().split()[0]
        return {"choice": choice.lower(), "size": SIZE_LETTERS["en"].get(size, size)}
    size = SIZE_LETTERS["ko"].get(choice, choice)
    extra = choice.removesuffix(" 추가")
    return {"choice": choice, "choice_as": _as(choice), "size": size, "size_as": _as(size), "extra": extra}


def _as(word):
    return word + ("로" if _final_consonant(word) in (0, FINAL_RIEUL) else "으로")


def _and_after(word):
    return "이랑 " if _final_consonant(word) else "랑 "


def _final_consonant(word):
    """Its number in Unicode's ordering of Hangul syllables; 0 for none."""
    return (ord(word[-1]) - ord("가")) % 28


def _korean_item(name, drawing, quantity, slots, random):
    counted = f"{COUNTS['ko'][quantity - 1]} {KOREAN_COUNTERS.get(drawing, '개')}"
    count = random.choice((counted, counted, PLAIN_KOREAN_COUNTS[quantity - 1], f"{quantity}개"))
    return ", ".join([" ".join([*slots["before"], name, *slots["after"], count]), *slots["clause"]])


def _english_item(name, quantity, slots, random):
    after = slots["after"]
    if "as a meal" in after:
        name, after = f"{name} meal", []
    words = " ".join([*reversed(slots["before"]), name])
    if name[0].isdigit() or name.endswith("s"):
        words = f"{'order' if quantity == 1 else 'orders'} of {words}"
    elif quantity > 1:
        words += "es" if words.endswith(("ch", "sh")) else "s"
        after = [phrase.replace("its", "their") for phrase in after]
    casual = str(quantity) if quantity > 1 else "an" if words[0] in "aeiou" else "a"
    extras = ["with " + " and ".join(slots["with"])] if slots["with"] else []
    return " ".join([random.choice((COUNTS["en"][quantity - 1], casual)), words, *after, *extras])
