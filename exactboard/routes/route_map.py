"""The immutable route map."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from exactboard.routes.names import fold
from exactboard.values.arguments import listed, switch, whole
from exactboard.values.errors import InputError, located, quoted
from exactboard.values.frozen import FrozenMap
from exactboard.values.labelled import Labels
from exactboard.values.limits import enforce
from exactboard.values.model import Model

if TYPE_CHECKING:
    import networkx as nx

_SAME_COLOR = {"gray": "grey", "": "grey"}


class Track(NamedTuple):
    """One track between two cities. A double route is two tracks."""

    a: Hashable
    b: Hashable
    length: int = 1
    color: str = "grey"
    tunnel: bool = False
    locomotives: int = 0


class Ticket(NamedTuple):
    """A destination ticket."""

    a: Hashable
    b: Hashable
    points: int


def read_track(given: Any) -> Track:
    """A checked track, from a Track, a tuple in its order, or "A:B:3:red"."""
    parts = [part.strip() for part in given.split(":")] if isinstance(given, str) else given
    if not isinstance(parts, list | tuple) or not 2 <= len(parts) <= len(Track._fields):
        raise InputError(f"write a track as A:B:length or A:B:length:color, not {quoted(given)}")
    a, b, length, color, tunnel, locomotives = Track(*parts)
    if not isinstance(a, Hashable) or not isinstance(b, Hashable) or "" in (a, b) or None in (a, b):
        raise InputError("a track needs a city at each end")
    if a == b:
        raise InputError(f"a track joins {a} to itself")
    color = str(color).strip().casefold()
    return Track(
        a,
        b,
        whole(length, f"the length of {a}:{b}", 1),
        _SAME_COLOR.get(color, color),
        switch(tunnel, "tunnel"),
        whole(locomotives, "the number of locomotives", 0),
    )


@dataclass(frozen=True, init=False, repr=False)
class RouteMap(Model):
    """A map of cities and tracks, from tracks ``(a, b, length, color)`` or from a NetworkX graph.

    ``tickets`` are ``(a, b, points)``. ``cities`` sets the order, and may add cities without a track.
    ``coordinates`` are ``{city: (latitude, longitude)}``, and serve drawing only.

    >>> triangle = eb.RouteMap([("A", "B", 1, "red"), ("B", "C", 2), ("A", "C", 4)])
    >>> eb.distance(triangle, "a", "c"), eb.distance(triangle.replace(no_track="A:B"), "a", "c")
    (3, 4)
    """

    kind: ClassVar[str] = "map"
    tracks: tuple[Track, ...]
    tickets: tuple[Ticket, ...]
    cities: tuple[Hashable, ...]
    coordinates: Mapping[Hashable, tuple[float, float]]
    merge_doubles: bool
    name: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def __init__(
        self,
        tracks: Any,
        tickets: Iterable[Sequence[Any]] = (),
        *,
        cities: Iterable[Hashable] = (),
        coordinates: Mapping[Any, Sequence[Any]] | None = None,
        merge_doubles: bool = False,
        name: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        if hasattr(tracks, "is_directed"):
            cities, tracks = cities or tracks.nodes, _tracks_of(tracks)
        spellings = _Spellings(cities)
        checked = tuple(map(spellings.respelled, map(read_track, tracks)))
        if not spellings.cities:
            raise InputError("the map is empty")
        enforce("cities", len(spellings.cities), "the map has {} cities")
        self.__dict__.update(tracks=checked, cities=tuple(spellings.cities), name=str(name))
        self.__dict__.update(
            tickets=tuple(map(self._read_ticket, tickets)),
            coordinates=FrozenMap(
                (self.city(city), _read_place(city, place)) for city, place in (coordinates or {}).items()
            ),
            merge_doubles=switch(merge_doubles, "merge_doubles"),
            notes=(*notes, *spellings.notes.values()),
        )

    def _read_ticket(self, ticket: Any) -> Ticket:
        if not isinstance(ticket, list | tuple) or len(ticket) != 3:
            raise InputError(f"a ticket is two cities and its points, not {quoted(ticket)}")
        with located(f"ticket {ticket[0]}:{ticket[1]}"):
            return Ticket(self.city(ticket[0]), self.city(ticket[1]), whole(ticket[2], "the points"))

    @cached_property
    def _labels(self) -> Labels:
        return Labels(self.cities, "city", fold)

    def city(self, name: object) -> Hashable:
        """The city of this name, regardless of case, accents and punctuation."""
        return self.cities[self._labels.index(name)]

    def _pairs(self, given: Any) -> list[tuple[int, int]]:
        """The numbers of the cities in "A:B", "A:B,C:D", a pair, or a list of any of these."""
        if isinstance(given, str):
            pieces = [piece.split(":") for piece in ([given] if given.count(":") == 1 else listed(given))]
        elif isinstance(given, list | tuple) and len(given) == 2 and all(map(self._could_be_city, given)):
            pieces = [list(given)]
        elif isinstance(given, Ticket | Track):
            pieces = [list(given[:2])]
        elif isinstance(given, Iterable):
            return [pair for each in given for pair in self._pairs(each)]
        else:
            pieces = [] if given is None else [[given]]
        if any(len(piece) != 2 for piece in pieces):
            raise InputError(f"write a pair of cities as A:B, not {quoted(given)}")
        return [(self._labels.index(a), self._labels.index(b)) for a, b in pieces]

    def _could_be_city(self, name: object) -> bool:
        return name in self._labels or (isinstance(name, str) and ":" not in name)

    def _named_routes(self, given: Any) -> set[tuple[int, int]]:
        """As ``_pairs``, for pairs that must be routes."""
        found = {(min(pair), max(pair)) for pair in self._pairs(given)}
        for a, b in found - self._routes.keys():
            raise InputError(f"there is no route between {self.cities[a]} and {self.cities[b]}")
        return found

    @cached_property
    def _routes(self) -> dict[tuple[int, int], list[Track]]:
        """The tracks that count, shortest first, by the numbers of their cities."""
        routes: dict[tuple[int, int], list[Track]] = {}
        for track in self.tracks:
            a, b = self._labels.index(track.a), self._labels.index(track.b)
            routes.setdefault((a, b) if a < b else (b, a), []).append(track)
        keep = 1 if self.merge_doubles else None
        return {ends: sorted(tracks, key=lambda track: track.length)[:keep] for ends, tracks in routes.items()}

    @cached_property
    def graph(self) -> "nx.MultiGraph":
        """A frozen NetworkX multigraph with one edge for each track that counts."""
        import networkx as nx

        graph = nx.MultiGraph(name=self.name)
        graph.add_nodes_from(self.cities)
        for city, (latitude, longitude) in self.coordinates.items():
            graph.add_node(city, latitude=latitude, longitude=longitude)
        for tracks in self._routes.values():
            graph.add_edges_from((a, b, dict(zip(Track._fields[2:], rest, strict=True))) for a, b, *rest in tracks)
        return nx.freeze(graph)

    @cached_property
    def _network(self) -> "nx.Graph":
        """One edge for each route, between the numbers of its cities."""
        import networkx as nx

        graph = nx.empty_graph(len(self.cities))
        for (a, b), tracks in self._routes.items():
            graph.add_edge(a, b, length=tracks[0].length, hops=1, tracks=len(tracks))
        return graph

    @property
    def rules(self) -> tuple[tuple[str, str], ...]:
        counts = (
            f"{len(self.cities)} cities, {sum(map(len, self._routes.values()))} tracks, {len(self.tickets)} tickets"
        )
        doubles = "count as one, the shortest" if self.merge_doubles else "count separately; a path uses the shortest"
        return ("map", f"{self.name + ', ' if self.name else ''}{counts}"), ("parallel tracks", doubles)

    def replace(self, **changes: Any) -> Self:
        """A variant: takes the arguments of ``RouteMap``, and ``track`` and ``no_track`` as the flags do."""
        self._check_changes(changes, ["track", "no_track"])
        if not changes:
            return self
        with located("--no-track"):
            closed = {
                frozenset((self.cities[a], self.cities[b]))
                for a, b in self._named_routes(changes.pop("no_track", None))
            }
        added = changes.pop("track", None) or []
        is_one = isinstance(added, str) or (
            isinstance(added, tuple) and not isinstance(added[0], tuple) and ":" not in str(added[0])
        )
        tracks = [track for track in self.tracks if frozenset(track[:2]) not in closed]
        notes = list(self.notes)
        for track in map(read_track, [added] if is_one else added):
            ends = [self.city(end) if end in self._labels else end for end in track[:2]]
            notes += [f"{end} is a new city." for end in ends if end not in self._labels]
            tracks.append(Track(ends[0], ends[1], *track[2:]))
        arguments: dict[str, Any] = {**self._fields(), "tracks": tracks, "notes": notes, **changes}
        return type(self)(**arguments)

    def __repr__(self) -> str:
        return f"<RouteMap {self.name!r} of {len(self.cities)} cities and {len(self.tracks)} tracks>"


class _Spellings:
    """The cities so far. A name that differs from one only in case, accents or punctuation is that city."""

    def __init__(self, cities: Iterable[Hashable]) -> None:
        self.cities = dict.fromkeys(cities)
        self.by_fold = {fold(str(city)): city for city in self.cities}
        self.notes: dict[Hashable, str] = {}

    def respelled(self, track: Track) -> Track:
        ends = self.usual(track.a), self.usual(track.b)
        return track if ends == track[:2] else read_track((*ends, *track[2:]))

    def usual(self, name: Hashable) -> Hashable:
        if name in self.cities:
            return name
        usual = self.by_fold.setdefault(fold(str(name)), name)
        self.cities[usual] = None
        if str(usual) != str(name):
            self.notes[name] = f"{quoted(name)} is read as the city {quoted(usual)}."
        return usual


def _tracks_of(graph: "nx.Graph") -> list[tuple[Any, ...]]:
    if graph.is_directed():
        raise InputError("tracks have no direction; pass graph.to_undirected()")
    return [
        (
            a,
            b,
            data.get("length", data.get("weight", 1)),
            data.get("color", data.get("colour", "")),
            data.get("tunnel", False),
            data.get("locomotives", 0),
        )
        for a, b, data in graph.edges(data=True)
    ]


def _read_place(city: Any, place: Any) -> tuple[float, float]:
    try:
        latitude, longitude = map(float, place)
        if abs(latitude) + abs(longitude) < 1e12:
            return latitude, longitude
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"the coordinates of {city} must be two numbers, not {quoted(place)}")
