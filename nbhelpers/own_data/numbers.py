"""Numbers as people write them: 1,234.5 and 1.234,5, ($12.50), 1,567円, 70 kg."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from babel.numbers import is_currency, parse_decimal

PARTS = re.compile(
    r"(\D{0,8}?)((?:(?<!\w)[.,])?\d(?:[\d.,' ]{0,40}\d)?\.?)([eE][+-]?\d+)?(\D{0,16}?[23]?)"
)
CURRENCY_WORDS = {"Rs", "Rp", "RM", "Fr", "kr"}  # neither a sign such as $ nor a code such as USD
PLAIN_SIGNS = str.maketrans("−–▲△’", "----'")  # Japanese accounts mark a loss with a triangle
ALL_ONES = str.maketrans("023456789", "1" * 9)
LOCALES = [(".", ",", "en"), (".", ",", "en_IN"), (",", ".", "de")]  # decimal mark, group mark
MOST_DIGITS = 15  # that a float holds exactly


class Written(NamedTuple):
    """A written number. `marks` holds the decimal marks under which it is well formed."""

    digits: str
    marks: str
    unit: str

    def value(self, decimal: str) -> float:
        return float(self.digits.replace("," if decimal == "." else ".", "").replace(",", "."))


def parse(cell: str) -> Written | None:
    """The cell as a number with a currency before it or any short unit after it, if it is one."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(PLAIN_SIGNS)
    if not (parts := PARTS.fullmatch(cell)):
        return None
    before, digits, exponent, after = parts.groups("")
    negative = "-" in before
    if "(" in before and after.endswith(")"):  # as accountants write a loss
        negative, before, after = True, before.replace("(", ""), after[:-1]
    if after == "-" and not digits.isdecimal():  # and as some ledgers do
        negative, after = True, ""
    before = before.strip("+- ")
    is_money = is_currency(before) or is_sign(before[-1:]) or before.rstrip(".") in CURRENCY_WORDS
    marks = decimal_marks(digits[0] + digits[1:].translate(ALL_ONES))
    if not marks or after == "-" or (before and not is_money):
        return None
    digits = "-" * negative + digits.replace(" ", "").replace("'", "") + exponent
    unit = re.sub("(?<=[a-z]{2})s$", "", after.strip())  # years and lbs lose their s, but not ms
    return Written(digits, marks, before + unit)


@lru_cache(maxsize=4096)
def decimal_marks(shape: str) -> str:
    """Babel is strict and slow, so it is asked once for each shape, such as 1,111.11."""
    marks = ""
    for mark, group, locale in LOCALES:
        spelt = re.sub("[ ']", group, shape)
        if mark not in marks and (spelt == shape or group not in shape):
            with suppress(ValueError, ArithmeticError):
                parse_decimal(spelt, locale, strict=True)
                marks += mark
    return marks


def is_sign(unit: str) -> bool:
    return unit == "%" or (len(unit) == 1 and unicodedata.category(unit) == "Sc")


def plain_number(cell: str) -> Written | None:
    """The cell as a number, if it is one with no unit, or with only a sign such as % or $."""
    number = parse(cell)
    return number if number and (not number.unit or is_sign(number.unit)) else None


def shown_mark(numbers: Iterable[Written | None]) -> str:
    """The decimal mark that most of these prove, or "". 1,5 and 0.25 prove one; 1,234 does not."""
    proofs = [number.marks for number in numbers if number and len(number.marks) == 1]
    return max(".,", key=proofs.count) if proofs else ""


def are_codes(values: list[str]) -> bool:
    """Whether these digits would lose something as numbers: 01234, 05.01, a card number."""
    if not all(re.fullmatch(r"\d+|[0-3]\d\.[0-3]\d", value) for value in values):
        return False
    lengths = set(map(len, values))
    padded = len(lengths) == 1 and any(value[0] == "0" and value[1:] for value in values)
    return padded or max(lengths, default=0) > MOST_DIGITS
