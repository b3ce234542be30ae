"""Arguments arrive as Python values or as the text of a command line. These readers take both."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from numbers import Integral
from typing import Any

from exactboard.values.errors import InputError, quoted, unknown

_NUMERAL = re.compile(r"[-+]?[0-9]{1,100}(?:[.,][0-9]{0,100})?(?:[eE][-+]?[0-9]{1,2})?")


def _as_whole(value: object) -> int | None:
    if not isinstance(value, str) and isinstance(value, Integral | Mapping | list):
        return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
    text = str(value).strip().replace("−", "-")
    if text.isascii() and text.isdigit() and len(text) < 100:
        return int(text)
    if not _NUMERAL.fullmatch(text) or re.search(r"[.,][0-9]{3}$", text):  # 1,000 and 1.000 may be a thousand
        return None
    number, denominator = Decimal(text.replace(",", ".")).as_integer_ratio()
    return number if denominator == 1 else None


def is_whole(value: object) -> bool:
    """Whether ``whole`` can read the value."""
    return _as_whole(value) is not None


def whole(value: Any, what: str, least: int | None = None) -> int:
    """The value as an int, no smaller than ``least``. A spreadsheet's 4.0 and 4E+00 are 4."""
    number = value if type(value) is int else _as_whole(value)
    if number is None:
        raise InputError(f"{what} must be a whole number, not {quoted(value)}")
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {quoted(number)}")
    return number


def choice(value: object, what: str, valid: Collection[str]) -> str:
    """One of the valid words, in any letter case."""
    word = str(value).strip().casefold()
    if word not in valid:
        raise unknown(what, value, valid)
    return word


def switch(value: object, what: str) -> bool:
    """True or false, also as text."""
    word = str(value).strip().casefold()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise InputError(f"{what} must be true or false, not {quoted(value)}")
    return word in ("true", "yes", "1")


def split(text: str) -> list[str]:
    """The pieces between commas that are not inside brackets."""
    pieces, depth, begin = [], 0, 0
    for mark in re.finditer(r"[][(){},]", text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == "," and depth <= 0:
            pieces.append(text[begin : mark.start()].strip())
            begin = mark.end()
    return [*pieces, text[begin:].strip()]


def listed(value: Any) -> list[Any]:
    """Nothing, one value, "a,b" or any iterable of these, as a list."""
    if value is None:
        return []
    if isinstance(value, str):
        return [piece for piece in split(value) if piece]
    if isinstance(value, Iterable):
        return [each for item in value for each in (listed(item) if isinstance(item, str) else [item])]
    return [value]


def pairs(value: Any, what: str, separator: str = ":") -> list[tuple[Any, Any]]:
    """A mapping, one pair, "a:b,c:d" or a list of pairs in either form, as a list of pairs."""
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, tuple) and len(value) == 2 and all(map(is_whole, value)):
        return [value]
    found = []
    for item in listed(value):
        parts = [part.strip() for part in item.split(separator)] if isinstance(item, str) else item
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            raise InputError(f"{what} must be a pair, as in A{separator}B, not {quoted(item)}")
        found.append((parts[0], parts[1]))
    return found


def words(text: str) -> list[str]:
    """Text cut at spaces outside quotes. An apostrophe within a word, as in King's Cross, quotes nothing."""
    quoted_part = r""""([^"]*)"|(?<!\w)'([^']*)'(?!\w)"""
    found = re.finditer(rf"(?:{quoted_part}|\S)+", text)
    return [re.sub(quoted_part, lambda part: part[1] or part[2] or "", word[0]) for word in found]
