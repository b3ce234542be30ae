"""Finding the square matrix in a table. Several readings may be offered: only a valid chain or map is accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sympy import Expr

from exactboard.algebra.reader import parse
from exactboard.files.table import TOTAL, Line, Table, is_counting, is_total, number_text
from exactboard.values.errors import InputError, located
from exactboard.values.limits import enforce

_NUMBER = re.compile(r"[-+−]?[\d.,/ ]+(?:[eE][-+]?\d+)? ?%?")
_TITLE_LINES = 3
Grid = list[list[str]]


@dataclass(frozen=True)
class Square:
    """A square of cells, with the labels and line numbers of its rows."""

    labels: list[str] | None
    cells: Grid
    numbers: list[int]
    notes: tuple[str, ...] = ()

    @property
    def states(self) -> list[Any]:
        return self.labels or list(range(len(self.cells)))

    def transposed(self) -> "Square":
        return replace(self, cells=[list(column) for column in zip(*self.cells, strict=True)])

    @cached_property
    def values(self) -> dict[str, Expr]:
        """Each distinct cell's value. An empty cell is zero."""
        found = dict.fromkeys(["", "-"], parse("0"))
        for number, row in zip(self.numbers, self.cells, strict=True):
            with located(f"line {number}"):
                found |= {cell: parse(number_text(cell)) for cell in dict.fromkeys(row) if cell not in found}
        return found


def squares_in(table: Table) -> Iterator[Square]:
    """Every way in which the table is a square matrix, the most plausible first."""
    widest = max(len(line.cells) for line in table.lines)
    if len(table.lines) > widest + 2 + _TITLE_LINES:
        return
    enforce("file_cells", len(table.lines) * widest, "the table has {} cells")
    for skipped in range(min(_TITLE_LINES + 1, len(table.lines))):
        notes = (f"Read the matrix from line {table.lines[skipped].number}, below a title.",) * bool(skipped)
        for lines in _without_totals(table.lines[skipped:]):
            yield from (replace(square, notes=(*notes, *square.notes)) for square in _readings(lines))
        filled = [cell for cell in table.lines[skipped].cells if cell]
        if 2 * sum(map(bool, map(_NUMBER.fullmatch, filled))) >= len(filled) > 1 or re.search(r"[./%]\d", filled[0]):
            return  # a line of numbers is no title


def _readings(lines: list[Line]) -> Iterator[Square]:
    width = max(len(line.cells) for line in lines)
    grid = [line.cells + [""] * (width - len(line.cells)) for line in lines]
    filled = [k for k in range(width) if any(row[k] for row in grid)]
    tight, numbers = [[row[k] for k in filled] for row in grid], [line.number for line in lines]
    if not filled:
        return
    yield from _labelled(tight, numbers)
    # A state that is never entered has an empty column, which may be the first or the last.
    starts = range(max(0, filled[-1] + 1 - len(lines)), min(filled[0], width - len(lines)) + 1)
    if len(filled) == len(lines):
        yield Square(None, tight, numbers)
    elif len(starts) == 1:
        yield Square(None, [row[starts[0] : starts[0] + len(lines)] for row in grid], numbers)
    yield from _half_labelled(tight, numbers)
    yield from _among_other_columns(tight, numbers)


def _without_totals(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines without a row or column of totals, and then as they are, in case a state has such a name."""
    header, *body = lines
    has_no_label = len(body) > 1 and not body[-1].cells[0] and all(line.cells[0] for line in body[:-1])
    if body and (
        is_total(body[-1]) or (has_no_label and any(not _NUMBER.fullmatch(line.cells[0]) for line in body[:-1]))
    ):
        body = body[:-1]
    if body and TOTAL.fullmatch(head := next(cell for cell in reversed(header.cells) if cell)):
        last = max(k for line in (header, *body) for k, cell in enumerate(line.cells) if cell)
        header = header._replace(cells=header.cells[: header.cells.index(head)])
        body = [line._replace(cells=line.cells[:last]) for line in body]
    if [header, *body] != lines:
        yield [header, *body]
    yield lines


def _labelled(grid: Grid, numbers: list[int]) -> Iterator[Square]:
    if len(grid) < 2 or len(grid[0]) != len(grid):
        return
    # R and pandas print no cell for the corner.
    corner, header = (grid[0][0], grid[0][1:]) if grid[0][-1] else ("", grid[0][:-1])
    labels, cells = [row[0] for row in grid[1:]], [row[1:] for row in grid[1:]]
    if not all(header + labels) or _NUMBER.fullmatch(corner):
        return
    fold = str if set(header) == set(labels) else str.casefold
    above, beside = list(map(fold, header)), list(map(fold, labels))
    if sorted(above) == sorted(beside):
        if len(labels) > 1 or not corner:
            place = {name: k for k, name in enumerate(above)}
            yield Square(labels, [[row[place[name]] for name in beside] for row in cells], numbers[1:])
    elif not any(map(_NUMBER.fullmatch, header)) and is_counting(labels):
        yield Square(header, cells, numbers[1:], ("The first column is read as the rows' numbers.",))
    elif all(_NUMBER.fullmatch(cell) or not cell for row in cells for cell in row):
        has_names = not any(map(_NUMBER.fullmatch, labels))
        if has_names and set(above).isdisjoint(beside):
            note = f"The columns ({header[0]}, …) are taken to be in the order of the rows ({labels[0]}, …)."
            yield Square(labels, cells, numbers[1:], (note,))
        elif not corner and (has_names or len(labels) > 2):
            odd = [name for name in labels + header if (fold(name) in above) != (fold(name) in beside)]
            fault = f"only one of them has {', '.join(odd[:4])}" if odd else "some are repeated"
            raise InputError(f"the rows and the columns must have the same labels, but {fault}")


def _half_labelled(grid: Grid, numbers: list[int]) -> Iterator[Square]:
    def are_labels(cells: list[str]) -> bool:
        are_names = all(cells) and len(set(cells)) == len(cells) and not any(map(_NUMBER.fullmatch, cells))
        return are_names or is_counting(cells)

    def note(part: str, labels: list[str]) -> tuple[str, ...]:
        return (f"The first {part} ({', '.join(labels[:3])}{', …' * (len(labels) > 3)}) is read as the states' names.",)

    if len(grid) == len(grid[0]) + 1 and are_labels(grid[0]):
        yield Square(grid[0], grid[1:], numbers[1:], note("line", grid[0]))
    elif len(grid) + 1 == len(grid[0]):
        if all(re.fullmatch(r"1(?:[.,]0*)?|100(?:[.,]0*)? ?%", row[-1]) for row in grid) and len(grid) > 1:
            yield Square(None, [row[:-1] for row in grid], numbers, ("The last column is read as the rows' totals.",))
        if are_labels(labels := [row[0] for row in grid]):
            yield Square(labels, [row[1:] for row in grid], numbers, note("column", labels) * labels[0].isdigit())


def _among_other_columns(grid: Grid, numbers: list[int]) -> Iterator[Square]:
    """A labelled matrix whose labels are not the first column, or that has further columns, such as an index."""
    header, *rows = grid
    place = {name: k for k, name in enumerate(header) if name}
    for column in range(len(header)) if 1 < len(rows) < len(header) else ():
        labels = [row[column] for row in rows]
        if len(set(labels)) == len(labels) and all(place.get(label, column) != column for label in labels):
            others = [name for k, name in enumerate(header) if name and k != column and name not in labels]
            notes = (f"Ignored the columns that have no row: {', '.join(others)}.",) * bool(others)
            yield Square(labels, [[row[place[label]] for label in labels] for row in rows], numbers[1:], notes)


def not_square(table: Table) -> InputError:
    """The error for a table that holds no square matrix."""
    widths = {line.number: max(k for k, cell in enumerate(line.cells, 1) if cell) for line in table.lines}
    [(usual, _)] = Counter(widths.values()).most_common(1)
    odd = next((f"; line {number} has {width}" for number, width in widths.items() if width != usual), "")
    return InputError(
        f"the table is not a square matrix: it has {len(widths)} rows of {usual} cells{odd}. "
        "If it is a list of tracks, name its columns with --columns from,to,length"
    )
