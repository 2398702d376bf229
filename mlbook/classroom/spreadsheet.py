"""Read and write tables so that a spreadsheet program neither executes nor alters a cell."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from mlbook.classroom import ClassroomError

MAX_TABLE_BYTES = 50_000_000
DELIMITERS = ",;\t|"
# Where the list separator is a semicolon, Excel starts a new cell at each one, even in quotes.
CELL_START = r"(?<![^;\n])"
BEFORE_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""
FORMULA_START_PATTERN = re.compile(CELL_START + BEFORE_FORMULA)
ESCAPED_FORMULA_PATTERN = re.compile(f"{CELL_START}'{BEFORE_FORMULA}")
CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x09\x0b-\x1f]")
# Excel drops leading zeros, rounds long integers, and converts 1e5 and 3-12.
CONVERTED_ID_PATTERN = re.compile(r"0\d+|\d{12,}|\d+[eE./-][\d./-]+")

Cell = str | float | None


@dataclass(frozen=True)
class Table:
    """A rectangle of stripped text cells. Row `i` is row `i + 1` of the file."""

    path: Path
    rows: list[list[str]]
    delimiter: str = ","
    row_lengths: Sequence[int] = ()  # before padding

    def make_error(self, row_index: int, column_index: int, cause: str) -> ClassroomError:
        column = get_column_letter(column_index + 1)
        return ClassroomError(f"{self.path}, row {row_index + 1}, column {column}: {cause}")

    def list_data_rows(self, header_index: int) -> list[tuple[int, list[str]]]:
        """Return the indexed rows below the header, except empty ones and repeats of it."""
        rows = [
            (index, row)
            for index, row in enumerate(self.rows)
            if index > header_index and any(row) and row != self.rows[header_index]
        ]
        column_count = self.row_lengths[header_index]
        for index, row in rows:
            if any(row[column_count:]):  # An unquoted delimiter has shifted the row's cells.
                cause = f"this column has no header. Quote any cell that holds {self.delimiter!r}."
                raise self.make_error(index, column_count, cause)
        return rows


def find_column(header: list[str], *labels: str) -> int | None:
    """Return the index of the first of `labels` that is in `header`, ignoring case and spaces."""
    normalized = list(map(normalize_label, header))
    matches = (normalized.index(key) for key in map(normalize_label, labels) if key in normalized)
    return next(matches, None)


def get_cell(row: list[str], column_index: int | None) -> str:
    return "" if column_index is None else row[column_index]


def normalize_label(text: str) -> str:
    """Return the letters and digits of a header or a name, in lower case.

    >>> normalize_label(" Student_ID ")
    'studentid'
    """
    return re.sub(r"[\W_]+", "", text.casefold())


def read_table(path: Path) -> Table:
    """Read a UTF-8 CSV file with any common delimiter, or the active sheet of a workbook."""
    if not path.is_file():
        raise ClassroomError(f"There is no file called {path}.")
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise ClassroomError(f"{path} is larger than the limit of {MAX_TABLE_BYTES // 10**6} MB.")
    is_workbook = path.suffix.lower() == ".xlsx"
    rows, delimiter = (_read_xlsx(path), ",") if is_workbook else _read_csv(path)
    width = max(map(len, rows), default=0)
    padded = [
        [unicodedata.normalize("NFC", cell.strip()) for cell in row] + [""] * (width - len(row))
        for row in rows
    ]
    return Table(path, padded, delimiter, [width if is_workbook else len(row) for row in rows])


def _read_csv(path: Path) -> tuple[list[list[str]], str]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        row_number = error.object.count(b"\n", 0, error.start) + 1
        raise ClassroomError(
            f'{path}, row {row_number}: the file is not UTF-8 text. Save it as "CSV UTF-8".'
        ) from None
    delimiter = max(DELIMITERS, key=lambda candidate: _count_delimited_rows(text, candidate))
    rows: list[list[str]] = []
    try:
        rows.extend(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error as error:
        raise ClassroomError(
            f"{path}, row {len(rows) + 1}: invalid CSV ({error}). Check its quotation marks."
        ) from None
    return rows, delimiter


def _count_delimited_rows(text: str, delimiter: str) -> tuple[int, int]:
    """Return the number of unquoted rows that contain `delimiter`, and its total count."""
    unquoted = re.sub(r'"[^"]*"', "", text)
    return sum(delimiter in line for line in unquoted.splitlines()), unquoted.count(delimiter)


def _read_xlsx(path: Path) -> list[list[str]]:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked_size = sum(member.file_size for member in archive.infolist())
        if unpacked_size > MAX_TABLE_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_TABLE_BYTES // 10**6} MB")
        workbook = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), True, data_only=True)
        sheet: Any = workbook.active
        sheet.reset_dimensions()
        return [list(map(_format_xlsx_cell, row)) for row in sheet.iter_rows()]
    except Exception as error:  # openpyxl has no common base class for its parse errors.
        raise ClassroomError(f"{path} cannot be read as an xlsx workbook: {error}.") from None


def _format_xlsx_cell(cell: Any) -> str:
    """Return the text that Excel shows for an id: 7 in the number format 000 is "007"."""
    if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
        return str(cell.value).zfill(len(cell.number_format))
    return "" if cell.value is None else str(cell.value)


def parse_decimal(text: str) -> float | None:
    """Return the value of a plain decimal with a point or a comma, or None for other text.

    >>> parse_decimal("1,5"), parse_decimal("1e3")
    (1.5, None)
    """
    is_decimal = re.fullmatch(r"[+-]?(\d{1,9}[.,]?\d*|[.,]\d+)", text, re.ASCII)
    return float(text.replace(",", ".")) if is_decimal else None


def format_number(value: float) -> str:
    """Return points to at most four decimal places, with no trailing zeros."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def escape_formula(text: str) -> str:
    """Insert an apostrophe wherever a spreadsheet could see the start of a formula.

    >>> escape_formula("=1+1"), escape_formula("Ann-Marie")
    ("'=1+1", 'Ann-Marie')
    """
    return FORMULA_START_PATTERN.sub("'", CONTROL_CHARACTER_PATTERN.sub(" ", text))


def escape_id(text: str) -> str:
    """Escape an id so that it survives being opened and saved in a spreadsheet."""
    return f"'{text}" if CONVERTED_ID_PATTERN.fullmatch(text) else escape_formula(text)


def unescape_cell(text: str) -> str:
    """Invert `escape_formula` and `escape_id`."""
    if text.startswith("'") and CONVERTED_ID_PATTERN.fullmatch(text[1:]):
        return text[1:]
    return ESCAPED_FORMULA_PATTERN.sub("", text)


def encode_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """Return a CSV file. The caller escapes text. Excel needs the byte-order mark for UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(
        [format_number(cell) if isinstance(cell, int | float) else cell for cell in row]
        for row in rows
    )
    return buffer.getvalue().encode("utf-8-sig", errors="replace")


def encode_xlsx(rows: Sequence[Sequence[Cell]], sheet_title: str) -> bytes:
    """Return a workbook in which every string is a text cell, under a frozen header row."""
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = sheet_title, "B2"
    for row_number, row in enumerate(rows, start=1):
        for column_number, value in enumerate(row, start=1):
            cell = sheet.cell(row_number, column_number)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value.encode(errors="replace").decode())
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
    for column_number, column in enumerate(zip(*rows, strict=True), start=1):
        width = min(50, max(len(str(value)) for value in column) + 2)
        sheet.column_dimensions[get_column_letter(column_number)].width = width
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()
