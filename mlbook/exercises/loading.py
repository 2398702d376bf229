"""Find exercise files and load them.

A file is named ``<order>-<id>.py`` or ``<id>.py``, and its directory names its chapter.
"""

import ast
import difflib
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from mlbook.exercises.authoring import FORMAT, Exercise
from mlbook.exercises.authoring import ExerciseError as ExerciseError
from mlbook.exercises.data_files import provide_data_files

BANK_DIRECTORY = Path(__file__).parent / "bank"
FILENAME_PATTERN = re.compile(r"(?:(?P<order>\d+)[-_])?(?P<id>[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*)")
# The key holds a copy of each data file, and each submission's sandbox gets one.
MAX_DATA_FILE_BYTES = 20_000_000


def list_exercise_files(directory: Path) -> list[Path]:
    """List the exercise files under `directory`, by chapter and then by their numeric prefix."""

    def get_sort_key(path: Path) -> tuple[Path, int, str]:
        match = FILENAME_PATTERN.fullmatch(path.stem)
        return path.parent, int(match["order"] or 0) if match else 0, path.name

    def is_visible(path: Path) -> bool:
        return not any(part.startswith((".", "_")) for part in path.relative_to(directory).parts)

    return sorted(filter(is_visible, directory.rglob("*.py")), key=get_sort_key)


def parse_exercise_id(path: Path) -> str:
    """Return the id in the filename of `path`."""
    match = FILENAME_PATTERN.fullmatch(path.stem)
    if not match:
        raise ExerciseError(
            f"{path}: name the file in lower case with hyphens, like 10-my-exercise.py."
        )
    return match["id"].replace("_", "-")


def load(path: Path) -> Exercise:
    """Load one exercise file and the data files beside it. This runs the code in it."""
    source, exercise_id = path.read_text("utf-8-sig"), parse_exercise_id(path)
    filenames = _parse_source(source, str(path))[1] if "files" in source else []
    file_contents = {}
    for filename in filenames:
        data_path = path.parent / filename
        if not data_path.is_file():
            raise ExerciseError(f"{path}: `files` lists {filename!r}, but there is no {data_path}.")
        if (size := data_path.stat().st_size) > MAX_DATA_FILE_BYTES:
            raise ExerciseError(
                f"{path}: {filename!r} has {size:,} bytes. The limit is {MAX_DATA_FILE_BYTES:,}."
            )
        file_contents[filename] = data_path.read_bytes()
    return from_source(source, exercise_id, path.parent.name, str(path), file_contents)


# Issued nbgrader notebooks call this function by name.
def from_source(
    source: str,
    exercise_id: str,
    chapter: str,
    origin: str,
    file_contents: Mapping[str, bytes] | None = None,
) -> Exercise:
    """Build an exercise from the text of its file. `origin` names the text in errors.

    `file_contents` must hold each data file that the exercise lists in `files`.
    """
    tree, filenames = _parse_source(source, origin)
    try:
        file_contents = {filename: (file_contents or {})[filename] for filename in filenames}
    except KeyError as error:
        raise ExerciseError(f"{origin}: the data file {error} is missing.") from None
    namespace: dict[str, object] = {"__name__": "exercise_file"}
    try:
        with provide_data_files(file_contents):
            exec(compile(tree, origin, "exec", optimize=0), namespace)
    except Exception as error:
        raise ExerciseError(f"{origin}: {type(error).__name__}: {error}") from error
    exercise = namespace.get("exercise")
    if not isinstance(exercise, Exercise):
        raise ExerciseError(f"{origin}: the file must define `exercise`.")
    if list(exercise.files) != filenames:
        raise ExerciseError(f"{origin}: write files={exercise.files!r} in the constructor call.")
    exercise.id, exercise.chapter, exercise.source = exercise_id, chapter, source
    exercise.file_contents = file_contents
    return exercise


def _parse_source(source: str, origin: str) -> tuple[ast.Module, list[str]]:
    """Return the syntax tree of an exercise file and its `files` list, without running it.

    A newer format is refused here, because its code may fail in misleading ways.
    """
    try:
        tree = ast.parse(source, origin)
    except (SyntaxError, ValueError) as error:
        raise ExerciseError(f"{origin}: {type(error).__name__}: {error}") from error
    filenames = []
    for node in ast.walk(tree):
        match node:
            case ast.keyword("format", ast.Constant(int(version))) if version > FORMAT:
                raise ExerciseError(
                    f"{origin}: it is in format {version}, and this mlbook reads format {FORMAT}. "
                    "Upgrade mlbook."
                )
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name.endswith("Exercise"):
                for keyword in node.keywords:
                    if keyword.arg == "files":
                        filenames = _parse_filenames(keyword.value, origin)
    return tree, filenames


def _parse_filenames(node: ast.expr, origin: str) -> list[str]:
    filenames = []
    for element in node.elts if isinstance(node, ast.List | ast.Tuple) else [None]:
        match element:
            case ast.Constant(str(filename)) if re.fullmatch(r"[^./\\:][^/\\:]*", filename):
                filenames.append(filename)
            case _:
                raise ExerciseError(
                    f"{origin}: `files` must be a literal list of the names of files beside the "
                    f'exercise, such as ["flights.csv"]; got {ast.unparse(node)}.'
                )
    return filenames


def make_unknown_id_error(exercise_id: str, known_ids: Iterable[str]) -> ExerciseError:
    """Return the error for an unknown id, with the closest of `known_ids` as suggestions."""
    matches = " or ".join(
        map(repr, difflib.get_close_matches(exercise_id, list(known_ids), 2, 0.5))
    )
    advice = f"Did you mean {matches}?" if matches else "`mlbook exercises` lists them."
    return ExerciseError(f"There is no exercise {exercise_id!r}. {advice}")


@cache
def _index_paths_by_id(directory: Path) -> dict[str, Path]:
    return {parse_exercise_id(path): path for path in list_exercise_files(directory)}


@cache
def get(exercise_id: str) -> Exercise:
    """Return one exercise of the book, loading no other."""
    paths = _index_paths_by_id(BANK_DIRECTORY)
    if exercise_id not in paths:
        raise make_unknown_id_error(str(exercise_id), paths)
    return load(paths[exercise_id])


def all_exercises(chapter: str = "") -> list[Exercise]:
    """Return the book's exercises in order: all, or those of a chapter such as "2-metrics"."""
    return [get(parse_exercise_id(path)) for path in list_exercise_files(BANK_DIRECTORY / chapter)]
