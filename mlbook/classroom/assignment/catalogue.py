"""List, select and validate exercises, from the book and from an instructor's own directories."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.exercises import loading, validation
from mlbook.exercises.authoring import ComputedExercise, Exercise, NumberExercise
from mlbook.exercises.checking import evaluate
from mlbook.exercises.data_files import provide_data_files


def _iter_exercise_files(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield each path that is a file, and the exercise files in each that is a directory."""
    for path in paths:
        files = [path] if path.is_file() else loading.list_exercise_files(path)
        if not files:
            raise ClassroomError(f"There are no exercise files (*.py) at {path}.")
        yield from (file.absolute() for file in files)


def load_catalogue(directories: Sequence[Path] = ()) -> dict[str, Exercise]:
    """Return every exercise by id. One in `directories` replaces the book's of the same id."""
    custom: dict[str, Exercise] = {}
    for path in _iter_exercise_files(directories):
        exercise = loading.load(path)
        if custom.setdefault(exercise.id, exercise) is not exercise:
            raise ClassroomError(f"Two of your files have the id {exercise.id}. Rename {path}.")
    return {exercise.id: exercise for exercise in loading.all_exercises()} | custom


def select_exercises(names: Sequence[str], catalogue: dict[str, Exercise]) -> list[Exercise]:
    """Return the exercises that ids, chapters or chapter numbers name, once each and in order."""
    chapters: dict[str, list[Exercise]] = {}
    for exercise in catalogue.values():
        chapters.setdefault(exercise.chapter, []).append(exercise)
    numbers = {name.split("-")[0]: chapters[name] for name in chapters if name[:1].isdigit()}
    groups = numbers | chapters | {name: [exercise] for name, exercise in catalogue.items()}
    for name in names:
        if name not in groups:
            raise loading.make_unknown_id_error(name, groups)
    return list(dict.fromkeys(exercise for name in names for exercise in groups[name]))


def validate_files(paths: Sequence[Path]) -> tuple[list[Exercise], list[str]]:
    """Return the valid exercises at `paths`, and every problem found there."""
    valid_exercises, problems = [], []
    for path in _iter_exercise_files(paths):
        try:
            exercise = loading.load(path)
        except loading.ExerciseError as error:
            problems.append(str(error))
            continue
        faults = validation.find_problems(exercise)
        problems += [f"{path.name}: {fault}" for fault in faults]
        if not faults:
            valid_exercises.append(exercise)
    return valid_exercises, problems + validation.find_name_conflicts(valid_exercises)


def format_preview(exercise: Exercise) -> str:
    """Return all that a student may be shown of an exercise, for its author to read."""
    parts = [f"=== {exercise.title}", exercise.task, exercise.starter]
    if isinstance(exercise, NumberExercise):
        parts.append(f"--- In a hand-out\n{exercise.data_code}")
    parts += [f"--- Hint {i}\n{hint}" for i, hint in enumerate(exercise.hints, start=1)]
    parts.append(f"--- Solution\n{exercise.worked_solution}")
    if isinstance(exercise, ComputedExercise):
        for mistake in exercise.mistakes:
            answer = mistake.function
            if isinstance(exercise, NumberExercise):
                with provide_data_files(exercise.file_contents):
                    answer = answer(**exercise.given())
            parts.append(f"--- Mistake {mistake.function.__name__}\n{evaluate(exercise, answer)}")
    return "\n\n".join(parts) + "\n"
