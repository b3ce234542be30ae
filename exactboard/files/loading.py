"""From a name or a file to a model: telling what a file holds."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from exactboard.files import boards_and_chains as games
from exactboard.files.columns import Columns, find_header
from exactboard.files.documents import check_keys, graphml_document, read_document, read_toml, table_of, with_plain_keys
from exactboard.files.flags import READING_FLAGS
from exactboard.files.matrix import Square, chain_of, not_square, squares_in
from exactboard.files.pasted import pasted_table
from exactboard.files.source import Source
from exactboard.files.table import Table, read_table
from exactboard.files.tracks import TRACK_ROLES, adjacency_map, guess_columns, is_adjacency, read_tickets, read_tracks
from exactboard.routes.names import near_twins
from exactboard.routes.route_map import RouteMap
from exactboard.values.arguments import choice, is_whole, switch
from exactboard.values.errors import InputError, located, quoted
from exactboard.values.model import Model

MAP_KEYS = ["name", "tracks", "tickets", "cities", "coordinates", "merge_doubles"]
_TRACK_LISTS = ("routes", "edges", "links", "connections")
_ENDS = ["from", "to"]


def load(source: Any, **flags: Any) -> Any:
    """The Board, Chain or RouteMap of a built-in name, a path, "-" for standard input, or a NetworkX graph.

    The keywords are the command line's flags, with underscores, and ``from_`` for --from.

    >>> eb.expected_turns(eb.load("puzzlor", overshoot="stay", no_jump=7, jump={10: 1}))
    2736/325
    """
    flags = {key: value for key, value in flags.items() if value is not None}
    reading = Reading(**{flag.keyword: flags.pop(flag.keyword) for flag in READING_FLAGS if flag.keyword in flags})
    tickets = flags.pop("tickets") if isinstance(flags.get("tickets"), str | os.PathLike) else None
    model: Model
    if isinstance(source, str | os.PathLike):
        place = "standard input" if source == "-" else os.fspath(source)
        opened = Source.open(source)
        with located(place):
            model = reading.model(opened, flags)
    elif isinstance(source, Model):
        model = source.replace(**flags)
    elif hasattr(source, "is_directed"):
        model = RouteMap(source).replace(**flags)
    else:
        raise InputError(
            f"load takes a name, a path or a NetworkX graph, not {quoted(source)}; see also Chain and Board"
        )
    return model if tickets is None else _with_tickets(model, tickets)


def _with_tickets(model: Model, path: str | os.PathLike[str]) -> RouteMap:
    if not isinstance(model, RouteMap):
        raise InputError(f"--tickets is for a map, not a {model.kind}")
    source = Source.open(path)
    with located(os.fspath(path)):
        document = read_document(source)
        if isinstance(document, Mapping):
            document = with_plain_keys(document).get("tickets")
            table = table_of(document, "tickets")
        else:
            table = read_table(source) if document is None else table_of(document, "tickets")
        return model.replace(tickets=read_tickets(table, model), notes=(*model.notes, *table.notes))


@dataclass
class Reading:
    """The flags that settle what a file leaves open."""

    kind: str | None = None
    columns: Any = None
    entries: str | None = None
    both_ways: bool | None = None
    transpose: bool = False
    literal: bool = False
    worksheet: str | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.entries = self.entries and choice(self.entries, "value of --entries", ["tracks", "lengths"])
        self.kind = (
            choice(self.kind, "kind", ["board", "chain", "map"])
            if self.kind
            else "map"
            if self.entries or self.columns
            else None
        )
        self.transpose, self.literal = switch(self.transpose, "transpose"), switch(self.literal, "literal")

    def model(self, source: Source, changes: Mapping[str, Any]) -> Model:
        document = read_document(source)
        if (
            document is None
            and not source.is_workbook
            and source.text.lstrip().startswith("<")
            and "graphml" in source.text[:2_000]
        ):
            document = graphml_document(source.text)
        if isinstance(document, Mapping):
            return self._from_document(with_plain_keys(document), document, changes)
        if document is not None:
            table = table_of(document, "the file")
        else:
            table = (None if source.is_workbook else pasted_table(source.text)) or read_table(source, self.worksheet)
        if not any(any(line.cells) for line in table.lines):
            raise InputError("the table is empty")
        table.lines = [line for line in table.lines if any(line.cells)]
        self.notes = table.notes
        return self._from_table(table, with_plain_keys(read_toml(table.settings)), changes)

    def _from_document(self, document: dict[str, Any], raw: Mapping[str, Any], changes: Mapping[str, Any]) -> Model:
        for key in _TRACK_LISTS:
            if key in document and "tracks" not in document:
                document["tracks"] = document.pop(key)
        is_bare_chain = (
            raw
            and all(isinstance(row, Mapping) for row in raw.values())
            and document.keys().isdisjoint([*games.BOARD_KEYS, *games.CHAIN_KEYS])
        )
        if is_bare_chain and "finish" not in changes and all(set(row) & raw.keys() for row in raw.values()):
            document = {"transitions": raw}
        clues = {"transitions": "chain", "rewards": "chain", "tracks": "map", "answers": "sheet"}
        kind = document.pop("kind", None) or next(
            (kind for key, kind in clues.items() if key in document), self.kind or "board"
        )
        if kind == "sheet":
            raise InputError("this is an answer sheet; grade it with check --sheet")
        if self.transpose:
            raise InputError("--transpose is for a matrix in a table")
        if kind == "board":
            return games.board_of(document, changes, self.notes)
        if kind == "chain":
            return games.chain_from(document).replace(**changes)
        columns = None
        if tracks := document.pop("tracks", None):
            table = table_of(tracks, "tracks")
            columns = find_header(table, TRACK_ROLES, _ENDS, self.columns) or guess_columns(table, "length")
            if columns is None:
                raise InputError("each track needs the keys from and to; --columns from=KEY,to=KEY names others")
        return self._map(columns, document).replace(**changes)

    def _from_table(self, table: Table, settings: dict[str, Any], changes: Mapping[str, Any]) -> Model:
        kind = settings.pop("kind", None) or self.kind or ("board" if "finish" in changes else None)
        if kind == "board":
            jumps = find_header(table, games.JUMP_ROLES, _ENDS) or _two_columns(table)
            return games.board_of(settings | {"jumps": games.jumps_in(jumps)}, changes, self.notes + jumps.notes())
        if kind != "map" and (columns := find_header(table, games.MOVE_ROLES, [*_ENDS, "chance"])):
            return games.chain_from(settings | {"transitions": games.moves_in(columns)}).replace(
                notes=self.notes + columns.notes(), **changes
            )
        model = self._from_matrix_or_tracks(table, kind, settings)
        return model.replace(**changes)

    def _from_matrix_or_tracks(self, table: Table, kind: str | None, settings: dict[str, Any]) -> Model:
        """A table is a matrix if it can be read as a valid one. Failing that, it is tracks if it looks like them."""
        failure: InputError | None = None
        columns = None if kind == "chain" else find_header(table, TRACK_ROLES, _ENDS, self.columns)
        is_narrow = len(table.lines) > 3 + max(len(line.cells) for line in table.lines)
        try:
            for square in () if self.columns or is_narrow else squares_in(table):
                try:
                    return self._from_square(square, kind, settings)
                except InputError as error:
                    failure = failure or error
        except InputError as error:
            failure = failure or error
        is_matrix = failure and _is_mostly_numbers(table) and not (columns and "length" in columns.places)
        if kind != "chain" and not is_matrix:
            columns = columns or guess_columns(table, "length")
            cells = [cell for line in (columns or table).lines for cell in line.cells if cell]
            if kind is None and cells and all(map(is_whole, cells)) and len(cells) == 2 * len((columns or table).lines):
                raise InputError(
                    "for a table of jumps, give the board's last square with --finish N; for tracks, say --columns "
                    "from,to"
                )
            if columns:
                return self._map(columns, settings)
        raise failure or not_square(table)

    def _from_square(self, square: Square, kind: str | None, settings: dict[str, Any]) -> Model:
        if kind != "map":
            check_keys(settings, games.CHAIN_KEYS)
            try:
                return chain_of(
                    replace(square, notes=(*self.notes, *square.notes)), self.transpose, self.literal, settings
                )
            except InputError as error:
                if kind == "chain" or not is_adjacency(square):
                    raise
                if not square.labels:
                    raise InputError(f"{error}. If this is the adjacency matrix of a map, say --kind map") from None
        arguments = adjacency_map(square, self.entries)
        self.notes += arguments.pop("notes")
        return self._map(None, arguments | settings)

    def _map(self, columns: Columns | None, document: dict[str, Any]) -> RouteMap:
        check_keys(document, MAP_KEYS)
        for key, shape in ("cities", list), ("coordinates", Mapping):
            if not isinstance(document.get(key, {} if shape is Mapping else []), shape):
                raise InputError(f"{key} must be a {'list' if shape is list else 'table'}")
        if not all(isinstance(city, str | int) for city in document.get("cities", [])):
            raise InputError("cities must be a list of names")
        tickets = document.pop("tickets", None)
        tracks = read_tracks(columns, self.both_ways, self.notes) if columns else document.pop("tracks", [])
        document.setdefault("cities", list(document.get("coordinates", ())))
        route_map = RouteMap(tracks, **document, notes=self.notes)
        twins = [f"{quoted(a)} and {quoted(b)}" for a, b in islice(near_twins(route_map.cities), 20)]
        notes = [f"These are kept as different cities, but may be one misspelt: {'; '.join(twins)}."] * bool(twins)
        deck = []
        if tickets:
            with located("tickets"):
                table = table_of(tickets, "tickets")
                deck = read_tickets(table, route_map)
                notes += table.notes
        return route_map._with(tickets=tuple(deck), notes=(*route_map.notes, *notes))


def _is_mostly_numbers(table: Table) -> bool:
    """Whether all but the first row and column begin as numbers do, which no list of tracks does."""
    cells = [cell for line in table.lines[1:] for cell in [each for each in line.cells if each][1:]]
    return 10 * sum(cell[0] in "0123456789.-" for cell in cells) > 7 * len(cells)


def _two_columns(table: Table) -> Columns:
    first = [k for k, cell in enumerate(table.lines[0].cells) if cell]
    if len(first) != 2:
        raise InputError(f"line {table.lines[0].number}: a table of jumps has two columns, from and to")
    has_header = not any(is_whole(table.lines[0].cells[k]) for k in first)
    return Columns(dict(zip(_ENDS, first, strict=True)), table.lines[has_header:], {}, first[1] + 1)
