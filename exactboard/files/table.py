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
        elif not re.match(r"#(?: |$)", cells[0]) or (cells[0] == "#" and any(cells[1:])):
            table.lines.append(Line(number, [c[1:] if c[:1] == "'" and _LIVE.match(c) else c for c in cells]))
    if not table.lines:
        raise InputError("the table is empty")
    body = next((k for k, line in enumerate(table.lines) if not _is_title(line)), 0)
    del table.lines[:body]
    return table


def _is_title(line: Line) -> bool:
    """One cell alone, unless it is the one certain move of a matrix's row."""
    filled = [cell for cell in line.cells if cell]
    return len(filled) == 1 and (len(line.cells) == 1 or not re.fullmatch(r"[\d.,/% ]+", filled[0]))


def _text_rows(text: str) -> list[tuple[int, list[str]]]:
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]
    sample = [
        line
        for line in text[:2_000_000].split("\n", _SAMPLE)[:_SAMPLE]
        if line.strip() and not line.lstrip('"').startswith(("# ", "#:"))
    ]
    delimiter = declared[1] if declared else _delimiter(sample)
    if delimiter == "|":
        text = re.sub(r"(?m)^[-:| ]*---[-:| ]*$|^ *\||\| *$", "", text)
    elif delimiter == "  ":
        text, delimiter = re.sub(r" {2,}", "\t", re.sub(r"(?m)^ +", "", text)), "\t"
    elif delimiter == " ":
        text = re.sub(r"(?m)^ +", "", text.replace("\t", " "))
    enforce("entries", text.count(delimiter if delimiter != " " else "\n") // 4, "the table has over {} cells")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader]
    except (csv.Error, ValueError) as error:
        raise InputError(f"line {reader.line_num}: {error}; is a quote left open?") from None


def _delimiter(lines: list[str]) -> str:
    """The first of tab, semicolon, bar and comma that most lines have; else spaces."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines]
    for mark in "\t;|,":
        having = [line for line in bare if mark in line.rstrip(mark) or line.startswith(mark)]
        if 2 * len(having) >= len(bare) or (having and having == bare[-len(having) :] and len(having) > 1):
            if mark != "," or not all(map(_has_decimal_commas, having)):
                return mark
    by_space, by_gap = ({len(re.split(gap, line)) for line in bare[1:] or bare} for gap in (r"\s+", r" {2,}"))
    is_aligned = len(by_gap) == 1 and by_gap not in ({1}, by_space)  # so that names may hold single spaces
    return "  " if is_aligned else " "


def _has_decimal_commas(line: str) -> bool:
    """Whether a line is as "0,5 0,5" is, where the spaces divide."""
    is_between_digits = not re.search(r"(?<!\d),|,(?!\d)", line)
    return is_between_digits and re.search(r",\d+%? +\d+(,|%? |%?$)|^\S+ +\d+,", line) is not None
