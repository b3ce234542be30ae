"""A table's chances as a chain, and an adjacency matrix as tracks."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from sympy import Expr, Rational

from exactboard.files.rounding import unrounded
from exactboard.files.squares import Square
from exactboard.files.table import number_text
from exactboard.markov.chain import Chain
from exactboard.values.errors import InputError, quoted

_MOST_PARALLEL = 3  # a larger entry of an adjacency matrix is more likely a length


def chain_of(square: Square, transpose: bool, literal: bool, keys: dict[str, Any]) -> Chain:
    """The chain of a matrix, whose rows must sum to 1."""
    values, states = square.values, square.states
    moving = {cell for cell, value in values.items() if value != 0}

    def read(square: Square) -> Chain:
        rows = ({to: cell for to, cell in zip(states, row, strict=True) if cell in moving} for row in square.cells)
        table = {state: row or {state: ""} for state, row in zip(states, rows, strict=True)}
        return chain_of_cells(table, values, literal, {"states": states, "notes": square.notes, **keys})

    try:
        return read(square.transposed() if transpose else square)
    except InputError as error:
        error.args = (". ".join([str(error), *(note.rstrip(".") for note in square.notes)]),)
        with suppress(InputError):
            read(square if transpose else square.transposed())
            hint = "leave out --transpose" if transpose else "if the columns are the states moved from, use --transpose"
            error.args = (f"{error}. But every column does sum to 1: {hint}",)
        raise


def chain_of_cells(
    rows: Mapping[Any, Mapping[Any, str]], values: dict[str, Expr], literal: bool, keys: dict[str, Any]
) -> Chain:
    """The chain of some cells and their values, with rounded decimals read as fractions where a row needs that."""
    table = {state: {to: values[cell] for to, cell in row.items()} for state, row in rows.items()}
    if literal or not all(value.is_Rational for value in values.values()):
        return Chain(table, **keys)
    texts = {cell: number_text(cell) for cell in values}
    fractions = {texts[cell]: Fraction(value.p, value.q) for cell, value in values.items()}
    reading = unrounded([[texts[cell] for cell in row.values()] for row in rows.values()], fractions) or {}
    used: set[str] = set()
    read = fractions | reading
    for state, row in rows.items() if reading else ():
        if sum(read[texts[cell]] for cell in row.values()) == 1:  # else it sums to 1 as it is written
            table[state] = {to: Rational(read[texts[cell]]) for to, cell in row.items()}
            used.update(map(texts.__getitem__, row.values()))
    shown = ", ".join(f"{text} as {fraction}" for text, fraction in reading.items() if text in used)
    note = f"Some rows miss 1 by rounding, so this reads {shown}. --literal forbids that."
    return Chain(table, **{**keys, "notes": (*keys["notes"], *[note] * bool(shown))})


def is_adjacency(square: Square) -> bool:
    """Whether a matrix is of whole numbers, with an empty diagonal, and the same as its transpose."""
    if not all(value.is_Integer and value >= 0 for value in square.values.values()):
        return False
    rows = [tuple(square.values[cell].p for cell in row) for row in square.cells]
    return rows == list(zip(*rows, strict=True)) and not any(row[k] for k, row in enumerate(rows))


def adjacency_tracks(square: Square, entries: str | None, notes: list[str]) -> list[tuple[Any, ...]]:
    """The tracks of an adjacency matrix, whose entries are numbers of tracks, or lengths."""
    if not is_adjacency(square):
        raise InputError("an adjacency matrix must be symmetric and of whole numbers, with zeros on its diagonal")
    cities, values = square.states, {cell: int(value) for cell, value in square.values.items()}
    if entries != "lengths" and (largest := max(values.values())) > (100 if entries else _MOST_PARALLEL):
        raise InputError(
            f"the matrix has the entry {quoted(largest)}; say --entries lengths, or --entries tracks if it counts up "
            "to 100 parallel tracks"
        )
    cells = ((i, j, values[cell]) for i, row in enumerate(square.cells) for j, cell in enumerate(row))
    routes = [(cities[i], cities[j], value) for i, j, value in cells if value and i < j]
    if entries is None:
        notes.append("The matrix is read as numbers of tracks of length 1; if it holds lengths, say --entries lengths.")
    return routes if entries == "lengths" else [(a, b, 1) for a, b, count in routes for _ in range(count)]
