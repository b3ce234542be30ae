"""City names, which match regardless of case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache

_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SHORTEST_TWIN = 5  # shorter names differ in one letter all the time


def alphabetical(name: Hashable) -> str:
    """The name without case or accents."""
    text = str(name).casefold()
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_UNACCENTED))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


@lru_cache(4096)
def fold(name: str) -> str:
    """The name without punctuation too, unless that sets digits apart."""
    text = alphabetical(name)
    if not any(letter.isalpha() for letter in text):
        return text.replace(" ", "")
    spaced = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text)
    return re.sub(r"(?<=\d) +(?=\d)", "-", spaced).replace(" ", "")


def route_name(one: Hashable, two: Hashable) -> str:
    """ "A:B", in alphabetical order."""
    return ":".join(sorted((str(one), str(two)), key=alphabetical))


def fold_route(name: str) -> str:
    """The same text for every way to write a route."""
    return ":".join(sorted(map(fold, name.split(":"))))


def near_twins(names: Iterable[Hashable]) -> Iterator[tuple[str, str]]:
    """Pairs of names that one slip of typing would turn into each other. Numbered names are no twins."""
    seen: dict[str, str] = {}
    for name in map(str, names):
        folded = fold(name)
        if len(folded) >= _SHORTEST_TWIN and len(folded) < 60 and not re.search(r"\d|\b\w$", name):
            variants = {folded, *(folded[:k] + folded[k + 1 :] for k in range(len(folded)))}
            yield from ((twin, name) for twin in sorted({seen[each] for each in variants if each in seen}))
            seen |= dict.fromkeys(variants, name)
