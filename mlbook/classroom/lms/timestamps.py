"""Parse the submission times in a roster."""

import re
from datetime import datetime

from mlbook.classroom.spreadsheet import Table

MONTH_NAMES = [
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
]
MONTH_NUMBERS = {
    spelling: number
    for names in MONTH_NAMES
    for number, name in enumerate(names.split(), start=1)
    for spelling in (name, name[:3])
    if spelling != "jui"  # juin or juillet
}
TIME_PATTERN = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?\s*(?:([ap])\.?m\b)?")


def parse_timestamp(text: str) -> datetime:
    """Parse a date and time in ISO 8601, or with the month's name. 1/2/2027 is ambiguous.

    >>> parse_timestamp("Friday, 15 January 2027, 5:04 PM")
    datetime.datetime(2027, 1, 15, 17, 4)
    """
    text = text.casefold()
    if re.match(r"\d{4}-\d\d-\d\d.", text):
        return datetime.fromisoformat(text.upper())
    date_text = TIME_PATTERN.sub("", text)
    months = [MONTH_NUMBERS[w] for w in re.findall(r"[^\W\d]+", date_text) if w in MONTH_NUMBERS]
    numbers = sorted(map(int, re.findall(r"\d+", date_text)))
    time = TIME_PATTERN.search(text)
    if not (time and months and len(numbers) == 2 and 1970 < numbers[1] < 10_000):
        raise ValueError(text)
    hour = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
    return datetime(numbers[1], months[-1], numbers[0], hour, int(time[2]), int(time[3] or 0))


def read_timestamp(table: Table, row_index: int, column: int | None, prefix: str = "") -> str:
    """Return the time in a cell, after `prefix`, in ISO 8601. Return "" if there is none."""
    if column is None:
        return ""
    match = re.search(f"{prefix}(.+?)(?: - |$)", table.rows[row_index][column], re.IGNORECASE)
    if not match or match[1] == "-":
        return ""
    try:
        return parse_timestamp(match[1].strip()).isoformat()
    except ValueError:
        cause = (
            f"--due needs the time {match[1]!r}, which is not of the form 2027-01-15 17:00 or "
            "15 January 2027, 5:00 PM."
        )
        raise table.make_error(row_index, column, cause) from None
