"""A silent overflow of wasm's 32-bit integer arrays sends an answer to review."""

from mlbook.classroom.assignment.key import read_key
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.records import Notebook, NotebookCell
from mlbook.classroom.grading.scoring import Grader

HEADER = "from mlbook.exercises.authoring import *\nexercise = {}(format=1, title='T', {})\n"
FUNCTION_EXERCISE = """
@exercise.solution
def multiply(a, b):
    return a * b
@exercise.inputs
def inputs(rng):
    return [*((a, a + 1) for a in range(10)), (70_000, 90_000)]
"""
NUMBER_EXERCISE = """
@exercise.data
def data(rng):
    return {"a": int(rng.integers(70_000, 80_000)), "b": 90_000}
@exercise.solution
def multiply(a, b):
    return a * b
"""


def test_overflow_requests_review_and_other_wrong_answers_do_not(run_mlbook, tmp_path):
    fields = "level='core', points=1, minutes=1, statement='Multiply.'"
    (tmp_path / "own").mkdir()
    (tmp_path / "own/1-multiply.py").write_text(
        HEADER.format("FunctionExercise", fields) + FUNCTION_EXERCISE
    )
    (tmp_path / "own/2-area.py").write_text(
        HEADER.format("NumberExercise", f"{fields}, decimals=0") + NUMBER_EXERCISE
    )
    assert run_mlbook("assign", "own", "--from", tmp_path / "own", "--out", tmp_path / "hw") == 0
    grader = Grader(read_key(tmp_path / "hw"), create_sandbox("wasm"), Limits())

    def list_verdicts(expression, number):
        source = f"def multiply(a, b):\n    return {expression}\nanswer_area = {number}"
        answers = grader.grade(Notebook([NotebookCell("code", source)])).answers
        return [(answer.result.status, "32-bit" in answer.note) for answer in answers]

    overflowed = list_verdicts("np.prod([a, b])", "np.prod([70_000, 90_000])")
    assert overflowed == [("needs review", True)] * 2
    scaled = list_verdicts("np.sum([a] * b) * np.array([10**9])[0] // 10**9", "6543210")
    assert scaled == [("needs review", True), ("wrong", False)]
    for expression in ("a + b", "a + b + 0.00001"):
        assert list_verdicts(expression, "12.5  # my guess") == [("wrong", False)] * 2
