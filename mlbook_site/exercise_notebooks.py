"""Generate each chapter's exercises.ipynb from the bank. One that is current is not rewritten."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlbook.exercises import all_exercises
from mlbook.exercises.authoring import Exercise
from mlbook.exercises.loading import BANK_DIRECTORY
from mlbook_site.contents import ROOT, get_title, list_pages
from mlbook_site.refresh import NOTEBOOK_METADATA, refresh_notebook

CHAPTERS = sorted(path.name for path in BANK_DIRECTORY.glob("[0-9]*"))
SETUP_SOURCE = """import numpy as np  # noqa: F401, RUF100

from mlbook.exercises import check, hint, quiz, solution  # noqa: F401, RUF100"""
INSTRUCTIONS = """\
Run the set-up code first. Then, for each exercise, write your answer, run its cell, and run the
`check` cell under it. A wrong answer is shown the smallest input on which it fails, and is often
told which mistake it has made.

When you are stuck, run `hint("{id}")` with the exercise's id. `solution("{id}")` shows the worked
answer, and the rubric of a written exercise. In a multiple-choice question, decide first, and then
click your option to open it."""


def get_notebook_path(chapter: str) -> Path:
    return ROOT / "book" / chapter / "exercises.ipynb"


def create_cell(cell_type: str, source: str, **tags: str) -> NotebookNode:
    """Return a cell. The site reads `role` and `exercise` from its `mlbook` metadata."""
    cell: NotebookNode = new_code_cell(source) if cell_type == "code" else new_markdown_cell(source)
    if tags:
        cell.metadata["mlbook"] = tags
    return cell


def generate_exercise_cells(exercise: Exercise) -> Iterator[NotebookNode]:
    exercise_id = exercise.id
    if exercise.kind == "choice":
        yield create_cell("code", f'quiz("{exercise_id}")', role="quiz", exercise=exercise_id)
        return
    statement = f"### {exercise.title}\n\n*{exercise.summary}* · `{exercise_id}`\n\n{exercise.task}"
    yield create_cell("markdown", statement, role="statement", exercise=exercise_id)
    if exercise.kind == "written":
        yield create_cell("markdown", exercise.starter, role="answer", exercise=exercise_id)
        return
    yield create_cell("code", exercise.starter, role="answer", exercise=exercise_id)
    check_source = f'check("{exercise_id}", {exercise.name})'
    yield create_cell("code", check_source, role="check", exercise=exercise_id)


def generate_chapter_cells(chapter: str) -> Iterator[NotebookNode]:
    exercises = all_exercises(chapter)
    tasks = [exercise for exercise in exercises if exercise.kind != "choice"]
    hours = round(sum(exercise.minutes for exercise in exercises) / 30) / 2
    yield create_cell(
        "markdown",
        f"# Exercises for chapter {chapter[0]}\n\n"
        f"There are {len(tasks)} exercises here and {len(exercises) - len(tasks)} multiple-choice "
        f"questions, about {hours:g} {'hour' if hours == 1 else 'hours'} of work in all. Each "
        "stands alone. The warm-ups and core exercises cover the lessons, and the challenges go "
        "further.",
    )
    yield create_cell("markdown", INSTRUCTIONS.format(id=tasks[0].id), role="instructions")
    yield create_cell("code", SETUP_SOURCE, role="setup")
    for lesson in (ROOT / name for name in list_pages() if Path(name).parent.name == chapter):
        lesson_exercises = [exercise for exercise in exercises if exercise.lesson == lesson.stem]
        if not lesson_exercises:
            continue
        title = get_title(nbformat.read(lesson, 4))
        yield create_cell("markdown", f"## {title}\n\nRead [the lesson]({lesson.name}) first.")
        questions = [exercise for exercise in lesson_exercises if exercise.kind == "choice"]
        for exercise in sorted(lesson_exercises, key=questions.__contains__):
            if questions and exercise is questions[0]:
                yield create_cell("markdown", "### Questions")
            yield from generate_exercise_cells(exercise)


def generate_notebook(chapter: str) -> NotebookNode:
    """Return a chapter's notebook, formatted by ruff and not yet executed."""
    notebook = new_notebook(cells=list(generate_chapter_cells(chapter)), metadata=NOTEBOOK_METADATA)
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "exercises.ipynb"]
    text = subprocess.check_output(
        command, input=nbformat.writes(notebook), cwd=ROOT, encoding="utf-8"
    )
    formatted: NotebookNode = nbformat.reads(text, 4)
    return formatted


def is_notebook_current(chapter: str) -> bool:
    """Return whether the stored notebook matches the bank, apart from its outputs."""

    def list_contents(notebook: NotebookNode) -> list[tuple[str, object]]:
        return [(cell.source, cell.metadata.get("mlbook")) for cell in notebook.cells]

    path = get_notebook_path(chapter)
    expected = list_contents(generate_notebook(chapter))
    return path.exists() and list_contents(nbformat.read(path, 4)) == expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER", help=", ".join(CHAPTERS))
    parser.add_argument("--no-run", action="store_true", help="do not store outputs")
    options = parser.parse_args()
    if unknown := set(options.chapters) - set(CHAPTERS):
        parser.error(f"not a chapter: {', '.join(unknown)}")
    for chapter in options.chapters or CHAPTERS:
        path = get_notebook_path(chapter)
        if not is_notebook_current(chapter):
            nbformat.write(generate_notebook(chapter), path)
        if not options.no_run:
            refresh_notebook(path)
        print(path.relative_to(ROOT))
