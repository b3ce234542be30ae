"""The colours of tracks, as data sets write them."""

import re

COLORS = set("any black blue brown gray green grey magenta orange pink purple red violet white wild yellow".split())
BLANKS = {"", "-", "none", "null", "nan", "na", "n/a"}
_LETTERS = {"k": "black", "o": "orange", "p": "pink", "r": "red", "w": "white", "x": "grey", "y": "yellow"}


def is_color(cell: str) -> bool:
    return cell.casefold() in COLORS or (len(cell) == 1 and cell.isalpha())


def colors_on_line(first: str, others: list[str]) -> list[str]:
    """One colour for each track of a line: those in its colour cell, and in any further cells."""
    first = first.casefold()
    if first in COLORS and not any(others):
        return [first]
    parts = re.split(r" *(?:[/|;,+& -]|\band\b) *", first)
    if "|" not in first and not all(is_color(part) or part in BLANKS for part in parts):
        parts = [first]
    blanks = BLANKS | {"false", "no"} | (set() if first.isdigit() else {"0"})
    main, *more = [""] if first in BLANKS else parts
    return [main, *(color for color in map(str.casefold, (*more, *others)) if color not in blanks)]


def color_names(used: set[str], notes: list[str]) -> dict[str, str]:
    """The usual name of each colour that has one."""
    names = {"any": "grey", "wild": "grey"} | ({} if "pink" in used else {"purple": "pink"})
    if all(len(color) == 1 or color == "grey" for color in used):
        # B is blue only where K is black, and G is green only where X is grey.
        letters = _LETTERS | ({"b": "blue"} if "k" in used else {}) | ({"g": "green"} if "x" in used else {})
        names |= letters
        if read := [f"{letter.upper()} is {letters[letter]}" for letter in sorted(used & letters.keys())]:
            notes.append(f"Colour codes: {', '.join(read)}.")
    if codes := sorted(color for color in used - names.keys() if len(color) == 1 or color.isdigit()):
        notes.append(f"The colour codes {', '.join(codes)} are kept as they are.")
    return names
