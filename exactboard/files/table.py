"""The one reader of tables: delimited text and workbooks, as people save them."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from exactboard.files.source import Source
from exactboard.values.errors import InputError, quoted
from exactboard.values.limits import enforce

SETTINGS_MARK = "#: "  # begins a line of TOML in a table that we wrote, for what a table cannot hold
_LAST_LINE = "\x01"
_SAMPLE = 200  # lines that decide the delimiter
_MONTH = "jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez"
_DATE = re.compile(
    rf"\d\d?[-./ ] ?(?:{_MONTH})[a-z]*\.?(?:[-./ ]\d{{2,4}})?|(?:{_MONTH})[a-z]*[-./ ]\d{{1,4}}"
    r"|(?:\d\d?[-./]\d\d?[-./](?:\d\d|\d{4})|\d{4}[-/]\d\d?[-/]\d\d?)(?:[ T]\d.*)?",
    re.IGNORECASE,
)
TOTAL = re.compile(r"(?:row |column |col |grand )?(?:totals?|sums?|summe|σ|check):?", re.IGNORECASE)
_LIVE = re.compile(r"'*[-=+@#\t\r]")


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Table:
    """The lines that hold something, from the first that has two cells. Cells are stripped; empty ones are kept."""

    lines: list[Line]
    settings: str = ""
    notes: list[str] = field(default_factory=list)
    has_header: bool | None = None  # where the user has said so


def inert(text: str) -> str:
    """A cell that a spreadsheet shows as text and does not run. The reader takes the apostrophe off again."""
    return "'" + text if _LIVE.match(text) and not re.fullmatch(r"-[0-9./]+(e[-+]?[0-9]+)?|-oo", text) else text


def to_csv(rows: Iterable[Iterable[object]], settings: str = "") -> str:
    """Rows as CSV, with every cell inert."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([inert(str(cell).replace("\r", " ")) for cell in row] for row in rows)
    writer.writerows([SETTINGS_MARK + line] for line in settings.split("\n") if line)
    return out.getvalue()


def number_text(cell: str) -> str:
    """A cell that should hold a number or a formula, as the expression reader takes it."""
    if _DATE.fullmatch(cell):
        raise InputError(
            f"{quoted(cell)} is a date: a spreadsheet turns a fraction such as 1/3 into one. "
            "Format the cells as text, or type =1/3"
        )
    if re.fullmatch(r"[-+−]?\d*,\d+(?:[eE][-+]?\d+)? ?%?", cell):
        return cell.replace(",", ".")
    if cell.casefold() in ("nan", "n/a", "na", "null", "none", "#n/a"):
        raise InputError(f"{quoted(cell)} marks a missing value; write 0, or leave the cell empty")
    return cell.removeprefix("=")


def is_counting(cells: list[str], from_any: bool = False) -> bool:
    """Whether cells count up by one, as an index does: from 0 or 1, or ``from_any`` number."""
    first = int(cells[0]) if cells and re.fullmatch(r"[0-9]{1,9}" if from_any else "[01]", cells[0]) else None
    return first is not None and all(cell == str(number) for number, cell in enumerate(cells, first))


def is_total(line: Line) -> bool:
    """Whether a line begins as one of totals does."""
    return TOTAL.fullmatch(next((cell for cell in line.cells if cell), "")) is not None


def read_table(source: Source, worksheet: str | None = None) -> Table:
    """The table in a file."""
    table = Table([])
    if source.is_workbook:
        from exactboard.files.workbook import workbook_rows

        rows = workbook_rows(source, worksheet, table.notes)
    else:
        rows = _text_rows(source.text)
    for number, raw in rows:
        cells = [cell.strip() for cell in raw]
        if not any(cells):
            continue
        if cells[0].startswith(SETTINGS_MARK):
            table.settings += cells[0].removeprefix(SETTINGS_MARK) + "\n"
        elif not re.match("# |#$", cells[0]) or (any(cells[1:]) and (table.lines or cells[0] == "#")):  # not a comment
            table.lines.append(Line(number, [c[1:] if c[:1] == "'" and _LIVE.match(c) else c for c in cells]))
    if not table.lines:
        raise InputError("the table is empty")
    body = next((k for k, line in enumerate(table.lines) if not _is_title(line)), 0)
    del table.lines[:body]
    return table


def looks_like_chance(cell: str) -> bool:
    return re.fullmatch(r"0*[01]?[.,]\d*(?:[eE][-+]?\d+)?|[01]|\d+ ?/ ?\d+|[\d.,]+ ?%", cell) is not None


def _is_title(line: Line) -> bool:
    """One cell alone, unless it may be the one move of a matrix's row."""
    filled = [cell for cell in line.cells if cell]
    return len(filled) == 1 and not looks_like_chance(filled[0])


def has_settings(text: str) -> bool:
    """Whether this is a table that we wrote."""
    return f"\n{SETTINGS_MARK}format = " in text


def _text_rows(text: str) -> list[tuple[int, list[str]]]:
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]
    sample = [
        line
        for line in text[:2_000_000].split("\n", _SAMPLE)[:_SAMPLE]
        if line.strip() and not line.lstrip('"').startswith(("# ", "#:"))
    ]
    delimiter = declared[1] if declared else "," if has_settings(text) else _delimiter(sample)
    if delimiter == "|":
        text = re.sub(r"(?m)^[-:| ]*---[-:| ]*$|^ *\||\| *$", "", text)
    elif delimiter == "  ":
        text, delimiter = re.sub(r" {2,}", "\t", re.sub(r"(?m)^ +", "", text)), "\t"
    elif delimiter == " ":
        text = re.sub(r"(?m)^ +", "", text.replace("\t", " "))
        text = re.sub(r"(?im)^(city|node) ([a1]) +\1 ([b2])\b", r"\1\2 \1\3", text, count=1)
    enforce("file_rows", text.count("\n"), "the table has {} lines")
    enforce("file_cells", text.count(delimiter) if delimiter != " " else len(text) // 8, "the table has over {} cells")
    reader = csv.reader(io.StringIO(text + "\n" + _LAST_LINE), delimiter=delimiter, skipinitialspace=True)
    rows, number = [], 1
    try:
        for row in reader:
            # A quote that is left open takes in the lines after it.
            spanning = (cell for cell in row if "\n" in cell) if reader.line_num > number else ()
            if any(
                cell.endswith(_LAST_LINE) or cell.partition("\n")[2].count(delimiter) >= max(2, len(row) - 1)
                for cell in spanning
                if delimiter != " " or cell.endswith(_LAST_LINE)
            ):
                raise InputError(f"line {number}: a quote is left open")
            rows.append((number, row))
            number = reader.line_num + 1
    except (csv.Error, TypeError) as error:
        raise InputError(f"line {number}: {error}; is a quote left open?") from None
    return rows[:-1]


def _delimiter(lines: list[str]) -> str:
    """The first of tab, semicolon, bar and comma that most lines have; else spaces."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines]
    has_even_commas = len({line.count(",") for line in bare}) == 1 and "," in bare[0] if bare else False
    for mark in "\t;|,":
        having = [line for line in bare if mark in (line.rstrip("\t") if re.search("[;, ]", line) else line)]
        is_common = 2 * len(having) >= len(bare) or (len(having) > 1 and having == bare[-len(having) :])
        is_within_cells = (
            all(map(_has_decimal_commas, having[len(having) > 2 :]))
            if mark == ","
            else has_even_commas and having != bare
        )
        if is_common and not is_within_cells:
            return mark
    by_space, by_gap = ({len(re.split(gap, line)) for line in bare[1:] or bare} for gap in (r"\s+", r" {2,}"))
    # Where columns are aligned by wider gaps, a name or a header may hold single spaces.
    is_aligned = (
        len(by_gap) == 1 and by_gap != {1} and (by_gap != by_space or {len(re.split(" {2,}", bare[0]))} == by_gap)
    )
    return "  " if is_aligned else " "


def _has_decimal_commas(line: str) -> bool:
    """Whether a line is as "0,5 0,5" is, where the spaces divide."""
    is_between_digits = not re.search(r"(?<!\d),|,(?!\d)", line)
    return is_between_digits and re.search(r",\d+%? +\d+(,|%? |%?$)|^\S+ +\d+,", line) is not None
