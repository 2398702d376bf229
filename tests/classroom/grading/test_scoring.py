"""One class that hands in every kind of notebook, and the marks that the sandboxes give them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import pytest

from mlbook.classroom.assignment.key import read_key
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.notebook_formats import parse_cells
from mlbook.classroom.grading.records import Notebook, NotebookCell
from mlbook.classroom.grading.scoring import Grader

FULL = [1, 2, 2.5, 1, 0]
NO_PRECISION = [0, 2, 2.5, 1, 0]
NO_F1 = [1, 0, 2.5, 1, 0]
NO_NUMBER = [1, 2, 2.5, 0, 0]
PRECISION = "def precision(t, p):\n    return t[p == 1].mean()"
RECALL = "def precision(t, p):\n    return p[t == 1].mean()"
F1 = "def f1(t, p):\n    return 2 * (t @ p) / (t + p).sum()"
NOT_INSTALLED = "needs the module absent, which is not installed for marking"
FLOAT_ERRORS = ("precision", "f1", "mend-steps")


@dataclass(frozen=True)
class Case:
    """A hand-out with right answers, except as given here, and the expected marks."""

    last: list = field(default_factory=list)  # cells added at the end
    first: list = field(default_factory=list)  # cells added at the start
    answers: dict = field(default_factory=dict)  # by name; None leaves the stub
    files: dict = field(default_factory=dict)
    marks: list = field(default_factory=FULL.copy)
    note: str = ""
    review: tuple = ()  # the ids of the answers that wait for review
    wasm_review: tuple = ()  # the ids that also wait in the wasm sandbox


def define_precision(body):
    return {"precision": f"def precision(t, p):\n    import os, sys, time\n    {body}"}


def expect_precision_review(note, **fields):
    return Case(marks=NO_PRECISION, note=f"precision: {note}.", review=("precision",), **fields)


def expect_precision_timeout(**fields):
    note = "precision: timed out."
    return Case(marks=NO_PRECISION, note=note, wasm_review=("precision",), **fields)


DEFINITION_CASES = {
    "correct": Case(),
    "known-mistake": Case(answers={"precision": RECALL}, marks=NO_PRECISION),
    "stubs": Case(answers={"precision": None, "two_steps": None}, marks=[0, 2, 0, 1, 0]),
    "corrected-later": Case([PRECISION], answers={"precision": RECALL}),
    "broken-later": Case([RECALL], marks=NO_PRECISION),
    "above-the-stubs": Case(
        first=[PRECISION, "answer_survey = 'b'"], answers={"precision": None, "answer_survey": None}
    ),
    "helper-redefined": Case(
        answers={
            "precision": "def counts(t, p):\n    return t @ p, p.sum()\n"
            "def precision(t, p):\n    a, b = counts(t, p)\n    return a / b",
            "f1": "def counts(t, p):\n    return 2 * t @ p, (t + p).sum()\n"
            "def f1(t, p):\n    a, b = counts(t, p)\n    return a / b",
        }
    ),
    "helper-defined-later": Case(
        ["def divide(a, b):\n    return a / b"],
        answers=define_precision("return divide(t @ p, p.sum())"),
    ),
    "names-imported-later": Case(
        [
            "from mlbook.metrics import confusion_matrix, f1_score as f1",
            "import functools\nprecision = functools.partial(confusion_matrix)",
        ],
        answers={
            "precision": "def confusion_matrix(t, p):\n    return t @ p, p.sum()\n"
            "def precision(t, p):\n    return np.divide(*confusion_matrix(t, p))",
            "f1": f"{F1}\nfrom statistics import fmean as f1",
        },
    ),
    "compared-with-scikit-learn": Case(["from sklearn.metrics import f1_score as f1"]),
    "only-a-library-function": Case(
        ["from mlbook.metrics import precision_score as precision"],
        answers={"precision": None},
        marks=NO_PRECISION,
    ),
    "decorated": Case([f"@np.errstate(all='ignore')\n{PRECISION}"], answers={"precision": RECALL}),
    "names-reused-for-values": Case(
        ["sum = 0", "np = 3 * 0.5", "precision = 0.8", "del f1, answer_mean_delay"],
        answers={
            "precision": "def precision(t, p):\n    try:\n"
            "        return int(sum(t * p)) / int(sum(p))\n    except:\n        return np.nan",
            "f1": f"%%time\n{F1}\nf1 = f1(np.ones(2), np.ones(2))",
        },
    ),
    "syntax-error": Case(
        answers={"precision": "%%time\ndef precision(t, p)\n    return 1"},
        marks=NO_PRECISION,
        note="precision: its code raised SyntaxError.",
    ),
    "error-ends-the-cell": Case(
        answers={"precision": f"1 / 0\n{PRECISION}", "f1": f"{F1}\n1 / 0"},
        marks=NO_PRECISION,
        note="precision: its code raised ZeroDivisionError.",
    ),
    "hidden-traceback": Case(
        ["import sys\nsys.tracebacklimit = 0\nget_ipython().showtraceback = print"],
        answers=define_precision("raise ValueError"),
        marks=NO_PRECISION,
    ),
}

IPYTHON_CASES = {
    "magics": Case(
        ["!rm -rf nothing", "%%bash\necho hello", "f1?", "%time answer_mean_delay = delays.mean()"],
        first=[
            "%matplotlib inline\n%pip install mlbook",
            "pip install numpy",
            "%load_ext autoreload",
        ],
        answers={
            "precision": f"%%time\n!pip install seaborn\nimport not_installed\n{PRECISION}",
            "f1": f"%%capture\n%%time\n%conda install numpy\n{F1}",
            "answer_mean_delay": None,
        },
    ),
    "module-written-and-last-output": Case(
        [
            f"%%writefile helpers.py\n{F1}",
            "from helpers import f1",
            "delays.mean()",
            "answer_mean_delay = _",
        ],
        answers={"f1": "def f1(t, p): return 0", "answer_mean_delay": None},
    ),
    "pylab": Case(
        first=["%pylab inline"],
        answers=define_precision("return mean(t[p == 1])"),
        wasm_review=("precision",),
    ),
    "scratch-cells": Case(
        [
            "1 / 0",
            "def broken(:",
            "exit()",
            "import matplotlib.pyplot as plt\nplt.plot(1)\nplt.show()",
        ],
        first=["raise SystemExit", "import sys\nsys.stdout.close()"],
        answers={"f1": f"size = int(input())\nprint(size)\n{F1}"},
    ),
    "display-handle": Case(
        answers=define_precision(
            "display('counting', display_id=True).update('done')\n    return t[p == 1].mean()"
        )
    ),
    "await": Case(
        answers={
            "answer_mean_delay": "import asyncio\n"
            "answer_mean_delay = await asyncio.sleep(0.01, delays.mean())"
        }
    ),
    "floating-point-errors": Case(
        ["np.seterr(all='ignore')"],
        first=["np.seterr(all='raise')"],
        answers=define_precision(
            "try:\n        return int(np.float64(t @ p) / p.sum() * 1e9) / 1e9\n"
            "    except FloatingPointError:\n        return np.nan"
        ),
        wasm_review=FLOAT_ERRORS,
    ),
    "process-pool": Case(
        answers={
            "answer_mean_delay": "import multiprocessing\ndef scale(x):\n    return x / 5\n"
            "with multiprocessing.Pool(2) as pool:\n"
            "    answer_mean_delay = sum(pool.map(scale, delays))",
            "f1": "import multiprocessing\ndef f1(t, p):\n"
            "    with multiprocessing.Pool(2) as pool:\n"
            "        return np.divide(*pool.map(np.sum, [2 * t * p, t + p]))",
        },
        wasm_review=("f1", "mean-delay"),
    ),
    "large-integers": Case(
        answers=define_precision(
            "n = np.sum(t >= 0) * 10**6\n    return t[p == 1].mean() * (n * n == int(n)**2)"
        ),
        wasm_review=("precision",),
    ),
    "companion-module": Case(
        answers={"f1": "from counting import f1"}, files={"counting.py": F1.encode()}
    ),
    "course-imports": Case(
        answers={
            "precision": "from mlbook.exercises import check, hint\nimport mlbook.metrics\n"
            "def precision(t, p):\n"
            "    (_, fp), (_, tp) = mlbook.metrics.confusion_matrix(t, p)\n"
            "    return tp / (tp + fp)\nhint('f1')",
            "f1": "if check('precision', precision).passed:\n"
            "    f1 = lambda t, p: 2 * (t @ p) / (t + p).sum()\n    raise ValueError",
        }
    ),
}

REVIEW_CASES = {
    "unused-missing-module": Case(
        ["import absent, statistics\nabsent.plot()\nanswer_mean_delay = statistics.fmean(delays)"],
        answers={"answer_mean_delay": None, "precision": RECALL},
        marks=NO_PRECISION,
    ),
    "missing-module": expect_precision_review(
        f"uses tools, whose code {NOT_INSTALLED}",
        last=["import absent.tools as tools"],
        answers=define_precision(
            "try:\n        return tools.ppv(t, p)\n    except:\n        return 0"
        ),
    ),
    "missing-module-inside": expect_precision_review(
        NOT_INSTALLED, answers=define_precision("import absent")
    ),
    "missing-companion-module": expect_precision_review(
        NOT_INSTALLED, last=["from absent import *"], answers={"precision": None}
    ),
    "missing-file": Case(
        ["total = 0", "total += float(open('mine.txt').read())", "answer_mean_delay = total / 5"],
        marks=NO_NUMBER,
        note="mean-delay: uses total, whose code needs something that the sandbox lacks "
        "(FileNotFoundError: [Errno 2] No such file or directory: 'mine.txt').",
        review=("mean-delay",),
    ),
    "markdown-and-raw-cells": Case(
        [
            NotebookCell("markdown", f"```python\n{PRECISION}\n```"),
            NotebookCell("raw", "answer_mean_delay = 3"),
        ],
        answers={"precision": None, "answer_mean_delay": None},
        marks=[0, 2, 2.5, 0, 0],
        note="precision: is in a Markdown cell, which is not run. "
        "mean-delay: is in a raw cell, which is not run.",
        review=("precision", "mean-delay"),
    ),
    "similar-names": Case(
        answers={
            "precision": PRECISION.replace("precision(t, p)", "ppv(y_true, y_pred)"),
            "f1": F1.replace("f1", "F1"),
            "answer_mean_delay": "answer_mean_dealy = 3",
        },
        marks=[0, 0, 2.5, 0, 0],
        note="precision: may be under the name ppv, not precision. "
        "f1: may be under the name F1, not f1. "
        "mean-delay: may be under the name answer_mean_dealy, not answer_mean_delay.",
        review=("precision", "f1", "mean-delay"),
    ),
    "never-imported": expect_precision_review(
        "is in code cell 1, which does not define it",
        first=[f"%%writefile helpers.py\n{PRECISION}"],
        answers={"precision": None},
    ),
    "unreadable-values": Case(
        ["answer_mean_delay = '12,5 min'", "answer_survey = 'a or b'"],
        marks=NO_NUMBER,
        note="mean-delay: '12,5 min' is not one number. "
        "survey: 'a or b' is not one of the options.",
        review=("mean-delay", "survey"),
    ),
}

STUDENT_ID_CASES = {
    "two-ids": Case(
        ["for student_id in range(3): pass"],
        first=["student_id = 'friend'", "student_id = 'TWO-IDS'"],
        note="More than one student id: it also has friend.",
    ),
    "id-changed-last": Case(
        ["student_id = 'other'"],
        marks=NO_NUMBER,
        note="More than one student id: it also has id-changed-last. "
        "mean-delay: right only for the student id id-changed-last.",
        review=("mean-delay",),
    ),
}

LIMIT_CASES = {
    "crash": expect_precision_review(
        "crashed Python",
        last=["assert precision(1, 2)", "print(precision(1, 2))"] * 15,
        answers=define_precision("os._exit(0)"),
    ),
    "loop-called-often": expect_precision_timeout(
        last=[f"score_{index} = precision(1, 2)" for index in range(23)] + [F1],
        answers=define_precision("while True: print('x' * 99)") | {"f1": None},
    ),
    "sleep": expect_precision_timeout(answers=define_precision("time.sleep(60)")),
    "memory": expect_precision_review(
        "ran out of memory", answers=define_precision("return np.ones(10**8), time.sleep(9)")
    ),
    "stopped-scratch-cells": Case(
        ["import os\nos.abort()", "kept = np.ones(10**9)"], first=["while True: pass"]
    ),
    "looping-number": Case(
        answers={"answer_mean_delay": "answer_mean_delay = sum(iter(int, 1))"},
        marks=NO_NUMBER,
        note="mean-delay: timed out.",
        wasm_review=("mean-delay",),
    ),
}
CASES = DEFINITION_CASES | IPYTHON_CASES | REVIEW_CASES | STUDENT_ID_CASES | LIMIT_CASES
# A wasm worker takes five times as long to start. These cases test only the supervisor's decisions,
# and ask nothing of the worker that the others do not.
SUPERVISOR_CASE_NAMES = {
    *("stubs", "corrected-later", "broken-later", "above-the-stubs", "helper-redefined"),
    *("markdown-and-raw-cells", "similar-names", "never-imported", "unreadable-values"),
    *("unused-missing-module", "missing-companion-module", "loop-called-often", *STUDENT_ID_CASES),
}
WASM_CASE_NAMES = [name for name in CASES if name not in SUPERVISOR_CASE_NAMES]


def build_notebook(homework, name, case):
    content = homework.build_notebook(name, first=case.first, **case.answers)
    added = [NotebookCell("code", cell) if isinstance(cell, str) else cell for cell in case.last]
    return Notebook([*parse_cells(content, "hw1.ipynb"), *added], case.files)


def grade_class(homework, sandbox_name, case_names):
    assignment, sandbox = read_key(homework.directory), create_sandbox(sandbox_name)
    grader = Grader(assignment, sandbox, Limits())
    strict_grader = Grader(assignment, sandbox, Limits(timeout_seconds=2, memory_megabytes=700))

    def grade_case(name):
        notebook = build_notebook(homework, name, CASES[name])
        return (strict_grader if name in LIMIT_CASES else grader).grade(notebook)

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(case_names, pool.map(grade_case, case_names), strict=True))


@pytest.fixture(scope="module")
def bubblewrap_class(homework, bubblewrap):
    return grade_class(homework, "bubblewrap", CASES)


@pytest.fixture(scope="module")
def wasm_class(homework):
    return grade_class(homework, "wasm", WASM_CASE_NAMES)


@pytest.fixture(scope="module")
def grader(homework):
    return Grader(read_key(homework.directory), create_sandbox("auto"), Limits())


def list_marks(graded):
    return [answer.points for answer in graded.answers]


def list_review_ids(graded):
    return tuple(answer.exercise.id for answer in graded.answers if answer.needs_review)


@pytest.mark.parametrize("name", CASES)
def test_marks_and_notes_in_bubblewrap(bubblewrap_class, name):
    graded, case = bubblewrap_class[name], CASES[name]
    assert (list_marks(graded), " ".join(graded.notes)) == (case.marks, case.note)
    assert list_review_ids(graded) == case.review
    assert graded.student_id == ("other" if name == "id-changed-last" else name)


@pytest.mark.parametrize("name", WASM_CASE_NAMES)
def test_wasm_gives_the_same_mark_or_requests_review(wasm_class, name):
    graded, case = wasm_class[name], CASES[name]
    assert set(list_review_ids(graded)) == {*case.review, *case.wasm_review}
    for answer, points in zip(graded.answers, case.marks, strict=True):
        assert answer.points == (0 if answer.exercise.id in case.wasm_review else points)
        assert answer.note or not answer.needs_review


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("known-mistake", "This is recall"),
        ("stubs", "Not attempted"),
        ("only-a-library-function", "precision_score"),
        ("syntax-error", "It raised SyntaxError"),
        ("error-ends-the-cell", "It raised ZeroDivisionError"),
        ("sleep", "Your answer timed out"),
        ("similar-names", "Your answer may be under the name ppv"),
    ],
)
def test_feedback_names_the_cause(bubblewrap_class, name, text):
    assert text in str(bubblewrap_class[name].answers[0].result)


def test_wrong_answer_carries_its_code_mistake_and_failing_input(bubblewrap_class):
    answer = bubblewrap_class["broken-later"].answers[0]
    assert (answer.code, answer.result.mistake_id) == (RECALL, "computes_recall")
    assert answer.result.failing_input.startswith("y_true = np.array([")


def test_cell_errors_give_the_cell_number_and_the_line(bubblewrap_class):
    errors = bubblewrap_class["scratch-cells"].cell_errors
    assert errors[0] == "Code cell 1 raised SystemExit\n    on line 1: raise SystemExit"
    assert any("ZeroDivisionError" in error for error in errors)


def test_cells_in_reverse_order_get_full_marks(homework, grader):
    notebook = build_notebook(homework, "ann", Case())
    graded = grader.grade(replace(notebook, cells=notebook.cells[::-1]))
    assert (graded.student_id, list_marks(graded), graded.notes) == ("ann", FULL, [])


def test_id_typed_below_the_blank_id_selects_the_data(homework, grader):
    graded = grader.grade(build_notebook(homework, "", Case(["student_id = 20270104"])))
    assert (graded.student_id, list_marks(graded), graded.notes) == ("20270104", FULL, [])


def test_number_with_a_decimal_comma_or_alone_on_a_line_is_read(homework, grader):
    number = f"{grader.exercises[3].compute_answer('ann'):.2f}"
    for code in (f"answer_mean_delay = {number.replace('.', ',')}", number):
        notebook = build_notebook(homework, "ann", Case(answers={"answer_mean_delay": code}))
        assert list_marks(grader.grade(notebook)) == FULL


def test_answer_that_works_only_between_its_two_tests_requests_review(homework, grader):
    answers = define_precision("return divide(t @ p, p.sum())")
    case = Case(["divide = np.divide", "divide = 3"], answers=answers)
    answer = grader.grade(build_notebook(homework, "ann", case)).answers[0]
    assert answer.needs_review and "a later cell" in answer.note


def test_text_added_under_a_question_requests_review(homework, grader):
    cells = list(build_notebook(homework, "ann", Case(answers={"answer_survey": None})).cells)
    index = next(index for index, cell in enumerate(cells) if "answer_survey =" in cell.source)
    cells.insert(index + 1, NotebookCell("markdown", "It is (b)."))
    answer = grader.grade(Notebook(cells)).answers[4]
    assert (answer.needs_review, answer.code) == (True, "It is (b).")


@pytest.mark.parametrize("allocator", ["zeros", "ones"])
def test_large_unrelated_array_passes_or_names_memory(homework, grader, allocator):
    answers = define_precision("import pandas\n    return pandas.Series(t[p == 1]).mean()")
    case = Case(first=[f"unrelated = np.{allocator}(1850 * 10**6 // 8)"], answers=answers)
    answer, *other_answers = grader.grade(build_notebook(homework, "ann", case)).answers
    assert answer.points == 1 or (answer.needs_review and "memory" in answer.note)
    assert all(other.result.passed for other in other_answers)
