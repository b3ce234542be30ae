"""Sparse Gaussian elimination in order of least fill, for any number type.

A system is a dict of rows, each a dict from column to entry. Columns ``0, 1, …`` belong to the unknowns, and
``-1, -2, …`` to the right-hand sides. Pivots come from the diagonal, which is safe for I − Q: none of its principal
minors is zero.
"""

from collections.abc import Collection, Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from exactboard.algebra.fields import Element

Row: TypeAlias = dict[int, Element]


class Pivot(NamedTuple):
    unknown: int
    value: Element
    row: Row  # divided by the value, and without the unknown itself


def eliminate(system: dict[int, Row], last: Collection[int] = (), dearest: int | None = None) -> Iterable[Pivot]:
    """Remove unknowns from ``system`` one by one, those in ``last`` after all the others.

    Stops at the first unknown that would take more than ``dearest`` products, and leaves the rest in ``system``.
    """
    users: dict[int, set[int]] = {unknown: set() for unknown in system}
    for index, row in system.items():
        for column in row:
            if column >= 0 and column != index:
                users[column].add(index)
    postponed = 1 << 60

    def cost(unknown: int) -> int:
        return len(users[unknown]) * (len(system[unknown]) - 1) + (postponed if unknown in last else 0)

    queue = [(cost(unknown), unknown) for unknown in system]
    heapify(queue)
    while queue:
        listed, unknown = heappop(queue)
        if (now := cost(unknown)) > listed:
            heappush(queue, (now, unknown))
            continue
        if dearest is not None and now % postponed > dearest:
            return
        row = system.pop(unknown)
        value = row.pop(unknown)
        inverse = 1 / value
        row = {column: entry * inverse for column, entry in row.items()}
        affected = users.pop(unknown)
        for index in affected:
            other = system[index]
            factor = -other.pop(unknown)
            for column, entry in row.items():
                other[column] = other[column] + factor * entry if column in other else factor * entry
        for column in row:
            if column >= 0:
                users[column] |= affected
                users[column] -= {unknown, column}
        yield Pivot(unknown, value, row)


def substitute_back(pivots: list[Pivot], side: int, known: Row, wanted: Collection[int], zero: Element) -> Row:
    """Extend ``known``, the solution for one right-hand side, through the pivots until it holds all that is wanted."""
    missing = set(wanted) - known.keys()
    for unknown, _, row in reversed(pivots):
        if not missing:
            break
        total = row.get(side, zero)
        for column, entry in row.items():
            if column >= 0:
                total = total - entry * known[column]
        known[unknown] = total
        missing.discard(unknown)
    return known


def augmented(rows: Iterable[Row], sides: Iterable[Row]) -> dict[int, Row]:
    """The system with these rows and these right-hand sides, each a sparse column."""
    system = {index: dict(row) for index, row in enumerate(rows)}
    for number, side in enumerate(sides):
        for index, entry in side.items():
            system[index][~number] = entry
    return system


def transposed(rows: list[Row]) -> list[Row]:
    """The transpose of a square matrix."""
    columns: list[Row] = [{} for _ in rows]
    for index, row in enumerate(rows):
        for column, entry in row.items():
            columns[column][index] = entry
    return columns
