"""Distances and shortest paths, by ``hops`` or by ``length``. A city that cannot be reached has no entry."""

from collections.abc import Iterator

import networkx as nx

from exactboard.algebra.fields import RATIONALS, Element
from exactboard.routes.matrices import reach_powers, require_dense
from exactboard.routes.route_map import RouteMap
from exactboard.values.progress import track


def distances_from(route_map: RouteMap, city: int, by: str) -> dict[int, int]:
    found: dict[int, int] = nx.single_source_dijkstra_path_length(route_map._network, city, weight=by)
    return found


def hops_from_nearest(route_map: RouteMap, cities: set[int]) -> list[int]:
    """For each city that can reach one of these, the hops to the nearest."""
    return [hops for hops, layer in enumerate(nx.bfs_layers(route_map._network, list(cities))) for _ in layer]


def all_distances(route_map: RouteMap, by: str) -> list[dict[int, int]]:
    """In hops, a distance is the first power of I + A that is positive there."""
    cities = range(require_dense(route_map))
    if by == "length":
        return [distances_from(route_map, city, by) for city in track(cities, "measuring distances")]
    table: list[dict[int, int]] = [{} for _ in cities]
    before = [0 for _ in cities]
    for power, rows in enumerate(reach_powers(route_map)):
        for found, row, old in zip(table, rows, before, strict=True):
            found.update(dict.fromkeys(bits_of(row ^ old), power))
        before = rows
    return table


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the bits that are set."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class ShortestPaths:
    """Every shortest path from one city."""

    def __init__(self, route_map: RouteMap, source: int, by: str) -> None:
        self.source = source
        self.before, self.distances = nx.dijkstra_predecessor_and_distance(route_map._network, source, weight=by)
        self.outward = sorted(self.distances, key=self.distances.get)
        self.counts = {source: 1}
        for city in self.outward[1:]:
            self.counts[city] = sum(self.counts[other] for other in self.before[city])

    def to(self, target: int) -> Iterator[list[int]]:
        stack = [[target]] if target in self.distances else []
        while stack:
            path = stack.pop()
            if path[0] == self.source:
                yield path
            stack += ([city, *path] for city in self.before[path[0]])


def betweenness_list(route_map: RouteMap, by: str) -> list[Element]:
    """Brandes's accumulation, in fractions."""
    totals = [RATIONALS.zero] * require_dense(route_map)
    for source in track(range(len(totals)), "counting paths"):
        paths = ShortestPaths(route_map, source, by)
        through: dict[int, Element] = dict.fromkeys(paths.outward, RATIONALS.zero)
        for city in reversed(paths.outward[1:]):
            share = (1 + through[city]) / paths.counts[city]
            for other in paths.before[city]:
                through[other] += share * paths.counts[other]
            totals[city] += through[city] / 2
    return totals


def detours(route_map: RouteMap, a: int, b: int) -> dict[tuple[int, int], int | None]:
    """By how much closing a route lengthens the way between two cities, where it does; None if it cuts them off."""
    network = route_map._network
    try:
        usual, path = nx.bidirectional_dijkstra(network, a, b, weight="length")
    except nx.NetworkXNoPath:
        return {}
    rises: dict[tuple[int, int], int | None] = {}
    for u, v in nx.utils.pairwise(path):

        def length(x: int, y: int, data: dict[str, int], closed: tuple[int, int] = (u, v)) -> int | None:
            return None if x in closed and y in closed else data["length"]

        try:
            if rise := nx.bidirectional_dijkstra(network, a, b, weight=length)[0] - usual:
                rises[min(u, v), max(u, v)] = rise
        except nx.NetworkXNoPath:
            rises[min(u, v), max(u, v)] = None
    return rises
