"""Numbers as they are said."""

from goodfellow.kiosk.order.model import Language

_EN_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_EN_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_EN_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_KO_DIGITS = "공일이삼사오육칠팔구"
_KO_SCALES = ((10**8, "억 "), (10**4, "만 "), (1000, "천"), (100, "백"), (10, "십"))
_KO_COUNTED_ONES = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_KO_COUNTED_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_MAX_DIGITS = 12


def number_words(written: str, language: Language) -> str:
    """For "7,500" or "1.5". What is too long, or starts with a zero, is a code and goes digit by digit."""
    whole, _, fraction = written.replace(",", "").partition(".")
    if len(whole) > _MAX_DIGITS or (len(whole) > 1 and whole.startswith("0")):
        words = digit_words(whole, language)
    else:
        words = _english(int(whole)) if language == "en" else _korean(int(whole)) or "영"
    if not (fraction := fraction.rstrip("0")):
        return words
    return f"{words} {'point' if language == 'en' else '점'} {digit_words(fraction, language)}"


def digit_words(digits: str, language: Language) -> str:
    if language == "en":
        return " ".join(_EN_SMALL[int(digit)] for digit in digits)
    return "".join(_KO_DIGITS[int(digit)] for digit in digits)


def year_words(digits: str, language: Language) -> str:
    """Four digits in a name, as in 1955버거."""
    if language == "ko" or digits[2] == "0":
        return digit_words(digits, language)
    return f"{_english(int(digits[:2]))} {_english(int(digits[2:]))}"


def counted_in_korean(count: int) -> str:
    """Before a counter such as 잔 or 개, the native numbers are used as far as they go."""
    if not 0 < count < 100:
        return number_words(str(count), "ko")
    return "스무" if count == 20 else _KO_COUNTED_TENS[count // 10] + _KO_COUNTED_ONES[count % 10]


def _english(number: int) -> str:
    for scale, name in _EN_SCALES:
        if number >= scale:
            return f"{_english(number // scale)} {name}" + (f" {_english(number % scale)}" if number % scale else "")
    if number < len(_EN_SMALL):
        return _EN_SMALL[number]
    return _EN_TENS[number // 10 - 2] + (f"-{_EN_SMALL[number % 10]}" if number % 10 else "")


def _korean(number: int) -> str:
    for scale, name in _KO_SCALES:
        if number >= scale:
            # It is 천 and 만, but 일억.
            times = "" if number // scale == 1 and scale < 10**8 else _korean(number // scale)
            return f"{times}{name}{_korean(number % scale)}".strip()
    return _KO_DIGITS[number] if number else ""
