"""Parse the examples in a statement.

An example is a call in a fenced Python block, followed by a comment that states its result:
``# returns 0.5``, or ``# returns about 0.667`` if the result is rounded.
"""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

CODE_BLOCK_PATTERN = re.compile(r"^ *```python *\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
RESULT_COMMENT_PATTERN = re.compile(r"\s*# returns (about )?(.+)")


@dataclass(frozen=True)
class Example:
    """One call and its stated result. A statement's examples share one namespace."""

    setup_code: str
    call_code: str
    result_code: str
    is_rounded: bool

    def format_code(self) -> str:
        """Return code that prints the actual result above the stated one."""
        stated_result = f"Expected: {'about ' * self.is_rounded}{self.result_code}"
        lines = [f'print("Returned:", {self.call_code})', f"print({stated_result!r})"]
        return "\n".join([self.setup_code, *lines]).strip()


def parse_examples(statement: str) -> Iterator[Example]:
    """Yield the examples in `statement`. Raise `SyntaxError` if one is not valid Python.

    >>> next(parse_examples("```python\\nx = -2\\nabs(x)  # returns 2\\n```"))
    Example(setup_code='x = -2', call_code='abs(x)', result_code='2', is_rounded=False)
    """
    for block in CODE_BLOCK_PATTERN.findall(statement):
        # The split alternates: code, "about " or None, result.
        parts = RESULT_COMMENT_PATTERN.split(textwrap.dedent(block))
        for code, about, result_code in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            match ast.parse(code).body:
                case [*_, ast.Expr() as call]:
                    setup_code = "\n".join(code.split("\n")[: call.lineno - 1]).strip()
                    call_code = ast.get_source_segment(code, call) or ""
                    yield Example(setup_code, call_code, result_code.strip(), bool(about))
