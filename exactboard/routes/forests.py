"""The cheapest network that joins given pairs of cities: a Steiner forest.

Few cities to join are best served by Dreyfus and Wagner's programme over their subsets, on a map of any width. Many
are best served by a search along the frontier, whose cost hardly depends on their number.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import networkx as nx
import numpy as np

from exactboard.routes.frontier import Blocks, Step, best_first, joined, steps_of
from exactboard.values.limits import current
from exactboard.values.progress import track

Route = tuple[int, int]


def cheapest_forest(graph: nx.Graph, pairs: Sequence[Route]) -> tuple[int, list[Route]]:
    """A lower bound on the cost, and the routes of a network. They agree unless the search ran out.

    Every pair must be connected in the graph.
    """
    groups = [sorted(group) for group in nx.connected_components(nx.Graph(list(pairs))) if len(group) > 1]
    if not groups:
        return 0, []
    terminals = [city for group in groups for city in group]
    graph = graph.subgraph(
        city for part in nx.connected_components(graph) if not part.isdisjoint(terminals) for city in part
    ).copy()
    work = (3 ** len(terminals) // 2 + 2 ** len(terminals) * len(graph)) * len(graph)
    fits = work <= 10 * current()["table_cells"] and graph.size("length") < 1 << 40
    if fits and (len(terminals) <= _FEW or len(graph) > 60):
        return _by_subsets(graph, groups)
    steps, width = steps_of(graph)
    cost, taken = best_first((), _ForestSearch(steps, width, groups).advance)
    if taken is not None:
        return cost, [(steps[number].a, steps[number].b) for number in taken]
    if fits:
        return _by_subsets(graph, groups)
    longest = max(nx.dijkstra_path_length(graph, a, b, "length") for a, b in pairs)
    return max(cost, longest), _greedy(graph, pairs)


_FEW = 13


def _greedy(graph: nx.Graph, pairs: Sequence[Route]) -> list[Route]:
    """Join each pair in turn by its cheapest way, with what is already built free."""
    built: dict[Route, None] = {}
    for a, b in pairs:
        for u, v in nx.utils.pairwise(nx.dijkstra_path(graph, a, b, "length")):
            graph[u][v]["length"] = 0
            built[min(u, v), max(u, v)] = None
    return list(built)


def _by_subsets(graph: nx.Graph, groups: list[list[int]]) -> tuple[int, list[Route]]:
    cities = list(graph)
    place = {city: position for position, city in enumerate(cities)}
    far = sum(length for _, _, length in graph.edges(data="length")) + 1
    kind = np.min_scalar_type(3 * far)
    distance = np.full((len(cities),) * 2, far, kind)
    for a, b, length in graph.edges(data="length"):
        distance[place[a], place[b]] = distance[place[b], place[a]] = length
    np.fill_diagonal(distance, 0)
    for via in range(len(cities)):
        np.minimum(distance, distance[:, via, None] + distance[via], out=distance)

    terminals = [place[city] for group in groups for city in group]
    # trees[S, v] is the cheapest tree on v and the terminals in S. The last terminal only ever serves as a v.
    count = len(terminals) - 1
    trees = np.zeros((1 << count, len(cities)), kind)
    trees[1 << np.arange(count)] = distance[terminals[:-1]]
    sizes = np.bitwise_count(np.arange(1 << count))
    for size in track(range(2, count + 1), "joining cities"):
        subsets = np.flatnonzero(sizes == size)
        batch = max(1, 2_000_000 // (len(cities) * max(len(cities), 1 << size - 1)))
        for begin in range(0, len(subsets), batch):
            whole = subsets[begin : begin + batch]
            parts = _halves(whole, size)
            branching = (trees[parts] + trees[parts ^ whole]).min(axis=0)
            trees[whole] = np.minimum((branching[:, :, None] + distance).min(axis=1), far)

    def routes_of(subset: int, root: int) -> Iterator[Route]:
        if subset & subset - 1:
            parts = _halves(np.array([subset]), subset.bit_count())[:, 0]
            totals = trees[parts] + trees[parts ^ subset] + distance[root]
            part, hub = map(int, np.unravel_index(totals.argmin(), totals.shape))
            yield from routes_of(int(parts[part]), hub)
            yield from routes_of(int(parts[part]) ^ subset, hub)
        else:
            hub = terminals[subset.bit_length() - 1]
        yield from nx.utils.pairwise(nx.dijkstra_path(graph, cities[root], cities[hub], "length"))

    # Share the groups out among trees. best[G] is the cost of the groups in G, with each tree as (subset, root).
    masks = [
        (1 << end) - (1 << end - len(group)) for group, end in zip(groups, accumulate(map(len, groups)), strict=True)
    ]
    single = [(0, 0)]
    for chosen in range(1, 1 << len(groups)):
        subset = sum(mask for k, mask in enumerate(masks) if chosen >> k & 1)
        single.append((subset ^ 1 << subset.bit_length() - 1, terminals[subset.bit_length() - 1]))
    best: list[tuple[int, list[tuple[int, int]]]] = [(0, [])]
    for chosen in range(1, 1 << len(groups)):
        shares = (part for part in range(1, chosen + 1) if part & chosen == part)
        best.append(
            min(
                (int(trees[single[part]]) + best[chosen ^ part][0], [single[part], *best[chosen ^ part][1]])
                for part in shares
            )
        )
    cost, forest = best[-1]
    return cost, list({(min(route), max(route)): None for tree in forest for route in routes_of(*tree)})


def _halves(subsets: np.ndarray, size: int) -> np.ndarray:
    """In each column, the non-empty parts of a subset that lack its highest member."""
    parts, rest = np.zeros((1, len(subsets)), np.int64), subsets.copy()
    for _ in range(size - 1):
        lowest = rest & -rest
        rest ^= lowest
        parts = np.concatenate([parts, parts | lowest])
    return parts[1:]


class _ForestSearch:
    """A block holds its frontier slots, and above them a bit for each group that it has a city of."""

    def __init__(self, steps: list[Step], width: int, groups: list[list[int]]) -> None:
        self.steps, self.slots = steps, (1 << width) - 1
        self.marks = {city: 1 << width + k for k, group in enumerate(groups) for city in group}
        # After each step: the groups with cities still to come, and a lower bound on reaching those cities.
        self.unfinished, self.still_to_pay = [0] * len(steps), [0] * len(steps)
        cheapest: dict[int, int] = {}
        for step in steps:
            for city in step.a, step.b:
                cheapest[city] = min(step.length, cheapest.get(city, step.length))
        coming: dict[int, list[int]] = {}
        for number in reversed(range(len(steps))):
            self.unfinished[number] = sum(coming)
            # Directed toward the frontier, a tree has one route out of each city. One with no city there lacks one.
            self.still_to_pay[number] = sum(
                sum(costs) - max(costs) * (len(costs) == len(groups[mark.bit_length() - 1 - width]))
                for mark, costs in coming.items()
            )
            for city, _ in steps[number].entering:
                if city in self.marks:
                    coming.setdefault(self.marks[city], []).append(cheapest[city])

    def advance(self, number: int, state: Blocks, cost: int) -> Iterator[tuple[bool, Blocks | None, int, int]]:
        step = self.steps[number]
        blocks = [*state, *(bit | self.marks[city] for city, bit in step.entering if city in self.marks)]
        both = step.bits[0] | step.bits[1]
        options = [(False, blocks, cost)]
        if all(block & both != both for block in blocks):
            options.append((True, joined(blocks, both), cost + step.length))
        for took, after, total in options:
            if (kept := self._retired(after, sum(step.leaving), self.unfinished[number])) is not None:
                is_done = number == len(self.steps) - 1
                yield took, None if is_done else kept, total, total + self.still_to_pay[number]

    def _retired(self, blocks: list[int], leaving: int, unfinished: int) -> Blocks | None:
        """The blocks without some slots, or None if one is shut off from a city that it must be joined to."""
        if leaving:
            blocks = [block & ~leaving for block in blocks]
            for position, block in enumerate(blocks):
                if not block & self.slots and (
                    block & unfinished or any(block & other for k, other in enumerate(blocks) if k != position)
                ):
                    return None
        return tuple(sorted(block for block in blocks if block & self.slots and block & block - 1))
