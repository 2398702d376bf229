"""The four kinds of exercise. An exercise file builds one of them and names it ``exercise``.

Issued keys hold the source of exercise files, so the public names here must not change.
"""

import inspect
import math
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from mlbook.exercises.data_files import provide_data_files
from mlbook.exercises.examples import Example, parse_examples
from mlbook.exercises.running import Case, Outcome, run_cases
from mlbook.exercises.source import format_literal, get_display_source, split_body, strip_comments
from mlbook.exercises.values import is_unsupported, iter_leaves

FORMAT = 1
Level = Literal["warm-up", "core", "challenge"]

# Short names for the annotations of exercise files. Students never see them.
Array: TypeAlias = NDArray[Any]
Value: TypeAlias = Any
Function: TypeAlias = Callable[..., Any]
Rng: TypeAlias = np.random.Generator
Cases: TypeAlias = Iterator[Any]
Data: TypeAlias = dict[str, Any]

F = TypeVar("F", bound=Function)
T = TypeVar("T")


class ExerciseError(ValueError):
    """An exercise cannot be found or its file cannot be used."""


class SolutionError(ExerciseError):
    """An exercise's own solution, inputs or data fail, so no answer to it can be scored."""


def student_rng(exercise_id: str, student_id: object) -> Rng:
    # The seed ignores letter case and whitespace in the student id.
    text = exercise_id + "/" + "".join(str(student_id).casefold().split())
    return np.random.default_rng(list(text.encode()))


@dataclass(frozen=True)
class Mistake:
    """A wrong way to answer, and the sentence that explains it."""

    function: Function
    message: str

    @property
    def name(self) -> str:
        return self.function.__name__


@dataclass(kw_only=True, eq=False)
class Exercise:
    """The fields of every kind of exercise. The loader sets those that have `init=False`."""

    kind: ClassVar[str]

    format: int
    title: str
    points: float
    statement: str
    level: Level = "core"
    minutes: int = 5
    lesson: str = ""
    hints: Sequence[str] = ()
    explanation: str = ""
    files: Sequence[str] = ()

    id: str = field(default="", init=False)
    chapter: str = field(default="", init=False)
    source: str = field(default="", init=False, repr=False)
    file_contents: Mapping[str, bytes] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        self.statement = inspect.cleandoc(self.statement).strip()
        self.explanation = inspect.cleandoc(self.explanation).strip()
        self.hints = [inspect.cleandoc(hint).strip() for hint in self.hints]

    @property
    def name(self) -> str:
        """The Python name that the student's answer must have."""
        return "answer_" + self.id.replace("-", "_")

    @property
    def summary(self) -> str:
        """The level, points and time, for a line under the title."""
        points, minutes = _format_count(self.points, "point"), _format_count(self.minutes, "minute")
        return f"{self.level.capitalize()} · {points} · about {minutes}"

    @property
    def task(self) -> str:
        """The statement and how to answer it, in Markdown."""
        return self.statement

    @property
    def starter(self) -> str:
        """The code that the student starts from."""
        raise NotImplementedError

    @property
    def solution_code(self) -> str:
        """Code that passes the check when it is run after `starter`."""
        raise NotImplementedError

    @property
    def worked_solution(self) -> str:
        """The solution and its explanation, in Markdown."""
        return self._format_solution(self.solution_code)

    def _format_solution(self, code: str) -> str:
        return f"```python\n{code}\n```\n\n{self.explanation}".strip()


@dataclass(kw_only=True, eq=False)
class ComputedExercise(Exercise):
    """An exercise whose right answer and usual wrong answers are given by functions."""

    reference: Function = field(init=False, repr=False)
    mistakes: list[Mistake] = field(default_factory=list, init=False, repr=False)

    def solution(self, function: F) -> F:
        """Mark the reference solution. Students see its code, so it may use only `np`."""
        self.reference = function
        return function

    def mistake(self, function: F) -> F:
        """Mark a usual wrong answer. Its docstring is what the student is told."""
        self.mistakes.append(Mistake(function, " ".join((function.__doc__ or "").split())))
        return function

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def run_function(self, function: Function, cases: Sequence[Case]) -> list[Outcome]:
        """Call one of the exercise's own functions on `cases`, with its data files."""
        with provide_data_files(self.file_contents):
            return run_cases(function, cases)

    def _call_generator(self, decorator: str, generator: Callable[[], T]) -> T:
        """Return `generator()`, and report a failure as a `SolutionError` of `decorator`."""
        try:
            with provide_data_files(self.file_contents):
                return generator()
        except Exception as error:
            raise SolutionError(
                f"The @exercise.{decorator} function of {self.id!r} raises "
                f"{type(error).__name__}: {error}"
            ) from error


@dataclass(kw_only=True, eq=False)
class FunctionExercise(ComputedExercise):
    """Write a function. It passes when it agrees with the solution on every input."""

    kind = "function"

    forbid: Sequence[str] = ()
    rtol: float = 1e-6
    atol: float = 1e-9
    equivalent_mutants: Mapping[str, str] = field(default_factory=dict)

    make_inputs: Callable[[Rng], Cases] = field(init=False, repr=False)
    stub_function: Function | None = field(default=None, init=False, repr=False)

    def inputs(self, function: F) -> F:
        """Mark the generator that takes an `Rng` and yields the arguments of each call."""
        self.make_inputs = function
        return function

    def stub(self, function: F) -> F:
        """Mark code for the student to fix or finish, in place of an empty function."""
        self.stub_function = function
        return function

    def generate_cases(self) -> list[Case]:
        """Run the inputs function, and return the arguments of each call."""
        rng = student_rng(self.id, "")
        cases = self._call_generator("inputs", lambda: list(self.make_inputs(rng)))
        return [case if isinstance(case, tuple) else (case,) for case in cases]

    @cached_property
    def cases(self) -> list[Case]:
        return self.generate_cases()

    @cached_property
    def expected(self) -> list[Outcome]:
        """The solution's outcome on each case. Raises `SolutionError` if one is unusable."""
        outcomes = self.run_function(self.reference, self.cases)
        for number, outcome in enumerate(outcomes, start=1):
            if fault := _describe_solution_fault(outcome):
                raise SolutionError(f"The solution of {self.id!r} fails on input {number}: {fault}")
        return outcomes

    @cached_property
    def stub_outcomes(self) -> list[Outcome] | None:
        return self.run_function(self.stub_function, self.cases) if self.stub_function else None

    @cached_property
    def mistake_outcomes(self) -> list[list[Outcome]]:
        return [self.run_function(mistake.function, self.cases) for mistake in self.mistakes]

    @property
    def examples(self) -> list[Example]:
        return list(parse_examples(self.statement))

    @property
    def example_code(self) -> str:
        """Code that runs the statement's examples on the student's function, or ""."""
        return "\n\n".join(example.format_code() for example in self.examples)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def starter(self) -> str:
        if self.stub_function:
            return get_display_source(self.source, self.stub_function, self.name)
        return split_body(self.solution_code)[0] + "    raise NotImplementedError  # Your code here"

    @property
    def solution_code(self) -> str:
        return get_display_source(self.source, self.reference, self.name)


def _describe_solution_fault(outcome: Outcome) -> str:
    """Return why `outcome` cannot serve as an expected value, or "" if it can."""
    if outcome.error:
        return outcome.detail
    if outcome.mutated_index >= 0:
        return f"it modifies its argument at index {outcome.mutated_index}."
    for value in iter_leaves(outcome.value):
        if value is None or is_unsupported(value):
            return f"it returns {value}, which cannot be compared."
    return ""


@dataclass(kw_only=True, eq=False)
class NumberExercise(ComputedExercise):
    """Work out a number, to `decimals` places, from data that the student's id seeds."""

    kind = "number"

    decimals: int

    make_data: Callable[[Rng], Data] = field(init=False, repr=False)
    _answer_cache: dict[str, float] = field(default_factory=dict, init=False, repr=False)

    def data(self, function: F) -> F:
        """Mark the function that takes an `Rng` and returns the solution's arguments by name.

        A hand-out contains its code, so it may use only `np`.
        """
        self.make_data = function
        return function

    def given(self, student_id: object = "") -> Data:
        """Return the data of `student_id`, by name."""
        rng = student_rng(self.id, student_id)
        return self._call_generator("data", lambda: self.make_data(rng))

    def run_on_data(self, function: Function, student_id: object = "") -> Outcome:
        """Call the solution or a mistake on the data of `student_id`."""
        data = self.given(student_id)
        return self.run_function(function, [tuple(data[name] for name in self.parameters)])[0]

    def compute_answer(self, student_id: object = "") -> float:
        """Return the answer of `student_id`. Raise `SolutionError` if it is not a finite number."""
        key = str(student_id)
        if key not in self._answer_cache:
            outcome = self.run_on_data(self.reference, student_id)
            if type(outcome.value) not in (int, float) or not math.isfinite(outcome.value):
                fault = outcome.detail or f"it must return one finite number, not {outcome.value}."
                raise SolutionError(
                    f"The solution of {self.id!r} fails on the data of student id {key!r}: {fault}"
                )
            self._answer_cache[key] = outcome.value
        return self._answer_cache[key]

    @property
    def data_code(self) -> str:
        """The data function, as a hand-out shows it."""
        return strip_comments(get_display_source(self.source, self.make_data, "make_data"))

    @property
    def task(self) -> str:
        places = _format_count(self.decimals, "decimal place")
        precision = f"to at least {places}" if self.decimals else "as a whole number"
        return f"{self.statement}\n\nGive your answer {precision}."

    @property
    def answer_placeholder(self) -> str:
        """The line on which the student answers."""
        return f"{self.name} = None  # A number, or code that works it out"

    @property
    def data_assignments(self) -> str:
        """Code that assigns the book's own data, which is that of the empty student id."""
        return "\n".join(
            f"{name} = {format_literal(value)}" for name, value in self.given().items()
        )

    @property
    def starter(self) -> str:
        return f"{self.data_assignments}\n\n{self.answer_placeholder}"

    @property
    def solution_code(self) -> str:
        call = f"{self.name} = compute_answer({', '.join(self.parameters)})"
        return f"{get_display_source(self.source, self.reference, 'compute_answer')}\n\n\n{call}"

    @property
    def worked_solution(self) -> str:
        solution = self._format_solution(f"{self.data_assignments}\n\n\n{self.solution_code}")
        return f"The answer is **{self.compute_answer():.{self.decimals}f}**.\n\n{solution}"


@dataclass(frozen=True)
class Option:
    """One answer to a multiple-choice question, and why it is right or wrong."""

    text: str
    why: str
    correct: bool


def right(text: str, why: str) -> Option:
    return Option(" ".join(text.split()), " ".join(why.split()), True)


def wrong(text: str, why: str) -> Option:
    return Option(" ".join(text.split()), " ".join(why.split()), False)


@dataclass(kw_only=True, eq=False)
class ChoiceExercise(Exercise):
    """Choose the one right option."""

    kind = "choice"

    options: Sequence[Option]

    @property
    def options_by_letter(self) -> dict[str, Option]:
        return dict(zip(string.ascii_lowercase, self.options, strict=False))

    @property
    def letter(self) -> str:
        """The letter of the right option."""
        return next(letter for letter, option in self.options_by_letter.items() if option.correct)

    @property
    def task(self) -> str:
        options = (
            f"- **({letter})** {option.text}" for letter, option in self.options_by_letter.items()
        )
        return self.statement + "\n\n" + "\n".join(options)

    @property
    def starter(self) -> str:
        return f'{self.name} = ""  # One letter, between the quotes'

    @property
    def solution_code(self) -> str:
        return f'{self.name} = "{self.letter}"'

    @property
    def worked_solution(self) -> str:
        reasons = "\n".join(
            f"- **({key})** {option.why}" for key, option in self.options_by_letter.items()
        )
        return f"The answer is **({self.letter})**.\n\n{reasons}\n\n{self.explanation}".strip()


class Criterion(NamedTuple):
    """One line of a rubric."""

    points: float
    description: str


@dataclass(kw_only=True, eq=False)
class WrittenExercise(Exercise):
    """Answer in Markdown. The instructor marks it against `rubric`.

    `rubric` holds `(points, description)` pairs, and `explanation` is the model answer.
    """

    kind = "written"

    rubric: Sequence[tuple[float, str]]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rubric = [_parse_criterion(criterion) for criterion in self.rubric]

    @property
    def starter(self) -> str:
        return "*Write your answer here.*"

    @property
    def solution_code(self) -> str:
        return ""

    @property
    def worked_solution(self) -> str:
        criteria = "\n".join(
            f"- **{_format_count(points, 'point')}.** {description}"
            for points, description in self.rubric
        )
        return f"{self.explanation}\n\nThe rubric:\n\n{criteria}".strip()


def _parse_criterion(criterion: object) -> Criterion:
    match criterion:
        case (int(points) | float(points), str(description)):
            return Criterion(points, " ".join(description.split()))
    raise TypeError(f"Each item of `rubric` must be (points, description); got {criterion!r}.")


def _format_count(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"
