"""The cells of an .xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from decimal import Decimal
from typing import Any

import openpyxl

from exactboard.files.source import Source
from exactboard.values.errors import ExactboardError, InputError
from exactboard.values.labelled import Labels
from exactboard.values.limits import enforce


def workbook_rows(source: Source, worksheet: str | None, notes: list[str]) -> list[tuple[int, list[str]]]:
    """The numbered rows of the named sheet, or of the first that holds something."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive, warnings.catch_warnings():
            # XML takes several times the room of the same table as text.
            enforce(
                "file_size",
                sum(part.file_size for part in archive.infolist()) // 4,
                "unpacked, the workbook is as a text of {} bytes",
            )
            warnings.simplefilter("ignore")
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=cached)
                for cached in (True, False)
            )
            names = [sheet.title for sheet in values.worksheets]
            for name in names if worksheet is None else [names[Labels(names, "worksheet").index(worksheet)]]:
                if rows := _rows(values[name], formulas[name]):
                    if worksheet is None and len(names) > 1:
                        notes.append(f"Read the worksheet {name}, of {', '.join(names)}; --worksheet picks another.")
                    return rows
    except ExactboardError:
        raise
    except Exception as error:  # a damaged archive can fail in any of its readers
        raise InputError(f"this is not a readable .xlsx workbook ({error})") from None
    return []


def _rows(values: Any, formulas: Any) -> list[tuple[int, list[str]]]:
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows, cells = [], 0
    both = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (row, typed) in enumerate(both, 1):
        cells += len(row)
        enforce("file_rows", number, "the worksheet has at least {} rows")
        enforce("file_cells", cells, "the worksheet has at least {} cells")
        if any(texts := list(map(_text, row, typed))):
            rows.append((number, texts))
    width = max((len(texts) for _, texts in rows), default=0)
    enforce("file_cells", len(rows) * width, "the worksheet has {} cells")
    return [(number, texts + [""] * (width - len(texts))) for number, texts in rows]


def _text(cell: Any, typed: Any) -> str:
    """A cell with the trailing zeros and the percent sign that it shows, but never rounded."""
    if cell.value is None:
        return "" if typed is None else str(typed)  # a formula that was never calculated must not pass for empty
    shown = re.fullmatch(r"0(?:\.(0+))?(%?)", cell.number_format or "")
    if not shown or type(cell.value) not in (int, float):
        return str(cell.value)
    number = Decimal(str(cell.value)).scaleb(2 if shown[2] else 0)
    return f"{number:.{max(len(shown[1] or ''), -int(number.as_tuple().exponent))}f}{shown[2]}"
