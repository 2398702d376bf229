"""The `mlbook` command. Modules that need the `classroom` extra are imported when they are used."""

import argparse
import contextlib
import io
import json
import math
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import mlbook
from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment import catalogue
from mlbook.classroom.assignment.key import Assignment
from mlbook.classroom.execution.limits import Limits
from mlbook.exercises.loading import BANK_DIRECTORY, ExerciseError

if TYPE_CHECKING:
    from mlbook.classroom.grading.gradebook import Gradebook

LISTING_COLUMNS = ("id", "chapter", "kind", "level", "points", "minutes", "title")
Command = Callable[[argparse.Namespace], int]


def _run_exercises(options: argparse.Namespace) -> int:
    available = catalogue.load_catalogue(options.directories)
    exercises = catalogue.select_exercises(options.names or list(available), available)
    records = [
        {name: getattr(exercise, name) for name in LISTING_COLUMNS} for exercise in exercises
    ]
    if options.json:
        print(json.dumps(records, indent=1))
        return 0
    table = [LISTING_COLUMNS, *(tuple(map(str, record.values())) for record in records)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0


def _run_validate(options: argparse.Namespace) -> int:
    from mlbook.exercises.mutation import describe_survivors

    exercises, problems = catalogue.validate_files(options.paths or [BANK_DIRECTORY])
    for exercise in exercises:
        if options.show:
            print(catalogue.format_preview(exercise))
        for advice in describe_survivors(exercise) if options.paths else []:
            print(f"Advice on {exercise.id}: {advice}")
    print(*problems, f"Valid exercises: {len(exercises)}. Problems: {len(problems)}.", sep="\n")
    return int(bool(problems))


def _run_assign(options: argparse.Namespace) -> int:
    from mlbook.classroom.assignment.writer import write_assignment

    available = catalogue.load_catalogue(options.directories)
    exercises = catalogue.select_exercises(options.names, available)
    title = " ".join((options.title or options.out.resolve().name).split())
    assignment = Assignment(title, exercises)
    paths = write_assignment(
        assignment, options.out, for_nbgrader=options.nbgrader, for_gradescope=options.gradescope
    )
    print(f"{title}. Exercises: {len(exercises)}. Points: {assignment.max_points:g}.")
    for path in paths:
        print("Hand out:" if path.parent == options.out / "student" else "Keep:    ", path)
    return 0


def _run_grade(options: argparse.Namespace) -> int:
    from mlbook.classroom.grading.lateness import LatePolicy
    from mlbook.classroom.grading.pipeline import GradeOptions, grade_class

    grade_options = GradeOptions(
        *(options.assignment, options.submissions, options.out, options.roster, options.lms_column),
        late_policy=LatePolicy(options.due or "", options.late_penalty),
        sandbox_name="none" if options.no_sandbox else options.sandbox,
        limits=Limits(options.timeout, options.memory),
        job_count=options.jobs,
    )
    return _print_outcome(grade_class(grade_options), options.out)


def _run_review(options: argparse.Namespace) -> int:
    import webbrowser

    from mlbook.classroom.grading.review.server import ReviewServer
    from mlbook.classroom.grading.storage import refresh_reports

    with (
        ReviewServer(options.marks, options.port) as server,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print(f"Review at {server.url}\nDecisions are saved at once. Ctrl+C stops.", flush=True)
        if not options.no_browser:  # A console browser would block until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return _print_outcome(refresh_reports(options.marks), options.marks)


def _print_outcome(gradebook: "Gradebook", directory: Path) -> int:
    from mlbook.classroom.grading import reports

    results, rows = gradebook.results, gradebook.rows
    note_count = sum(bool(row.notes or row.identity_note) for row in rows)
    students = f"Students: {len(rows)}. " if results.roster else ""
    print(
        f"{students}Files: {len(results.submissions)}. With a note for you to read: {note_count}."
    )
    print("Gradebook:", directory / reports.WORKBOOK_PATH, "and", directory / "grades.csv")
    print("Summary:  ", directory / "summary.html")
    print("Feedback: ", directory / "feedback")
    if results.roster:
        uploads = (directory / reports.LMS_GRADES_PATH, directory / reports.LMS_FEEDBACK_PATH)
        print("Upload:    {} and {}".format(*uploads))
    for warning in reports.list_warnings(gradebook):
        print(warning)
    if count := gradebook.count_pending_decisions():
        path = f'"{directory}"' if " " in str(directory) else directory
        print(f"Decisions that wait for you: {count}. Run: mlbook review {path}")
    for error in gradebook.errors:
        print(f"mlbook: {error}", file=sys.stderr)
    return int(bool(gradebook.errors))


def _make_number_parser(
    number_type: type[float], minimum: float, maximum: float = math.inf, suffix: str = ""
) -> Callable[[str], float]:
    def parse_number(text: str) -> float:
        with contextlib.suppress(ValueError):
            value = number_type(text.removesuffix(suffix))
            if minimum <= value <= maximum and math.isfinite(value):
                return value
        kind = "a whole number" if number_type is int else "a number"
        bounds = f"at least {minimum}" + (f" and at most {maximum}" if maximum < math.inf else "")
        raise argparse.ArgumentTypeError(f"must be {kind}, {bounds}; got {text!r}")

    return parse_number


def _parse_due(text: str) -> str:
    """Return a time in ISO 8601. A date alone, or 23:59, includes the whole of the last minute."""
    with contextlib.suppress(ValueError):
        text = f"{date.fromisoformat(text)} 23:59"
    try:
        due = datetime.fromisoformat(text)
    except ValueError:
        message = f'must be of the form "2027-01-15 17:00"; got {text!r}'
        raise argparse.ArgumentTypeError(message) from None
    return (due.replace(second=59) if (due.hour, due.minute) == (23, 59) else due).isoformat()


def _add_selection_arguments(parser: argparse.ArgumentParser, nargs: str) -> None:
    parser.add_argument(
        "names", nargs=nargs, metavar="ID", help="an exercise's id, or a chapter: 2-metrics or 2"
    )
    parser.add_argument(
        "--from",
        dest="directories",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="a directory of your own exercises; its name counts as a chapter",
    )


def _add_grade_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, help="the directory that `mlbook assign` wrote")
    add("submissions", type=Path, help="a directory or a zip of notebooks")
    add("--out", type=Path, required=True, metavar="DIR", help="where to write the marks")
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a Canvas gradebook export, a Moodle grading worksheet or a list, as CSV or xlsx",
    )
    add(
        "--lms-column",
        default="",
        metavar="NAME",
        help="the assignment's name in Canvas (default: its title)",
    )
    add("--due", type=_parse_due, metavar="TIME", help='the deadline, such as "2027-01-15 17:00"')
    add(
        "--late-penalty",
        type=_make_number_parser(float, 0, 100, suffix="%"),
        default=0,
        metavar="PERCENT",
        help="the percentage of the points earned that late work loses",
    )
    add(
        "--timeout",
        type=_make_number_parser(float, 1),
        default=Limits.timeout_seconds,
        metavar="SECONDS",
        help="processor time for one statement or one answer (default: %(default)s)",
    )
    add(
        "--memory",
        type=_make_number_parser(int, 500),
        default=Limits.memory_megabytes,
        metavar="MB",
        help="memory for one notebook (default: %(default)s)",
    )
    add(
        "--jobs",
        type=_make_number_parser(int, 1),
        metavar="N",
        help="notebooks to grade at once (default: one for each core)",
    )
    sandbox_group = parser.add_mutually_exclusive_group()
    sandbox_group.add_argument(
        "--sandbox",
        choices=["auto", "bubblewrap", "wasm"],
        default="auto",
        help="where students' code runs (default: bubblewrap if it works, else wasm)",
    )
    sandbox_group.add_argument(
        "--no-sandbox",
        action="store_true",
        help="run students' code with full access to your files and the network",
    )


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mlbook", description="Set and mark homework.")
    parser.add_argument("--version", action="version", version=mlbook.__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_command(name: str, command: Command, text: str) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=text, description=text)
        subparser.set_defaults(command=command)
        return subparser

    listing = add_command("exercises", _run_exercises, "List the exercises.")
    _add_selection_arguments(listing, "*")
    listing.add_argument("--json", action="store_true", help="print JSON")

    assign = add_command("assign", _run_assign, "Write a hand-out, with its solutions and key.")
    _add_selection_arguments(assign, "+")
    assign.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new directory")
    assign.add_argument("--title", help="the heading (default: the name of that directory)")
    assign.add_argument("--nbgrader", action="store_true", help="also write an nbgrader source")
    assign.add_argument("--gradescope", action="store_true", help="also write an autograder zip")

    _add_grade_arguments(add_command("grade", _run_grade, "Mark a class, and write its feedback."))

    review = add_command("review", _run_review, "Decide what the grader could not, in a browser.")
    review.add_argument("marks", type=Path, help="the directory that `mlbook grade` wrote")
    review.add_argument(
        "--port", type=_make_number_parser(int, 0, 65535), default=0, help="(default: any free one)"
    )
    review.add_argument("--no-browser", action="store_true", help="only print the page's address")

    validate = add_command("validate", _run_validate, "Test exercise files of your own.")
    validate.add_argument(
        "paths", nargs="*", type=Path, help="files or directories (default: the book's)"
    )
    validate.add_argument("--show", action="store_true", help="print what students will see")
    return parser


def _format_install_advice(module: str | None) -> str:
    """Name the project by its path, since a package registry's "mlbook" would not be this one."""
    project = Path(mlbook.__file__).resolve().parent.parent
    install = f'"{sys.executable}" -m pip install'
    if (project / "pyproject.toml").is_file():
        command = f':\n    {install} -e "{project}[classroom]"'
    else:
        command = f', from the directory that holds the course:\n    {install} ".[classroom]"'
    return f"This command needs {module}. Install the classroom extra{command}"


@contextlib.contextmanager
def _interrupt_on_termination() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise KeyboardInterrupt, so that clean-up runs. Respect nohup."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP") if is_main_thread else ():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def main(arguments: Sequence[str] | None = None) -> int:
    options = _build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows cannot encode all of Unicode.
    try:
        with _interrupt_on_termination():
            return int(options.command(options))
    except ModuleNotFoundError as error:
        message = _format_install_advice(error.name)
    except BrokenPipeError:
        return 0
    except (ClassroomError, ExerciseError, OSError) as error:
        message = str(error)
    except KeyboardInterrupt:
        print("mlbook: Interrupted. Run the command again to complete it.", file=sys.stderr)
        return 130
    print(f"mlbook: {message}", file=sys.stderr)
    return 1
