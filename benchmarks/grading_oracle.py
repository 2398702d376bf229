"""Compare the grader's marks with a real Jupyter kernel's, on notebooks of random habits.

Usage: python -m benchmarks.grading_oracle [COUNT] [--first-seed 0] [--sandbox auto]
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ipykernel.kernelapp import IPKernelApp
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import write_connection_file
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from mlbook.classroom.assignment import handout
from mlbook.classroom.assignment.key import Assignment
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.records import Notebook, NotebookCell
from mlbook.classroom.grading.scoring import Grader
from mlbook.exercises import get

EXERCISE_IDS = ["precision", "f1", "precision-when-rare", "more-negatives"]
NUMBER_NAME, CHOICE_NAME = "answer_precision_when_rare", "answer_more_negatives"
KERNEL_TIMEOUT_SECONDS = 600
# Each kernel is a new process, forked from one that has done the imports and run no notebook.
KERNEL_CONTEXT = multiprocessing.get_context("forkserver")
KERNEL_CONTEXT.set_forkserver_preload(
    [
        *("ipykernel.kernelapp", "IPython.core.completerlib", "nbclient", "numpy.random"),
        *("mlbook.classroom.grading.scoring", "mlbook.classroom.execution.backends"),
    ]
)

COUNTS = "def counts(t, p):\n    return sum(t * p), sum((1 - t) * p), sum(t * (1 - p))"
REVERSED_COUNTS = COUNTS.replace("counts(t, p)", "counts(p, t)")
DIVIDE = "def divide(a, b):\n    return a / b if b else float('nan')"
# Each style is a list of cells. Whether it is right can depend on the cells around it.
FUNCTION_STYLES = {
    "precision": [
        ["def precision(t, p):\n    return t[p == 1].mean()"],
        ["def precision(t, p):\n    return p[t == 1].mean()"],
        ["precision = lambda t, p: np.sum(t * p) / np.sum(p)"],
        [COUNTS, "def precision(t, p):\n    tp, fp, _ = counts(t, p)\n    return tp / (tp + fp)"],
        ["def precision(t, p):\n    return divide(sum(t * p), sum(p))", DIVIDE],
        [
            "def precision(t, p):\n    try:\n        return int(sum(t * p)) / int(sum(p))\n"
            "    except:\n        return np.nan"
        ],
        [
            "%%writefile mine.py\ndef precision(t, p):\n    return t[p == 1].mean()",
            "from mine import precision",
        ],
    ],
    "f1": [
        ["def f1(t, p):\n    return 2 * (t @ p) / (t + p).sum()"],
        ["def f1(t, p):\n    return (t @ p) / (t + p).sum()"],
        [
            f"{REVERSED_COUNTS}\ndef f1(t, p):\n    tp, fn, fp = counts(t, p)\n"
            "    return 2 * tp / (2 * tp + fp + fn)"
        ],
        ["SCALE = 2", "def f1(t, p):\n    return SCALE * sum(t * p) / sum(t + p)"],
        ["def f1(t, p):\n    precision(t, p)\n    return 2 * (t @ p) / (t + p).sum()"],
        [
            "def f1(t, p):\n    try:\n        return 2 * (t @ p) / (t + p).sum()\n"
            "    except FloatingPointError:\n        return np.nan"
        ],
    ],
}
CELL_WRAPPERS = [
    "%%time\n{}",
    "%%capture\n{}",
    "%%capture output\n%%time\n{}",
    "!echo started\n{}",
    "{}\n1 / 0",
    "1 / 0\n{}",
    "{}\nprint('unclosed'",
    "{}\nsum = 0",
    "import asyncio\nawait asyncio.sleep(0)\n{}",
]
SCRATCH_CELLS = [
    *("sum = 0", "del sum", "precision = 0.8", "f1 = 0.5", "del f1", "SCALE = 1", "counts = 3"),
    *("from numpy import sum", "from numpy import *", "from math import *"),
    *("from statistics import fmean as f1", "from operator import truediv as divide"),
    "from mlbook.metrics import precision_score as precision",
    *("np.seterr(all='raise')", "import warnings\nwarnings.simplefilter('error')"),
    *("1 / 0", "def broken(:", "raise SystemExit", "assert f1(np.ones(2), np.ones(2)) == 1"),
    *("name = input()", "import not_installed", "%no_such_magic", "%time total = 1 + 1"),
    *("display('x', display_id=True).update('y')", "%reset_selective -f counts", "41 + 1"),
    *(REVERSED_COUNTS, f"{NUMBER_NAME} = 0.123", f"{CHOICE_NAME} = 'a'", f"del {NUMBER_NAME}"),
]
# The marking rule, written for a kernel and sharing no code with the grader's worker.
PROBE_CODE = f"""
def _create_probe():
    import json
    from mlbook.exercises import get
    from mlbook.exercises.checking import evaluate

    exercises = [get(exercise_id) for exercise_id in {EXERCISE_IDS!r}]
    answers, early_passes, namespace = {{}}, {{}}, globals()

    def probe(is_end):
        for exercise in exercises:
            value = namespace.get(exercise.name)
            if exercise.kind != "function":
                if value is not None and value != "":
                    answers[exercise] = value
            elif (
                getattr(value, "__module__", "") in ("__main__", "mine")
                and value is not answers.get(exercise)
                and value.__code__.co_names != ("NotImplementedError",)
            ):
                answers[exercise] = value
                early_passes[exercise] = evaluate(exercise, value).passed
        if is_end:
            print(json.dumps([
                early_passes.get(exercise, False)
                or evaluate(exercise, answers.get(exercise), student_id).passed
                for exercise in exercises
            ]))

    def probe_after_cell(result):
        if result.info.store_history:  # false for the body of a cell magic
            probe(False)

    get_ipython().events.register("post_run_cell", probe_after_cell)
    return probe

_probe = _create_probe()
"""


@dataclass(frozen=True)
class Comparison:
    seed: int
    expected: list[bool]  # whether each answer passes in the kernel
    actual: list[bool]


def create_assignment() -> Assignment:
    return Assignment("Oracle", list(map(get, EXERCISE_IDS)))


def generate_cells(assignment: Assignment, seed: int) -> list[str]:
    """Return the code cells of a notebook. The id and the set-up stay first."""
    rng = random.Random(seed)
    number, choice = assignment.exercises[2:]
    data_code = handout.build_data_code(number)
    value_styles = [
        [
            [data_code + number.solution_code],
            [
                data_code + number.solution_code.replace(f"{NUMBER_NAME} = ", ""),
                f"{NUMBER_NAME} = _",
            ],
            [f"{data_code}{NUMBER_NAME} = 0.987"],
        ],
        [[choice.solution_code], [f"{CHOICE_NAME} = 'a'"]],
    ]
    cells = []
    all_styles = [*FUNCTION_STYLES.values(), *value_styles]
    for exercise, styles in zip(assignment.exercises, all_styles, strict=True):
        if rng.random() < 0.2:
            cells.append(handout.get_starter_code(exercise))
        for _ in range(rng.choices([0, 1, 2], [1, 12, 5])[0]):
            cells += rng.choice(styles)
    for index, source in enumerate(cells):
        if not source.startswith("%%") and rng.random() < 0.25:
            cells[index] = rng.choice(CELL_WRAPPERS).format(source)
    for source in rng.sample(SCRATCH_CELLS, rng.randint(0, 6)):
        cells.insert(rng.randint(0, len(cells)), source)
    for _ in range(rng.choice([0, 0, 1, 3]) if cells else 0):
        cells.insert(rng.randrange(len(cells)), cells.pop(rng.randrange(len(cells))))
    return [f"student_id = 's{seed}'", handout.build_setup_code(assignment), *cells]


def serve_kernel(directory: str, connection_file: str) -> None:
    os.chdir(directory)
    os.environ["IPYTHONDIR"] = directory
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # optional, and slow to import
    options = ["-f", connection_file, "--HistoryManager.enabled=False", "--log-level=CRITICAL"]
    IPKernelApp.launch_instance(options)


async def run_in_kernel(cells: list[str]) -> list[bool]:
    """Run `cells` in a new kernel with nbclient, and return whether each answer passes there."""
    with tempfile.TemporaryDirectory() as directory:
        # A socket file, unlike a port, cannot be taken by a kernel that starts at the same time.
        connection_file, _ = write_connection_file(
            f"{directory}/kernel.json", ip=f"{directory}/socket", transport="ipc", key=b"oracle"
        )
        kernel = KERNEL_CONTEXT.Process(target=serve_kernel, args=[directory, connection_file])
        kernel.start()
        notebook = new_notebook()
        client = NotebookClient(notebook, allow_errors=True, timeout=KERNEL_TIMEOUT_SECONDS)
        client.kc = connection = AsyncKernelClient(connection_file=connection_file)
        try:
            connection.load_connection_file()
            connection.start_channels(hb=False)
            connection.allow_stdin = False
            await connection.wait_for_ready(KERNEL_TIMEOUT_SECONDS)
            notebook.cells = list(map(new_code_cell, [PROBE_CODE, *cells, "_probe(True)"]))
            for index, cell in enumerate(notebook.cells):
                await client.async_execute_cell(cell, index)
        finally:
            connection.stop_channels()
            kernel.kill()
            kernel.join()
    passes: list[bool] = json.loads("".join(item.text for item in notebook.cells[-1].outputs))
    return passes


def compare_marks(seeds: range, sandbox_name: str, job_count: int = 1) -> Iterator[Comparison]:
    assignment = create_assignment()
    grader = Grader(assignment, create_sandbox(sandbox_name), Limits())

    # Generated in this thread, because `ast.parse` is not thread-safe in Python 3.11.
    notebooks = [generate_cells(assignment, seed) for seed in seeds]

    def compare_notebook(seed: int, cells: list[str]) -> Comparison:
        graded = grader.grade(Notebook([NotebookCell("code", source) for source in cells]))
        actual = [answer.result.passed for answer in graded.answers]
        return Comparison(seed, asyncio.run(run_in_kernel(cells)), actual)

    with ThreadPoolExecutor(job_count) as pool:
        yield from pool.map(compare_notebook, seeds, notebooks)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the grader with a Jupyter kernel.")
    parser.add_argument("count", nargs="?", type=int, default=100, help="how many notebooks")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sandbox", default="auto")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    counts: Counter[str] = Counter()
    for comparison in compare_marks(seeds, options.sandbox, options.jobs):
        counts["passed"] += sum(comparison.expected)
        if comparison.actual != comparison.expected:
            counts["different"] += 1
            print(comparison, flush=True)
    print(
        f"Notebooks: {len(seeds)}. Answers: {len(seeds) * len(EXERCISE_IDS)}, of which "
        f"{counts['passed']} pass in the kernel. Notebooks with other marks: {counts['different']}."
    )
    sys.exit(bool(counts["different"]))


if __name__ == "__main__":
    main()
