"""Parse a number as people type it. The page, the notebook and the grader all use this module."""

import contextlib
import re
from decimal import Decimal
from typing import NamedTuple

from mlbook.exercises.values import JsonValue, format_value, iter_leaves

SIGN = r"[-+\u2212\u2013]?"
CURRENCY = r"[£$€]?"
TYPED_NUMBER_PATTERN = re.compile(
    rf"(?P<sign>{SIGN})\s*{CURRENCY}\s*(?P<digits>[.,]?\d[\d.,'\u2019\s]*?)"
    r"(?P<exponent>[eE][-+]?\d{1,3})?\s*(?P<suffix>[%£$€]?)"
)
# In each, `whole` has no separator, or one that divides it into groups of three digits.
DIGIT_PATTERNS = [
    re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?:[\s'\u2019{thousands}]\d{{3}})+)"
        rf"(?:[{decimal}](?P<fraction>\d*))?"
    )
    for decimal, thousands in [(".", ","), (",", ".")]
]


class NumberFormatError(ValueError):
    """An answer is not one number, or is ambiguous. The message is for the student."""


class ParsedNumber(NamedTuple):
    """A number, and whether a percent sign followed it: ``67.6%`` is `(67.6, True)`."""

    value: float
    has_percent_sign: bool = False

    @property
    def fraction(self) -> float:
        """The value with its percent sign applied, and no binary rounding error added."""
        return float(Decimal(repr(self.value)) / 100) if self.has_percent_sign else self.value


def parse_number(answer: JsonValue) -> ParsedNumber:
    """Return the one number in `answer`, which may be text or an array.

    >>> [parse_number(text).fraction for text in ("67.6%", "0,0952", "4 975", "-0,88")]
    [0.676, 0.0952, 4975.0, -0.88]
    """
    message = f"The answer is one number, such as 0.25. You gave {format_value(answer)}."
    match list(iter_leaves(answer)):
        case [int(value) | float(value)]:
            return ParsedNumber(float(value))
        case [str(text)]:
            with contextlib.suppress(ValueError):
                return ParsedNumber(float(text))
            if number := _parse_text(text.strip()):
                return number
        case [int(), int()]:
            message += " Python reads a comma as separating two numbers: use a decimal point."
    raise NumberFormatError(message)


def _parse_text(text: str) -> ParsedNumber | None:
    match = TYPED_NUMBER_PATTERN.fullmatch(text)
    if not match:
        return None
    sign = "" if match["sign"] in "+" else "-"
    readings = [
        sign + re.sub(r"\D", "", digits["whole"]) + f".{digits['fraction'] or ''}".rstrip(".")
        for pattern in DIGIT_PATTERNS
        if (digits := pattern.fullmatch(match["digits"]))
    ]
    if not readings:
        return None
    # Without a comma, a point is a decimal point, as in Python.
    if "," in text and len(set(map(float, readings))) > 1:
        raise NumberFormatError(
            f"The comma in {text} is ambiguous: it could mean {readings[0]} or {readings[1]}. "
            "Write the number without a comma."
        )
    return ParsedNumber(float(readings[0] + (match["exponent"] or "")), match["suffix"] == "%")


def normalize_number_answer(source: str, name: str, accept_bare: bool = False) -> str:
    """Quote a number assigned to `name` that Python would reject or misread. No line moves.

    With `accept_bare`, a number alone on the last line is assigned to `name`, unless `source`
    already assigns it something other than `None`.

    >>> normalize_number_answer("answer = -0,88  # slope", "answer")
    "answer = '-0,88'  # slope"
    >>> normalize_number_answer("0.676", "answer", accept_bare=True)
    'answer = 0.676'
    """
    lines = source.split("\n")
    statements = [line.partition("#")[0].rstrip() for line in lines]
    assignment_pattern = re.compile(rf"\s*{re.escape(name)}\s*=(?!=)\s*(.*)")
    is_assigned = False
    for index, statement in enumerate(statements):
        if match := assignment_pattern.fullmatch(statement):
            is_assigned |= match[1] not in ("None", "...", "")
            comment = lines[index][len(statement) :]
            lines[index] = statement[: match.start(1)] + _quote_number(match[1]) + comment
        elif re.search(rf"\b{re.escape(name)}\b.*=", statement):
            is_assigned = True  # with an annotation, or in a tuple
    last_index = max((index for index, text in enumerate(statements) if text), default=0)
    last_statement = statements[last_index].strip()
    if accept_bare and not is_assigned and TYPED_NUMBER_PATTERN.fullmatch(last_statement):
        lines[last_index] = f"{name} = {_quote_number(last_statement)}"
    return "\n".join(lines)


def _quote_number(code: str) -> str:
    """Return `code` in quotes if it is a typed number but not a Python literal."""
    is_literal = re.fullmatch(r"[-+]?(0|[1-9]\d*|\d*\.\d*)([eE][-+]?\d+)?", code, re.ASCII)
    return repr(code) if not is_literal and TYPED_NUMBER_PATTERN.fullmatch(code) else code
