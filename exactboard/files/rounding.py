"""Reading rounded decimals as the fractions that they stand for."""

import math
import re
from collections.abc import Callable, Iterator
from decimal import Context, Decimal
from fractions import Fraction

_DECIMAL = re.compile(r"([0-9]*\.[0-9]{1,40}(?:[eE][-+]?[0-9]{1,2})?|[0-9]{1,2}(?= ?%)) ?(%?)")
_DOUBLE_DIGITS = 15
_EXACT = Context(prec=200)


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction of least denominator in [low, high], for a positive low."""
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    whole = math.floor(low)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def unrounded(rows: list[list[str]], values: dict[str, Fraction]) -> dict[str, Fraction] | None:
    """A fraction for each rounded text such that the rows that miss 1 reach it; None if none is needed or will do.

    A short decimal in a row that sums to 1 anyway stays as it is, unless its fraction is too simple to be chance.
    """
    decimals = {
        text: Decimal(found[1]).scaleb(-2 if found[2] else 0, _EXACT)
        for text in values
        if (found := _DECIMAL.fullmatch(text)) and values[text]
    }
    missing = [row for row in rows if sum(values[text] for text in row) != 1]
    suspects = {text for row in missing for text in row}
    for last_place in _precisions(list(decimals.values())) if suspects else ():
        reading = {}
        for text, decimal in decimals.items():
            step, value = Fraction(10) ** last_place(decimal), values[text]
            reach = step / 2
            if len(decimal.as_tuple().digits) >= _DOUBLE_DIGITS:
                reach = max(reach, min(value / 10**9, Fraction(math.ulp(1))))  # 1 - 0.9 is off by a last place of 1
            simple = simplest_between(value - reach, value + reach)
            if simple != value and (text in suspects or simple.denominator**2 * step <= 1):
                reading[text] = simple
        if all(sum(reading.get(text, values[text]) for text in row) == 1 for row in missing):
            return reading
    return None


def _precisions(decimals: list[Decimal]) -> Iterator[Callable[[Decimal], int]]:
    """Ways to tell the place that a decimal was rounded at, since its trailing zeros may have been dropped."""

    def place(decimal: Decimal) -> int:
        return int(decimal.as_tuple().exponent)

    def digits(decimal: Decimal) -> int:
        return len(decimal.as_tuple().digits)

    if decimals:
        finest, most = min(map(place, decimals)), max(map(digits, decimals))
        yield lambda decimal: finest
        yield lambda decimal: decimal.adjusted() + 1 - most
        yield lambda decimal: place(decimal) if digits(decimal) > 2 else finest
        yield lambda decimal: place(decimal) if digits(decimal) > 1 else finest
