"""A written sentence as it should be said: prices, counts, sizes and signs in words."""

import re
import unicodedata

from goodfellow.kiosk.order.language.lexicon import family_of, is_food, kind_of
from goodfellow.kiosk.order.lookup.labels import words_in
from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.speech.foreign_words import in_language
from goodfellow.kiosk.speech.numbers import counted_in_korean, digit_words, number_words, year_words

# A pattern that could begin or end anywhere in a long run of digits would take seconds over it.
_NUMBER = r"(?<![0-9])[0-9]++(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?"
# The signs of a currency, then its unit and its hundredth in English and in Korean.
_CURRENCIES = {
    ("₩", "원", "krw", "won"): {"en": ("won", ""), "ko": ("원", "")},
    ("$", "usd"): {"en": ("dollar", "cent"), "ko": ("달러", "센트")},
    ("€", "eur"): {"en": ("euro", "cent"), "ko": ("유로", "센트")},
    ("£", "gbp"): {"en": ("pound", "pence"), "ko": ("파운드", "펜스")},
    ("₹", "rs", "rs.", "inr"): {"en": ("rupee", "paise"), "ko": ("루피", "파이사")},
    ("₱", "php"): {"en": ("peso", "centavo"), "ko": ("페소", "센타보")},
    ("¥", "jpy"): {"en": ("yen", ""), "ko": ("엔", "")},
    ("rm", "myr"): {"en": ("ringgit", "sen"), "ko": ("링깃", "센")},
}
_MEASURES = {
    "%": {"en": "percent", "ko": "퍼센트"},
    "oz": {"en": "ounce", "ko": "온스"},
    "ml": {"en": "milliliter", "ko": "밀리리터"},
    "cc": {"en": "C C", "ko": "씨씨"},
    "l": {"en": "liter", "ko": "리터"},
    "g": {"en": "gram", "ko": "그램"},
    "kg": {"en": "kilogram", "ko": "킬로그램"},
    "cm": {"en": "centimeter", "ko": "센티미터"},
    "kcal": {"en": "calorie", "ko": "칼로리"},
    **{unit: {"en": "piece", "ko": "피스"} for unit in ("p", "pc", "pcs")},
}
_SAME_IN_PLURAL = frozenset({"won", "yen", "ringgit", "sen", "pence", "paise"})
_SIGNS = {"&": {"en": " and ", "ko": " 앤 "}, "+": {"en": " plus ", "ko": " 플러스 "}}
_SIGN = "|".join(re.escape(sign) for signs in _CURRENCIES for sign in sorted(signs, reverse=True))
_AMOUNT = rf"(?<![0-9])[0-9]++,[0-9]{{2}}(?![0-9])|{_NUMBER}"
_MONEY = re.compile(
    rf"(?<![a-z가-힣])({_SIGN}) ?({_AMOUNT})(?: ?원)?|({_AMOUNT}) ?({_SIGN})(?![a-z0-9])", re.IGNORECASE
)
_MEASURE = re.compile(rf"({_NUMBER}) ?({'|'.join(_MEASURES)})(?![a-z])", re.IGNORECASE)
_PHONE = re.compile(r"(?<![0-9])[0-9]{2,4}(?:-[0-9]{3,4}){2}(?![0-9])")
_KO_COUNTERS = "개(?!월)|잔|그릇|병|캔|판|줄|접시|컵|봉지|팩|공기|마리|조각|명|가지|세트|샷|장|번째|시간?"
_KO_COUNT = re.compile(rf"(?<![0-9.,])([0-9]{{1,3}}) ?({_KO_COUNTERS})")
_KO_MEASURED = re.compile(rf"({_NUMBER}) ?(인분|번|분|초|층|단계|인치|온스)")
_KO_LINE = re.compile(r"([^,.?!()]{1,100}(?:\([^()]*\) ?)*[0-9]{1,4}) ?개(를|가|는|와|로|예요|요|랑|)")
_EN_LINE = re.compile(r"\b([0-9]+) ?× ?((?:[^,.?!()]|\.(?=[0-9]))+?)(?= ?(?:[,?!()]|\.(?![0-9])|$))")
_COUNTED_DISHES = frozenset({"burger", "sandwich", "pizza", "salad"})
_AFTER_A_CONSONANT = {
    "": "",
    "를": "을",
    "가": "이",
    "는": "은",
    "와": "과",
    "로": "으로",
    "예요": "이에요",
    "요": "이요",
    "랑": "이랑",
}
_SERVED_SEALED = re.compile(r"캔|병|보틀|페트|[0-9] ?(?:ml|l)\b", re.IGNORECASE)


def aloud(text: str, language: Language) -> str:
    text = unicodedata.normalize("NFKC", text)
    text = _PHONE.sub(lambda phone: ", ".join(digit_words(part, language) for part in phone[0].split("-")), text)
    text = _EN_LINE.sub(_english_line, text) if language == "en" else _KO_LINE.sub(_korean_line, text)
    text = _MONEY.sub(lambda price: _price(price[2] or price[3], price[1] or price[4], language), text)
    text = _MEASURE.sub(lambda size: f" {number_words(size[1], language)} {_MEASURES[size[2].lower()][language]}", text)
    if language == "ko":
        text = _KO_COUNT.sub(_korean_count, text)
        text = _KO_MEASURED.sub(lambda count: f" {number_words(count[1], 'ko')} {count[2]}", text)
        text = re.sub(r"(?i)\b7 ?-?up(?![a-z])", "세븐업", text)
    text = re.sub(r"#(?=[0-9])", "number " if language == "en" else "", text)
    text = re.sub(_NUMBER, lambda number: _bare_number(number, language), in_language(text, language))
    return _tidied(text, language)


def _english_line(line: re.Match[str]) -> str:
    """ "2 × Latte" is two lattes, and "2 × 6 Wings" two orders of six wings."""
    count, name = int(line[1]), in_language(line[2], "en")
    if count == 1 and not name[0].isdigit():
        return f"1 {name}"
    noun = last.noun if (last := next(reversed(words_in(name)), None)) else "?"
    countable = kind_of(noun) == "drink" or family_of(noun) in _COUNTED_DISHES
    if countable and name[0].isalpha() and name[-1].isalpha() and name[-1].lower() not in "sy":
        return f"{count} {name}{'es' if name.lower().endswith(('ch', 'sh')) else 's'}"
    return f"{count} order{'' if count == 1 else 's'} of {name}"


def _korean_line(line: re.Match[str]) -> str:
    """Drinks are counted in 잔."""
    name = line[1].partition("(")[0]
    foods = [word.noun for word in words_in(name) if is_food(word.noun)]
    is_poured = foods and kind_of(foods[-1]) == "drink" and not _SERVED_SEALED.search(line[1])
    return f"{line[1]}잔{_AFTER_A_CONSONANT[line[2]]}" if is_poured and "세트" not in line[1] else line[0]


def _korean_count(count: re.Match[str]) -> str:
    return " 첫 번째" if name_key(count[0]) == "1번째" else f" {counted_in_korean(int(count[1]))} {count[2]}"


def _price(amount: str, sign: str, language: Language) -> str:
    unit, hundredth = next(names[language] for signs, names in _CURRENCIES.items() if sign.lower() in signs)
    amount = re.sub(r",(?=[0-9]{2}$)", ".", amount)
    whole, _, fraction = amount.partition(".")
    if not hundredth or len(fraction) > 2:
        # Where a dot parts the thousands.
        parts = [(whole + fraction if len(fraction) == 3 else amount, unit)]
    else:
        parts = [(whole, unit), (str(int(fraction.ljust(2, "0"))), hundredth)]
    said = [_counted(number, name, language) for number, name in parts if number.strip("0")]
    return " " + ((" and " if language == "en" else " ").join(said) or _counted("0", unit, language))


def _counted(number: str, unit: str, language: Language) -> str:
    plural = language == "en" and number != "1" and unit not in _SAME_IN_PLURAL
    return f"{number_words(number, language)} {unit}{'s' if plural else ''}"


def _bare_number(number: re.Match[str], language: Language) -> str:
    is_name = re.fullmatch("1[0-9]{3}", number[0]) and not number[0].endswith("0")
    words = year_words(number[0], language) if is_name else number_words(number[0], language)
    # A Korean particle stays joined to its number.
    joined = language == "ko" and not number.string[number.end() : number.end() + 1].isascii()
    return f" {words}{'' if joined else ' '}"


def _tidied(text: str, language: Language) -> str:
    for sign, words in _SIGNS.items():
        text = text.replace(sign, words[language])
    # A bracket is a pause in English. In Korean a particle or a count may follow it.
    text = re.sub(r"[()\[\]/|·]", ", " if language == "en" else " ", text)
    text = re.sub(r"[“”‘\"]|’(?![a-z])", "", text)
    text = "".join(char if char.isalnum() or char in ".,?!:;'’-" else " " for char in text)
    text = re.sub(r"[\s,]*([.?!:;])|(,)[\s,]*", lambda mark: mark[1] or ", ", re.sub(r"\s+(?=,)", "", text))
    return " ".join(text.split()).strip(", ")
