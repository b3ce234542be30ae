"""Which column of a table plays which role."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from exactboard.files.table import Line, Table, is_total
from exactboard.values.arguments import listed
from exactboard.values.errors import InputError, quoted, unknown
from exactboard.values.labelled import Labels

Roles = Mapping[str, str]  # role → a pattern for the headers that mean it
_PLACE = "(?:city|node|name|station|town|place|vertex|endpoint|end|location|destination|state|square)"
ENDS = {
    "from": rf"(?:from|source|src|origin|start|foot|bottom|first|departure){_PLACE}?|{_PLACE}(?:a|1|one|from)|a|u",
    "to": rf"(?:to|target|dst|dest|destination|end|top|second|arrival){_PLACE}?|{_PLACE}(?:b|2|two|to)|b|v",
}
_HEADER_WITHIN = 12  # lines


def plain(header: str) -> str:
    """A header without case, punctuation, or a unit in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", header.casefold())


@dataclass
class Columns:
    """The lines under a header, and the column of each role."""

    places: dict[str, int]
    lines: list[Line]
    ignored: dict[int, str]  # the headers of the columns without a role
    width: int

    def records(self) -> Iterator[tuple[int, dict[str, str], list[str]]]:
        """Each line's number, its cells by role, and any cells beyond the last column."""
        for number, cells in self.lines:
            record = {role: cells[k] if k < len(cells) else "" for role, k in self.places.items()}
            yield number, record, [cell for cell in cells[self.width :] if cell]

    def notes(self) -> list[str]:
        names = [name for name in self.ignored.values() if name]
        return [f"Ignored the column{'s' * (len(names) > 1)} {', '.join(names)}."] if names else []


def find_header(table: Table, roles: Roles, needed: list[str], given: Any = None) -> Columns | None:
    """The columns by their headers, or None if no line near the top names the needed roles.

    ``given`` is --columns: roles in the order of the columns, with - for none, or ``role=header`` for some.
    """
    items = [f"{role}={name}" for role, name in given.items()] if isinstance(given, Mapping) else listed(given)
    chosen = {_role(role, roles): name for role, mark, name in (str(item).partition("=") for item in items) if mark}
    if items and not chosen:
        return _by_position(table, roles, needed, list(map(str, items)))
    for position, (number, header) in enumerate(table.lines[:_HEADER_WITHIN]):
        names = Labels(header, "column", plain)
        if all(name in names for name in chosen.values()):
            places, clashes = _places(header, roles, {role: names.index(name) for role, name in chosen.items()})
            # "A,B,3" is a track, though "a,b,length" is a header.
            is_track = len(places) == 2 and not chosen and {plain(header[k]) for k in places.values()} == {"a", "b"}
            if places.keys() >= set(needed) and not is_track:
                for role, other in clashes:
                    raise InputError(
                        f"line {number}: both {quoted(header[places[role]])} and {quoted(other)} could be the column "
                        f"for {role}; say which with --columns {role}=NAME"
                    )
                return _under_header(table, position, places, needed)
    for name in chosen.values():
        Labels(table.lines[0].cells, "column", plain).index(name)
    return None


def _places(header: list[str], roles: Roles, chosen: dict[str, int]) -> tuple[dict[str, int], list[tuple[str, str]]]:
    """The column of each role, and the headers whose role another has taken."""
    places, clashes = dict(chosen), []
    for k, name in enumerate(header):
        fitting = [role for role in roles if role not in chosen and re.fullmatch(roles[role], plain(name))]
        if fitting and k not in chosen.values():
            if free := [role for role in fitting if role not in places]:
                places[free[0]] = k
            else:
                clashes.append((fitting[0], name))
    return places, clashes


def _under_header(table: Table, position: int, places: dict[str, int], needed: list[str]) -> Columns:
    header = table.lines[position].cells
    width = max(k for k, cell in enumerate(header, 1) if cell)
    lines = [line for line in table.lines[position + 1 :] if line.cells != header]
    if lines and is_total(lines[-1]) and not all(any(lines[-1].cells[places[role] :][:1]) for role in needed):
        table.notes.append(f"Ignored the totals on line {lines.pop().number}.")
    if header[0] and all(cells[0] == str(k) and len(cells) == width + 1 for k, (_, cells) in enumerate(lines, 1)):
        lines = [Line(number, cells[1:]) for number, cells in lines]  # row numbers without a header, as R writes them
    return Columns(places, lines, {k: name for k, name in enumerate(header[:width]) if k not in places.values()}, width)


def _role(word: str, roles: Roles) -> str:
    for role, pattern in roles.items():
        if word.strip() == role or re.fullmatch(pattern, plain(word)):
            return role
    raise unknown("role in --columns", word, roles)


def _by_position(table: Table, roles: Roles, needed: list[str], items: list[str]) -> Columns:
    named = [(_role(item, roles), k) for k, item in enumerate(items) if item not in ("-", "_")]
    places = dict(named)
    if len(places) < len(named) or not places.keys() >= set(needed):
        raise InputError(f"--columns must name each role once, and {' and '.join(needed)} among them")
    first = table.lines[0].cells
    counted = [k for role, k in places.items() if role in ("length", "points") and k < len(first)]
    is_header = (
        any(not re.search(r"^\d", first[k]) for k in counted)
        if counted
        else find_header(table, roles, needed) is not None
    )
    return Columns(places, table.lines[is_header:], {}, max(len(items), len(first) * is_header))
