"""Finding the square matrix in a table, and reading it as a chain."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from sympy import Expr, Rational

from exactboard.algebra.reader import parse
from exactboard.files.rounding import unrounded
from exactboard.files.table import TOTAL, Line, Table, is_total, number_text
from exactboard.markov.chain import Chain
from exactboard.values.errors import InputError, located
from exactboard.values.limits import enforce

_NUMBER = re.compile(r"[-+−]?[\d.,/ ]+(?:[eE][-+]?\d+)? ?%?")


@dataclass(frozen=True)
class Square:
    """A square of cells, with the labels and line numbers of its rows."""

    labels: list[str] | None
    cells: list[list[str]]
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
        found: dict[str, Expr] = {}
        for number, row in zip(self.numbers, self.cells, strict=True):
            with located(f"line {number}"):
                found |= {
                    cell: parse(number_text(cell) if cell not in ("", "-") else "0")
                    for cell in row
                    if cell not in found
                }
        return found


def squares_in(table: Table) -> Iterator[Square]:
    """Every way in which the table is a square matrix, the most plausible first."""
    widest = max(len(line.cells) for line in table.lines)
    if len(table.lines) > widest + 3:
        return
    enforce("entries", len(table.lines) * widest // 4, "the table has over {} cells")
    for lines in _without_totals(table.lines):
        width = max(len(line.cells) for line in lines)
        grid = [line.cells + [""] * (width - len(line.cells)) for line in lines]
        filled = [k for k in range(width) if any(row[k] for row in grid)]
        numbers = [line.number for line in lines]
        tight = [[row[k] for k in filled] for row in grid]
        yield from _labelled(tight, numbers)
        if len(filled) == len(lines):
            yield Square(None, tight, numbers)
        elif filled and len(filled) < len(lines) <= width:  # a state that is never entered has an empty column
            starts = range(max(0, filled[-1] + 1 - len(lines)), min(filled[0], width - len(lines)) + 1)
            if len(starts) == 1:
                yield Square(None, [row[starts[0] : starts[0] + len(lines)] for row in grid], numbers)
        yield from _half_labelled(tight, numbers)
        yield from _among_other_columns(tight, numbers)


def _without_totals(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines without a row or column of totals, and then as they are, in case a state has such a name."""
    head = next((cell for cell in reversed(lines[0].cells) if cell), "")
    body = lines[:-1] if len(lines) > 1 and is_total(lines[-1]) else lines
    if TOTAL.fullmatch(head):
        last = max(k for line in body for k, cell in enumerate(line.cells) if cell)
        body = [Line(lines[0].number, lines[0].cells[: lines[0].cells.index(head)])] + [
            Line(n, cells[:last]) for n, cells in body[1:]
        ]
    if body != lines:
        yield body
    yield lines


def _labelled(grid: list[list[str]], numbers: list[int]) -> Iterator[Square]:
    if len(grid) < 2 or len(grid[0]) != len(grid):
        return
    # R and pandas print no cell for the corner.
    corner, header = ("", grid[0][:-1]) if not grid[0][-1] else (grid[0][0], grid[0][1:])
    labels, cells = [row[0] for row in grid[1:]], [row[1:] for row in grid[1:]]
    if not all(header + labels) or _NUMBER.fullmatch(corner):
        return
    above, beside = (
        (header, labels)
        if set(header) == set(labels)
        else ([each.casefold() for each in part] for part in (header, labels))
    )
    if sorted(above) == sorted(beside):
        if len(labels) > 1 or not corner:
            place = {name: k for k, name in enumerate(above)}
            yield Square(labels, [[row[place[name]] for name in beside] for row in cells], numbers[1:])
    elif all(_NUMBER.fullmatch(cell) or not cell for row in cells for cell in row):
        if not any(map(_NUMBER.fullmatch, labels)) and set(above).isdisjoint(beside):
            note = (
                f"The columns ({header[0]}, …) are taken to be in the order of the rows ({labels[0]}, …), whose names "
                "differ."
            )
            yield Square(labels, cells, numbers[1:], (note,))
        elif (not corner and len(labels) > 2) or not any(map(_NUMBER.fullmatch, labels)):
            odd = [
                name
                for name in labels + header
                if (name.casefold() in map(str.casefold, labels)) != (name.casefold() in map(str.casefold, header))
            ]
            if odd and not corner:
                raise InputError(
                    f"the rows and the columns must have the same labels, but only one of them has {', '.join(odd[:4])}"
                )


def _among_other_columns(grid: list[list[str]], numbers: list[int]) -> Iterator[Square]:
    """A labelled matrix whose labels are not the first column, or that has further columns, such as an index."""
    header, *rows = grid
    place = {name: k for k, name in enumerate(header) if name}
    for column in range(len(header)) if len(rows) > 1 else ():
        labels = [row[column] for row in rows]
        if len(set(labels)) == len(labels) and all(place.get(label, column) != column for label in labels):
            others = [name for k, name in enumerate(header) if name and k != column and name not in labels]
            notes = (f"Ignored the columns that have no row: {', '.join(others)}.",) * bool(others)
            yield Square(labels, [[row[place[label]] for label in labels] for row in rows], numbers[1:], notes)


def _half_labelled(grid: list[list[str]], numbers: list[int]) -> Iterator[Square]:
    def are_labels(cells: list[str]) -> bool:
        is_counting = any(cells == [str(first + k) for k in range(len(cells))] for first in (0, 1))
        return is_counting or (all(cells) and len(set(cells)) == len(cells) and not any(map(_NUMBER.fullmatch, cells)))

    def noted(part: str, labels: list[str]) -> tuple[str, ...]:
        return (f"The first {part} is read as the names of the states.",) * labels[0].isdigit()

    if len(grid) == len(grid[0]) + 1 and are_labels(grid[0]):
        yield Square(grid[0], grid[1:], numbers[1:], noted("line", grid[0]))
    elif len(grid) + 1 == len(grid[0]):
        if all(re.fullmatch(r"1(?:[.,]0*)?|100(?:[.,]0*)? ?%", row[-1]) for row in grid) and len(grid) > 1:
            yield Square(None, [row[:-1] for row in grid], numbers, ("The last column is read as the rows' totals.",))
        if are_labels(labels := [row[0] for row in grid]):
            yield Square(labels, [row[1:] for row in grid], numbers, noted("column", labels))


def not_square(table: Table) -> InputError:
    """The error for a table that holds no square matrix."""
    widths = [max(k for k, cell in enumerate(line.cells, 1) if cell) for line in table.lines]
    usual = max(set(widths), key=widths.count)
    odd = [
        f"; line {line.number} has {width}" for line, width in zip(table.lines, widths, strict=True) if width != usual
    ]
    return InputError(
        f"the table is not a square matrix: it has {len(widths)} rows of {usual} cells{odd[0] if odd else ''}. "
        "If it is a list of tracks, name its columns with --columns from,to,length"
    )


def chain_of(square: Square, transpose: bool, literal: bool, settings: dict[str, Any]) -> Chain:
    """The chain of a matrix, whose rows must sum to 1."""
    square = square.transposed() if transpose else square
    try:
        return _chain(square, literal, settings)
    except InputError as error:
        error.args = (". ".join([str(error), *(note.rstrip(".") for note in square.notes)]),)
        with suppress(InputError):
            _chain(square.transposed(), literal, settings)
            hint = "leave out --transpose" if transpose else "if the columns are the states moved from, use --transpose"
            error.args = (f"{error}. But every column does sum to 1: {hint}",)
        raise


def _chain(square: Square, literal: bool, settings: dict[str, Any]) -> Chain:
    values, notes, states = dict(square.values), list(square.notes), square.states
    if not literal and all(value.is_Rational for value in values.values()):
        fractions = {number_text(cell): Fraction(value.p, value.q) for cell, value in values.items() if value}
        texts = {cell: number_text(cell) for cell, value in values.items() if value}
        rows = [[texts[cell] for cell in row if cell in texts] for row in square.cells]
        if any(sum(map(fractions.__getitem__, row)) != 1 for row in rows) and (reading := unrounded(rows, fractions)):
            values |= {cell: Rational(reading[text]) for cell, text in texts.items() if text in reading}
            shown = ", ".join(f"{text} as {fraction}" for text, fraction in reading.items())
            notes.append(f"Some rows miss 1 by rounding, so this reads {shown}. --literal forbids that.")
    moving = {cell for cell, value in values.items() if value != 0}
    table = {
        state: {other: values[cell] for other, cell in zip(states, row, strict=True) if cell in moving} or {state: 0}
        for state, row in zip(states, square.cells, strict=True)
    }
    return Chain(table, **{"states": states, "notes": notes, **settings})
