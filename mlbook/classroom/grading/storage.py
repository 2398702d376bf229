"""Keep the files of a marks directory consistent with its results and its decisions."""

from pathlib import Path

from mlbook.classroom.grading.adjustments import AdjustmentFile, read_adjustments
from mlbook.classroom.grading.gradebook import Gradebook
from mlbook.classroom.grading.journal import read_journal
from mlbook.classroom.grading.marks_directory import RESULTS_PATH, MarksDirectory, lock_directory
from mlbook.classroom.grading.reports import render_reports
from mlbook.classroom.grading.results import Results, encode_results, read_results


def load_gradebook(directory: Path, results: Results) -> tuple[Gradebook, AdjustmentFile]:
    """Apply adjustments.csv to `results`, and tie each row typed by hand to today's answer."""
    with lock_directory(directory, "adjustments"):
        journal = read_journal(directory)
        file = journal.replay_changes(read_adjustments(directory))
        gradebook = Gradebook(results, file.adjustments)
        fingerprinted_rows = gradebook.fill_missing_fingerprints()
        if fingerprinted_rows != file.adjustments or not file.path.exists():
            file = file.save(fingerprinted_rows)
            gradebook = Gradebook(results, file.adjustments)
    gradebook.journal_warning = journal.warning
    return gradebook, file


def save_results(directory: Path, results: Results) -> Gradebook:
    """Store the results of a grading run, and write the reports."""
    with lock_directory(directory, "reports"):
        if (directory / RESULTS_PATH).exists():
            # A row typed since the last run is a decision on that run's answer, not on this one's.
            load_gradebook(directory, read_results(directory))
        return _write_reports(directory, results)


def refresh_reports(directory: Path) -> Gradebook:
    """Write the reports again, from the stored results and the current decisions."""
    with lock_directory(directory, "reports"):
        return _write_reports(directory, read_results(directory))


def _write_reports(directory: Path, results: Results) -> Gradebook:
    gradebook, _ = load_gradebook(directory, results)
    marks = MarksDirectory(directory, results.title, [item.id for item in results.exercises])
    marks.replace_files({RESULTS_PATH: encode_results(results), **render_reports(gradebook)})
    return gradebook
