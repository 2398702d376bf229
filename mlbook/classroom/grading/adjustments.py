"""adjustments.csv: the instructor's decisions, edited by the review page or in a spreadsheet."""

import hashlib
import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlbook.classroom import check_format_version
from mlbook.classroom.grading.marks_directory import ADJUSTMENTS_PATH
from mlbook.classroom.output_directory import write_file_atomically
from mlbook.classroom.spreadsheet import (
    Table,
    encode_csv,
    escape_formula,
    escape_id,
    find_column,
    format_number,
    parse_decimal,
    read_table,
    unescape_cell,
)

ADJUSTMENTS_FORMAT = 1
COLUMNS = ["student", "exercise", "points", "comment", "criteria", "file", "fingerprint", "format"]
REQUIRED_COLUMNS = COLUMNS[:3]
REVISION_PATTERN = re.compile(r"revision (\d+)", re.IGNORECASE)  # a header cell
# Values of `exercise` that are not exercises. An exercise id cannot contain parentheses.
TOTAL, LATE, OWNER = "(total)", "(late)", "(owner)"
UNASSIGNED = "(nobody)"  # the `student` of an (owner) row for a file that does not count


@dataclass(eq=False)
class Adjustment:
    student: str
    exercise: str
    points: float | None = None  # None leaves the points as they are
    comment: str = ""
    criteria: str = ""  # a letter for each rubric criterion that is met: "a" is the first
    file: str = ""
    fingerprint: str = ""  # of the answer that was decided; blank in a row typed by hand
    row_number: int = 0  # in the file as it was last read or saved
    other_cells: dict[int, str] = field(default_factory=dict)  # the instructor's own columns

    def matches_fingerprint(self, fingerprint: str) -> bool:
        """A fingerprint has one or more parts, and one equal part suffices."""
        own_parts = set(self.fingerprint.split("-"))
        return not self.fingerprint or not own_parts.isdisjoint(fingerprint.split("-"))


def compute_fingerprint(*values: object) -> str:
    """Return a short hash. Its first letter stops a spreadsheet from reading it as a number."""
    return "h" + hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class AdjustmentFile:
    """The decisions, with the layout that the instructor last saved."""

    path: Path
    adjustments: list[Adjustment] = field(default_factory=list)
    header: list[str] = field(default_factory=COLUMNS.copy)
    title_rows: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    revision: int = 0  # the count of the review page's changes that the file includes

    def save(self, adjustments: list[Adjustment]) -> "AdjustmentFile":
        """Replace the file. The caller has held the "adjustments" lock since reading it."""
        header = self.header + [c for c in COLUMNS if find_column(self.header, c) is None]
        if self.revision:
            index = next(iter(_find_revisions(header)), len(header))
            header[index : index + 1] = [f"revision {self.revision}"]
        columns = {find_column(header, name): name for name in COLUMNS}
        rows = [*self.title_rows, header]
        for adjustment in adjustments:
            cells = self._format_cells(adjustment)
            rows.append(
                [
                    cells[columns[i]] if i in columns else adjustment.other_cells.get(i, "")
                    for i in range(len(header))
                ]
            )
            adjustment.row_number = len(rows)
        write_file_atomically(self.path, encode_csv(rows, self.delimiter), durable=True)
        return replace(self, adjustments=adjustments, header=header)

    def _format_cells(self, adjustment: Adjustment) -> dict[str, str]:
        points = "" if adjustment.points is None else format_number(adjustment.points)
        return {
            "student": escape_id(adjustment.student),
            "exercise": escape_formula(adjustment.exercise),
            # A spreadsheet that separates cells by semicolons reads 1.5 as a date.
            "points": points.replace(".", ",") if self.delimiter == ";" else points,
            "comment": escape_id(adjustment.comment),
            "criteria": escape_formula(adjustment.criteria),
            "file": escape_id(adjustment.file),
            "fingerprint": escape_formula(adjustment.fingerprint),
            "format": str(ADJUSTMENTS_FORMAT),
        }


def read_adjustments(directory: Path) -> AdjustmentFile:
    """Read the decisions in a marks directory. A missing or empty file has none."""
    path = directory / ADJUSTMENTS_PATH
    table = read_table(path) if path.exists() else Table(path, [])
    row_indices = [index for index, row in enumerate(table.rows) if any(row)]
    if not row_indices:
        return AdjustmentFile(path)
    for header_index in row_indices:
        header = table.rows[header_index]
        if all(find_column(header, name) is not None for name in REQUIRED_COLUMNS):
            break
    else:
        cause = f"the header must have the columns {', '.join(REQUIRED_COLUMNS)} and comment."
        raise table.make_error(row_indices[0], 0, cause)
    columns = {name: i for name in COLUMNS if (i := find_column(header, name)) is not None}
    rows = table.list_data_rows(header_index)
    adjustments = [_parse_row(table, index, columns) for index, _ in rows]
    title_rows, revision = table.rows[:header_index], max([0, *_find_revisions(header).values()])
    return AdjustmentFile(path, adjustments, header, title_rows, table.delimiter, revision)


def _find_revisions(header: list[str]) -> dict[int, int]:
    """Return the number in each revision cell of `header`, by column index."""
    matches = enumerate(map(REVISION_PATTERN.fullmatch, header))
    return {index: int(match[1]) for index, match in matches if match}


def _parse_row(table: Table, row_index: int, columns: dict[str, int]) -> Adjustment:
    other_cells = dict(enumerate(table.rows[row_index]))
    cells = {name: unescape_cell(other_cells.pop(index)) for name, index in columns.items()}
    version = parse_decimal(cells.pop("format", "")) or ADJUSTMENTS_FORMAT
    check_format_version(f"{table.path}, row {row_index + 1},", int(version), ADJUSTMENTS_FORMAT)
    points = parse_decimal(text := cells["points"])
    if text and (points is None or points < 0):
        cause = f"points must be a number from 0 up, or blank; got {text!r}."
        raise table.make_error(row_index, columns["points"], cause)
    texts = (cells.get(name, "") for name in ("comment", "criteria", "file", "fingerprint"))
    comment, criteria, file, fingerprint = texts
    return Adjustment(
        *(cells["student"], cells["exercise"].casefold(), points, comment, criteria),
        file=file,
        fingerprint=fingerprint,
        row_number=row_index + 1,
        other_cells=other_cells,
    )
