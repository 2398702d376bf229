"""Write an assignment: the hand-out, the solutions, the key and any exports."""

from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment import gradescope, handout, nbgrader
from mlbook.classroom.assignment.key import RESERVED_IDS, Assignment, write_key
from mlbook.classroom.assignment.notebook_files import write_notebook
from mlbook.classroom.execution.cases import serialize_cases
from mlbook.classroom.output_directory import write_directory_atomically
from mlbook.exercises import validation
from mlbook.exercises.authoring import FunctionExercise


def write_assignment(
    assignment: Assignment,
    output_directory: Path,
    *,
    for_nbgrader: bool = False,
    for_gradescope: bool = False,
) -> list[Path]:
    """Write the assignment to a new directory, and return the paths written."""
    _validate_assignment(assignment)
    name = output_directory.resolve().name
    notebooks = {
        f"student/{name}.ipynb": handout.build_starter_cells,
        "instructor/solutions.ipynb": handout.build_solution_cells,
    }
    with write_directory_atomically(output_directory) as directory:
        for path, build_answer_cells in notebooks.items():
            cells = handout.build_cells(assignment, build_answer_cells)
            write_notebook(cells, directory / path, assignment.file_contents)
        write_key(assignment, directory)
        if for_nbgrader:
            cells = nbgrader.build_source_cells(assignment, directory / "instructor")
            source_path = directory / "instructor" / "source" / name / f"{name}.ipynb"
            write_notebook(cells, source_path, assignment.file_contents)
        if for_gradescope:
            gradescope.write_autograder(directory / "instructor")
    return sorted((path for path in output_directory.rglob("*") if path.is_file()), reverse=True)


def _validate_assignment(assignment: Assignment) -> None:
    """Raise for any fault that would otherwise appear after the class has done the work."""
    problems = []
    for exercise in assignment.exercises:
        faults = validation.find_problems(exercise)
        if exercise.id in RESERVED_IDS:
            faults.append("grades.csv has a column of that name. Rename it.")
        problems += [f"{exercise.id}: {fault}" for fault in faults]
    if problems := problems or validation.find_name_conflicts(assignment.exercises):
        raise ClassroomError("\n".join(["These exercises cannot be set:", *problems]))
    for exercise in assignment.exercises:
        if isinstance(exercise, FunctionExercise):
            serialize_cases(exercise)
