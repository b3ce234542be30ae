"""The columns of tracks or tickets in a table whose header, if it has one, we do not know."""

import re

from exactboard.files.colors import COLORS
from exactboard.files.columns import Columns, without_unknown_header
from exactboard.files.table import Table, is_counting
from exactboard.values.errors import InputError


def guess_columns(table: Table, amount: str) -> Columns | None:
    """The columns by what they hold, where ``amount`` is the role of the numbers; None unless two hold cities."""
    sample = table.lines[1:200] or table.lines
    cities: list[int] = []
    colors: list[int] = []
    numbers: list[int] = []
    is_indexed = False
    for k in range(max(len(line.cells) for line in sample)):
        cells = [line.cells[k].casefold() for line in sample if k < len(line.cells) and line.cells[k]]
        if 2 * sum(bool(re.fullmatch(r"[-\d.,]+", cell)) for cell in cells) > len(cells):
            is_indexed = is_indexed or (not numbers and not cities and is_counting(cells, from_any=True))
            numbers.append(k)
        elif 2 * sum(cell in COLORS or (len(cell) == 1 and len(cities) == 2) for cell in cells) > len(cells):
            colors.append(k)
        elif cells and all(
            re.search(r"[^\W\d]", cell) and not re.search(r"[*^+=]|^[\d.]+ ?[-/]", cell) for cell in cells
        ):
            cities.append(k)
    if len(cities) < 2 or (len(table.lines) < 2 and not numbers):
        return None
    if is_indexed and len(numbers) > 1:
        del numbers[0]
    elif is_indexed and len(sample) > 1:
        numbers *= 2  # row numbers, or lengths that happen to count up
    if len(cities) > 2 or len(numbers) > 1 or len(colors) > 2:
        raise InputError(
            "the table has no header that names its columns, and they cannot be told apart; "
            f"name them in order, as in --columns from,to,{amount},-"
        )
    roles = zip(["from", "to", *[amount] * len(numbers), "color", "color2"], cities + numbers + colors, strict=False)
    places = dict(roles)
    return without_unknown_header(table, places, max(places.values()) + 1)
