"""The longest trail. By Euler, some routes form one if they are connected and at most two cities have an odd number."""

from collections.abc import Iterator
from itertools import islice
from math import gcd

import networkx as nx
import numpy as np

from exactboard.routes.frontier import Blocks, Step, best_first, joined, steps_of
from exactboard.values.errors import LimitError
from exactboard.values.limits import enforce

_WANDERING_STEPS = 20_000
State = tuple[Blocks, int, int, int]  # blocks, slots of odd degree, ends of the trail still to place, wagons if limited


def longest_trail_in(graph: nx.Graph, trains: int | None) -> tuple[int, list[int]]:
    """An upper bound on the wagons, and the cities along a trail. They agree unless the search ran out."""
    lengths = [length for _, _, length in graph.edges(data="length")]
    if trains is not None:
        graph = nx.Graph([(a, b, data) for a, b, data in graph.edges(data=True) if data["length"] <= trains])
    if not graph.number_of_edges():
        return 0, []
    most = sum(lengths) if trains is None else min(sum(lengths), trains - trains % gcd(*lengths))
    if most < sum(lengths):
        wagons, trail = _wander(graph, most)
        if wagons == most:
            return wagons, trail
    steps, width = steps_of(graph)
    try:
        cost, taken = best_first(((), 0, 2, 0), _TrailSearch(steps, width, most, most < sum(lengths)).advance)
    except LimitError:
        cost, taken = -most, None
    if taken is None:
        return -cost, _wander(graph, most)[1]
    used = nx.Graph([(steps[number].a, steps[number].b) for number in taken])
    routes = list(nx.eulerian_path(used))
    return -cost, [routes[0][0], *(city for _, city in routes)]


def _wander(graph: nx.Graph, most: int) -> tuple[int, list[int]]:
    """The best trail that a short depth-first walk finds. Under a limit of trains it mostly uses them all."""
    best: tuple[int, list[int]] = (0, [])
    stack: list[tuple[int, list[int], frozenset[frozenset[int]]]] = [(0, [city], frozenset()) for city in graph]
    for _ in islice(iter(lambda: bool(stack), False), _WANDERING_STEPS):
        wagons, trail, used = stack.pop()
        if wagons > best[0]:
            best = wagons, trail
            if wagons == most:
                break
        for city, edge in graph[trail[-1]].items():
            if (route := frozenset((trail[-1], city))) not in used and wagons + edge["length"] <= most:
                stack.append((wagons + edge["length"], [*trail, city], used | {route}))
    return best


class _TrailSearch:
    """Costs are negative wagons. The guide is the best that the routes ahead can add if only parity counts."""

    def __init__(self, steps: list[Step], width: int, most: int, is_limited: bool) -> None:
        enforce("table_cells", len(steps) * 24 << width, "the tables need {} cells")
        self.steps, self.most, self.is_limited = steps, most, is_limited
        total = sum(step.length for step in steps)
        self.impossible = -total - 1
        masks = np.arange(1 << width)
        gains = np.full((3, 1 << width), self.impossible, np.int64 if total < 1 << 60 else object)
        gains[:, 0] = 0
        self.gains = [gains]
        for step in reversed(steps):
            for bit in step.leaving:
                even = gains[:, masks & ~bit]
                gains = np.where(masks & bit, np.concatenate([np.full_like(even[:1], self.impossible), even[:2]]), even)
            gains = np.maximum(gains, gains[:, masks ^ sum(step.bits)] + step.length)
            self.gains.append(gains)
        self.gains.reverse()

    def advance(self, number: int, state: State, cost: int) -> Iterator[tuple[bool, State | None, int, int]]:
        step = self.steps[number]
        blocks, odd, ends, _ = state
        both, leaving = sum(step.bits), sum(step.leaving)
        options = [(False, list(blocks), odd, cost)]
        if step.length - cost <= self.most:
            options.append((True, joined(blocks, both), odd ^ both, cost - step.length))
        for took, after, parity, total in options:
            left = ends - (parity & leaving).bit_count()
            kept = sorted(block & ~leaving for block in after)
            if left < 0:
                continue
            if kept == [0]:
                yield took, None, total, total
            elif 0 not in kept and number + 1 < len(self.steps):
                gain = int(self.gains[number + 1][left, parity & ~leaving])
                if gain >= 0:
                    following = (tuple(kept), parity & ~leaving, left, total * self.is_limited)
                    yield took, following, total, max(total - gain, -self.most)
