"""Grade the notebook that nbgrader is autograding, and print each answer's feedback as JSON.

The feedback is "" for an answer that passes.
"""

import json
import sys
import tempfile
from pathlib import Path

from mlbook.classroom.assignment import nbgrader
from mlbook.classroom.assignment.key import KEY_PATH, read_key
from mlbook.classroom.execution.backends.native import NativeSandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.records import Notebook
from mlbook.classroom.grading.scoring import Grader
from mlbook.classroom.grading.submissions import find_submissions


def main(notebook_directory: Path) -> None:
    filename, key = nbgrader.find_embedded_key(notebook_directory)
    with tempfile.TemporaryDirectory() as directory:
        key_path = Path(directory, KEY_PATH)
        key_path.parent.mkdir()
        key_path.write_bytes(key)
        assignment = read_key(Path(directory))
    submissions, _ = find_submissions(notebook_directory, assignment)
    notebook, _ = next(item for item in submissions if item.name == filename).read_notebook()
    # The test cells are left out, since each would start this module again.
    cells = [cell for cell in notebook.cells if nbgrader.__name__ not in cell.source]
    # nbgrader is already running this code with no sandbox.
    grader = Grader(assignment, NativeSandbox(), Limits())
    answers = grader.grade(Notebook(cells, notebook.files)).answers
    feedback = {
        item.exercise.id: "" if item.result.passed else str(item.result) for item in answers
    }
    print(json.dumps(feedback))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
