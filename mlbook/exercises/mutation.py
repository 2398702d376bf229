"""Mutation testing: find small changes to a solution that the exercise's inputs do not detect.

A mutant that passes the check is either a wrong answer that would get full marks, or equivalent
to the solution. The author adds an input for the first, and lists the second with a reason.
"""

import ast
import copy
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.exercises.authoring import Exercise, FunctionExercise
from mlbook.exercises.data_files import provide_data_files
from mlbook.exercises.running import run_cases
from mlbook.exercises.scoring import outcomes_equal

OPERATOR_REPLACEMENTS: dict[type[ast.AST], list[type[Any]]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
FUNCTION_PAIRS = {
    "min": "max",
    "minimum": "maximum",
    "argmin": "argmax",
    "any": "all",
    "mean": "sum",
}
FUNCTION_REPLACEMENTS = FUNCTION_PAIRS | {second: first for first, second in FUNCTION_PAIRS.items()}
# A call to one of these is replaced by its first argument.
REMOVABLE_FUNCTIONS = {"abs", "sqrt", "sort", "sorted", "unique", "clip"}

# A mutant is stopped, and counts as detected, once it has used this multiple of the solution's
# loop iterations or processor time, plus a fixed allowance. The time limit stops a loop whose
# data grows with each iteration.
BUDGET_FACTOR = 10
EXTRA_ITERATIONS = 1_000
EXTRA_SECONDS = 1.0
COUNTER_NAME = "_count_iteration"


@dataclass(frozen=True)
class Mutant:
    """The solution with one change. `description` is its key in `equivalent_mutants`."""

    description: str
    source: str


class BudgetExceeded(BaseException):
    """Stops a mutant. It is not an `Exception`, so that the mutant's own handlers miss it."""


def generate_mutants(source: str) -> list[Mutant]:
    """Return every mutant of the function defined by `source`.

    >>> [mutant.description for mutant in generate_mutants("def f(x): return x < -x")]
    ['x < -x -> x <= -x', 'x < -x -> x > -x', '-x -> x']
    """
    tree = ast.parse(source)
    mutants = []
    description_counts: Counter[str] = Counter()
    for parent in list(ast.walk(tree)):
        for node in list(ast.iter_child_nodes(parent)):
            for replacement in _generate_replacements(node, parent):
                # A constant alone would not tell the author which one was changed.
                needs_context = isinstance(node, ast.Constant | ast.Attribute)
                before = _format_header(parent if needs_context else node)
                _replace_child(parent, node, replacement)
                after = _format_header(parent if needs_context else replacement)
                mutant_source = ast.unparse(tree)
                _replace_child(parent, replacement, node)
                description = f"{before} -> {after}"
                description_counts[description] += 1
                if (count := description_counts[description]) > 1:
                    description += f" (occurrence {count})"
                mutants.append(Mutant(description, mutant_source))
    return mutants


def _generate_replacements(node: ast.AST, parent: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for operator_type in OPERATOR_REPLACEMENTS.get(type(operator), []):
                    replaced = [*operators[:index], operator_type(), *operators[index + 1 :]]
                    yield _copy_node(node, ops=replaced)
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) | ast.BoolOp(op=operator):
            for operator_type in OPERATOR_REPLACEMENTS.get(type(operator), []):
                yield _copy_node(node, op=operator_type())
            if isinstance(node, ast.BoolOp):
                yield from node.values
        case ast.UnaryOp(ast.USub() | ast.Not() | ast.Invert(), operand):
            yield operand
        case ast.Constant(bool(value)):
            if not (isinstance(parent, ast.keyword) and parent.arg == "strict"):
                yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
            if value == 1:
                yield ast.Constant(0)
        case ast.Constant(float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.Attribute(attr="nan" | "inf"):
            yield ast.Constant(0)
        case ast.If():
            yield _copy_node(node, test=ast.Constant(False))
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Call():
            yield from _generate_call_replacements(node)


def _generate_call_replacements(call: ast.Call) -> Iterator[ast.AST]:
    name_field = "attr" if isinstance(call.func, ast.Attribute) else "id"
    name = getattr(call.func, name_field, "")
    if name in FUNCTION_REPLACEMENTS:
        function = _copy_node(call.func, **{name_field: FUNCTION_REPLACEMENTS[name]})
        yield _copy_node(call, func=function)
    if name in REMOVABLE_FUNCTIONS and call.args:
        yield call.args[0]
    if any(keyword.arg == "axis" for keyword in call.keywords):
        keywords = [keyword for keyword in call.keywords if keyword.arg != "axis"]
        yield _copy_node(call, keywords=keywords)


def _copy_node(node: ast.AST, **fields: object) -> ast.AST:
    duplicate = copy.copy(node)
    vars(duplicate).update(fields)
    return duplicate


def _replace_child(parent: ast.AST, child: ast.AST, replacement: ast.AST) -> None:
    for name, value in ast.iter_fields(parent):
        if value is child:
            setattr(parent, name, replacement)
        elif isinstance(value, list):
            setattr(parent, name, [replacement if item is child else item for item in value])


def _format_header(node: ast.AST) -> str:
    """Return the code of `node`, without the body if it is a compound statement."""
    return ast.unparse(node).strip().partition("\n")[0].removesuffix(":")


class InstrumentedFunction:
    """A function compiled so that each call and loop iteration counts against a budget."""

    def __init__(self, source: str, name: str) -> None:
        self.iteration_count = 0
        self.max_iterations = self.deadline = float("inf")
        tree = ast.parse(source)
        counter_call = ast.Call(ast.Name(COUNTER_NAME, ast.Load()), [], [])
        for node in ast.walk(tree):
            if isinstance(node, ast.For | ast.While | ast.FunctionDef):
                node.body.insert(0, ast.Expr(counter_call))
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, counter_call)
        self.name = name
        self.code = compile(ast.fix_missing_locations(tree), "<mutant>", "exec")

    def __call__(self, *arguments: object) -> object:
        # Defined on each call, so that a mutated default value fails like any other mutant.
        namespace: dict[str, Any] = {"np": np, COUNTER_NAME: self.count_iteration}
        exec(self.code, namespace)
        return namespace[self.name](*arguments)

    def count_iteration(self) -> bool:
        """Raise `BudgetExceeded` past either limit. Return True, to serve as a filter."""
        self.iteration_count += 1
        if self.iteration_count > self.max_iterations or time.process_time() > self.deadline:
            raise BudgetExceeded
        return True


def find_surviving_mutants(exercise: FunctionExercise) -> list[Mutant]:
    """Return the mutants of the solution that pass on every input, listed as equivalent or not."""
    cases = list(zip(exercise.cases, exercise.expected, strict=True))
    survivors = []
    with provide_data_files(exercise.file_contents):
        solution = InstrumentedFunction(exercise.solution_code, exercise.name)
        start_time = time.process_time()
        run_cases(solution, exercise.cases)
        max_seconds = BUDGET_FACTOR * (time.process_time() - start_time) + EXTRA_SECONDS
        for mutant in generate_mutants(exercise.solution_code):
            function = InstrumentedFunction(mutant.source, exercise.name)
            function.max_iterations = BUDGET_FACTOR * solution.iteration_count + EXTRA_ITERATIONS
            function.deadline = time.process_time() + max_seconds
            if all(
                outcomes_equal(exercise, run_cases(function, [case])[0], expected)
                for case, expected in cases
            ):
                survivors.append(mutant)
    return survivors


def describe_survivors(exercise: Exercise) -> list[str]:
    """Return advice on each unlisted survivor, and on each stale `equivalent_mutants` entry."""
    if not isinstance(exercise, FunctionExercise):
        return []
    survivors = [mutant.description for mutant in find_surviving_mutants(exercise)]
    advice = [
        f'The solution still passes with the change "{description}". Add an input on which that '
        "matters, or list the change in `equivalent_mutants` with the reason why it never does."
        for description in survivors
        if not exercise.equivalent_mutants.get(description)
    ]
    return advice + [
        f'`equivalent_mutants` lists "{description}", which is not a surviving mutant. Remove it.'
        for description in exercise.equivalent_mutants
        if description not in survivors
    ]
