"""Maps from tables of tracks and tickets, and from adjacency matrices."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from exactboard.files.columns import ENDS, Columns, find_header
from exactboard.files.matrix import Square
from exactboard.files.table import Table
from exactboard.routes.route_map import RouteMap, Ticket, Track, read_track
from exactboard.values.arguments import is_whole, whole
from exactboard.values.errors import InputError, located, quoted

_COLOR = r"(?:line|route|track)?colou?rs?"
TRACK_ROLES = ENDS | {
    "length": r"(?:line|route|track|num|numberof)?"
    r"(?:length|len|distance|dist|carriages|wagons|cars|trains|spaces|weight|cost|size)",
    "color": rf"{_COLOR}(?:1|a)?",
    "color2": rf"{_COLOR}(?:2|b)?|(?:second|other)colou?r",
    "tunnel": r"(?:is)?tunnels?",
    "locomotives": r"(?:num|required)?(?:locos?|locomotives?|ferry|ferries|engines?|wilds?)",
    "tracks": r"(?:num|numberof)?(?:tracks|lanes|count|multiplicity)",
    "double": r"(?:is)?double(?:route|track)?",
}
TICKET_ROLES = ENDS | {"points": r"points?|pts|value|score|reward|worth|(?:ticket|point)(?:value|points)"}
_COLORS = set("any black blue brown gray green grey magenta orange pink purple red violet white wild yellow".split())
_NO_COLOR = {"", "-", "none", "null", "nan", "na", "n/a"}
_LETTERS = {"k": "black", "o": "orange", "p": "pink", "r": "red", "w": "white", "x": "grey", "y": "yellow"}
_YES = {"true": "1", "yes": "1", "y": "1", "x": "1", "false": "0", "no": "0", "n": "0"} | dict.fromkeys(_NO_COLOR, "0")
_MOST_PARALLEL = 3  # a larger entry of an adjacency matrix is more likely a length


def guess_columns(table: Table, amount: str) -> Columns | None:
    """The columns of a table without a known header, by what they hold; None if it does not look like cities."""
    lines = table.lines
    sample = lines[1:200] or lines
    kinds: dict[str, list[int]] = {"city": [], "color": [], "number": []}
    for k in range(max(len(line.cells) for line in sample)):
        cells = [line.cells[k].casefold() for line in sample if k < len(line.cells) and line.cells[k]]
        is_index = k == 0 and any(cells == [str(first + n) for n in range(len(cells))] for first in range(3))
        if not cells or (is_index and any(map(is_whole, sample[0].cells[1:]))):
            continue
        if 2 * sum(bool(re.fullmatch(r"[-\d.,]+", cell)) for cell in cells) > len(cells):
            kinds["number"].append(k)
        elif 2 * sum(cell in _COLORS or (len(cell) == 1 and len(kinds["city"]) == 2) for cell in cells) > len(cells):
            kinds["color"].append(k)
        elif all(re.search(r"[^\W\d]", cell) and not re.search(r"[*^+=]|^[\d.]+ ?[-/]", cell) for cell in cells):
            kinds["city"].append(k)
    if len(kinds["city"]) < 2 or (len(lines) < 2 and not kinds["number"]):
        return None
    if len(kinds["city"]) > 2 or len(kinds["number"]) > 1 or len(kinds["color"]) > 2:
        raise InputError(
            "the table has no header that names its columns, and they cannot be told apart; "
            f"name them in order, as in --columns from,to,{amount},-"
        )
    places = (
        dict(zip(["from", "to"], kinds["city"], strict=True))
        | dict(zip(["color", "color2"], kinds["color"], strict=False))
        | dict(zip([amount], kinds["number"], strict=False))
    )
    first = lines[0].cells + [""] * (max(places.values()) + 1)
    elsewhere = {line.cells[k] for line in lines[1:] for k in kinds["city"] if k < len(line.cells)}
    is_header = (
        amount in places
        and first[places[amount]][:1].isalpha()
        and elsewhere.isdisjoint(first[k] for k in kinds["city"])
    )
    if is_header:
        table.notes.append(
            f"Line {lines[0].number} is read as a header: "
            + ", ".join(f"{first[k]} as {role}" for role, k in places.items())
            + "."
        )
    return Columns(places, lines[is_header:], {}, max(places.values()) + 1)


def read_tracks(columns: Columns, both_ways: bool | None, notes: list[str]) -> list[Track]:
    """The tracks of a table, one or two to a line."""
    notes += columns.notes()
    if "length" not in columns.places:
        for k, name in columns.ignored.items():
            if (
                name
                and all(k < len(cells) and is_whole(cells[k]) for _, cells in columns.lines)
                and name.casefold() not in ("id", "index")
            ):
                raise InputError(
                    f"no column is known as the length. If it is {quoted(name)}, say --columns length={name}; "
                    "a table of tickets goes after --tickets"
                )
        notes.append("There is no column of lengths, so every track has length 1.")
    tracks: list[Track] = []
    for number, record, extra in columns.records():
        with located(f"line {number}"):
            tracks += _tracks_on_line(record, extra)
    return _one_way(_with_color_names(tracks, notes), both_ways)


def _tracks_on_line(record: dict[str, str], extra: list[str]) -> Iterator[Track]:
    def amount(role: str) -> str:
        cell = record.get(role, "").casefold()
        return _YES.get(cell, cell)

    if extra and (
        "color" not in record or any(cell.casefold() not in _COLORS | {*_LETTERS, "b", "g"} for cell in extra)
    ):
        raise InputError(f"there is a cell too many, {quoted(extra[0])}; a name with a comma needs quotes")
    first, *others = parts = re.split(r" *[/|;,+&] *", cell := record.get("color", "").casefold())
    if cell in _NO_COLOR or not all(part in _COLORS or part in _NO_COLOR or len(part) == 1 for part in parts):
        first, others = cell, []
    colors = [
        first,
        *(each for each in (*others, record.get("color2", ""), *extra) if each.casefold() not in _NO_COLOR),
    ]
    count = (
        whole(record["tracks"], "the number of tracks", 1)
        if record.get("tracks")
        else 2
        if amount("double") != "0"
        else 1
    )
    if count > 100 or 1 < len(colors) < count:
        raise InputError(f"{count} tracks cannot have the colours {', '.join(colors)}")
    for color in colors * (count if len(colors) == 1 else 1):
        color = "" if color in _NO_COLOR else color
        tunnel = whole(amount("tunnel"), "tunnel") != 0
        yield read_track((record["from"], record["to"], record.get("length", 1), color, tunnel, amount("locomotives")))


def _with_color_names(tracks: list[Track], notes: list[str]) -> list[Track]:
    used = {track.color for track in tracks}
    names = {"any": "grey", "wild": "grey"} | ({} if "pink" in used else {"purple": "pink"})
    if all(len(color) == 1 or color == "grey" for color in used):
        # B is blue only where K is black, and G is green only where X is grey.
        letters = _LETTERS | ({"b": "blue"} if "k" in used else {}) | ({"g": "green"} if "x" in used else {})
        names |= letters
        if read := sorted(used & letters.keys()):
            notes.append(
                "Colour codes: " + ", ".join(f"{letter.upper()} is {letters[letter]}" for letter in read) + "."
            )
    if codes := sorted(color for color in used - names.keys() if len(color) == 1 or color.isdigit()):
        notes.append(f"The colour codes {', '.join(codes)} are kept as they are.")
    return [track._replace(color=names[track.color]) if track.color in names else track for track in tracks]


def _one_way(tracks: list[Track], both_ways: bool | None) -> list[Track]:
    listed = Counter(tracks)
    unmatched = [track for track in listed if listed[track] != listed[track._replace(a=track.b, b=track.a)]]
    if both_ways is None and len(tracks) > 2 and not unmatched:
        raise InputError(
            "every track is listed in both directions; say --both-ways if each pair is one track, or --no-both-ways "
            "if it is two"
        )
    if both_ways and unmatched:
        raise InputError(
            f"--both-ways, but {unmatched[0].a}:{unmatched[0].b} is not listed the same in both directions"
        )
    return [track for track in tracks if str(track.a) < str(track.b)] if both_ways else tracks


def read_tickets(table: Table, route_map: RouteMap) -> list[Ticket]:
    """The tickets of a table, whose cities must be on the map."""
    columns = find_header(table, TICKET_ROLES, ["from", "to"]) or guess_columns(table, "points")
    if (
        columns
        and "points" not in columns.places
        and len(named := [k for k, name in columns.ignored.items() if name]) == 1
    ):
        table.notes.append(f"The column {columns.ignored.pop(named[0])} is read as the tickets' points.")
        columns.places["points"] = named[0]
    if columns is None or "points" not in columns.places:
        raise InputError("a table of tickets needs the columns from, to and points")
    table.notes += columns.notes()
    tickets = []
    for number, record, extra in columns.records():
        with located(f"line {number}"):
            if extra:
                raise InputError(f"there is a cell too many, {quoted(extra[0])}")
            tickets.append(route_map._read_ticket((record["from"], record["to"], record["points"])))
    return tickets


def is_adjacency(square: Square) -> bool:
    """Whether a matrix is of whole numbers, with an empty diagonal, and the same as its transpose."""
    values = square.values
    rows = [[values[cell] for cell in row] for row in square.cells]
    is_symmetric = rows == [list(column) for column in zip(*rows, strict=True)]
    return (
        all(value.is_Integer and value >= 0 for value in values.values())
        and is_symmetric
        and not any(row[k] for k, row in enumerate(rows))
    )


def adjacency_tracks(square: Square, entries: str | None, notes: list[str]) -> list[tuple[Any, ...]]:
    """The tracks of an adjacency matrix, whose entries are numbers of tracks, or lengths."""
    if not is_adjacency(square):
        raise InputError("an adjacency matrix must be symmetric and of whole numbers, with zeros on its diagonal")
    cities, values = square.states, {cell: int(value) for cell, value in square.values.items()}
    largest = max(values.values())
    if largest > (_MOST_PARALLEL if entries is None else 100) and entries != "lengths":
        raise InputError(
            f"the matrix has the entry {quoted(largest)}; say --entries lengths, or --entries tracks if it counts up "
            "to 100 parallel tracks"
        )
    routes = [
        (cities[i], cities[j], values[row[j]])
        for i, row in enumerate(square.cells)
        for j in range(i + 1, len(row))
        if values[row[j]]
    ]
    if entries is None:
        notes.append("The matrix is read as numbers of tracks of length 1; if it holds lengths, say --entries lengths.")
    return routes if entries == "lengths" else [(a, b, 1) for a, b, count in routes for _ in range(count)]
