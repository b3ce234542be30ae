"""Which column of a table plays which role."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from exactboard.files.table import Line, Table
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
    items = (
        [f"{role}={header}" for role, header in given.items()]
        if isinstance(given, Mapping)
        else list(map(str, listed(given)))
    )
    chosen = {_role(item.partition("=")[0], roles): item.partition("=")[2] for item in items if "=" in item}
    if items and not chosen:
        return _by_position(table, roles, needed, items)
    for position, (number, header) in enumerate(table.lines[:_HEADER_WITHIN]):
        names = Labels(header, "column", plain)
        if any(name not in names for name in chosen.values()):
            continue
        places = {role: names.index(name) for role, name in chosen.items()}
        clashes = []
        for k, name in enumerate(header):
            fitting = [
                role for role, pattern in roles.items() if role not in chosen and re.fullmatch(pattern, plain(name))
            ]
            if fitting and k not in places.values():
                if free := [role for role in fitting if role not in places]:
                    places[free[0]] = k
                else:
                    clashes.append((fitting[0], header[places[fitting[0]]], name))
        if (
            places.keys() >= set(needed) and {plain(header[places[role]]) for role in needed} != {"a", "b"}
        ) or _is_lettered_header(header, places):
            for role, first, second in clashes:
                raise InputError(
                    f"line {number}: both {quoted(first)} and {quoted(second)} could be the column for {role}; say "
                    f"which with --columns {role}=NAME"
                )
            lines = [line for line in table.lines[position + 1 :] if line.cells != header]
            width = max(k for k, cell in enumerate(header, 1) if cell)
            if (
                lines
                and all(
                    cells[0] == str(k) and len(cells) == width + 1
                    for k, (_, cells) in enumerate(lines, lines[0].cells[0] == "1")
                )
                and header[0]
            ):
                lines = [Line(n, cells[1:]) for n, cells in lines]  # row numbers that have no header, as R writes them
            return Columns(
                places, lines, {k: name for k, name in enumerate(header[:width]) if k not in places.values()}, width
            )
    for name in chosen.values():
        Labels(table.lines[0].cells, "column", plain).index(name)
    return None


def _is_lettered_header(header: list[str], places: dict[str, int]) -> bool:
    """Whether "a,b,…" is a header, and not a track between cities A and B."""
    return places.keys() > {"from", "to"} and not any(cell.isdigit() for cell in header)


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
