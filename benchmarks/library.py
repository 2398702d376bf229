"""The library's speed and memory beside scikit-learn's and its specialised peers'."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from benchmarks import evaluation_jobs, metric_jobs, model_jobs
from benchmarks.timing import Call, Job, Measurement, measure_best_times, measure_job, print_table
from mlbook import datasets, plots


def _format_ratio(value: float) -> str:
    return f"{value:.0f}" if value >= 10 else f"{value:.2g}"


def print_comparison(jobs: Callable[..., Iterator[Job]], sizes: list[tuple[int, ...]]) -> None:
    """Print a row for each job, with the other library's time over ours at each size."""
    results: dict[str, dict[int, Measurement]] = {}
    for index, size in enumerate(sizes):
        for job in jobs(*size):
            results.setdefault(job.name, {})[index] = measure_job(job)
    rows, indices = [], range(len(sizes))
    for name, runs in results.items():
        ratios = [_format_ratio(runs[i].ratio) if i in runs else "" for i in indices]
        last = runs[max(runs)]
        memory = max(run.memory for run in runs.values())
        rows.append([name, *ratios, f"{last.ours * 1000:,.1f} ms", f"{memory:.2f}"])
        for peer in last.peers:
            ratios = [_format_ratio(runs[i].peers[peer]) for i in indices]
            rows.append([f"… against {peer}", *ratios, "", ""])
    titles = [" × ".join(f"{part:,}" for part in size) for size in sizes]
    print_table(["Job", *titles, "Our time, last size", "Peak memory, worst"], rows)


def measure_import_ratio() -> float:
    """Return the time to import mlbook.metrics over that for numpy, each in a new process."""

    def time_import(module: str) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", f"import {module}"], check=True)
        return time.perf_counter() - start

    times = np.array([(time_import("mlbook.metrics"), time_import("numpy")) for _ in range(30)])
    return float(times[:, 0].min() / times[:, 1].min())


def print_absolute_times() -> None:
    """Print the times of the jobs that have nothing to be compared with."""
    rng = np.random.default_rng(0)
    y = rng.random(10**6) < 0.3
    scores = rng.normal(y)

    def draw_plot(plot: Callable[..., object]) -> None:
        figure = Figure()
        plot(y, scores, ax=figure.subplots())
        FigureCanvasAgg(figure).draw()  # type: ignore[no-untyped-call]

    calls: dict[str, Call] = {
        "Load the flights": datasets.load_flights,
        "Load the breast cancer data": datasets.load_breast_cancer,
        "Draw the ROC curve of a million scores": partial(draw_plot, plots.roc_curve),
    }
    times = measure_best_times(list(calls.values()))
    rows = [[name, f"{t * 1000:.0f} ms"] for name, t in zip(calls, times, strict=True)]
    rows.append(["`import mlbook.metrics`", f"{measure_import_ratio():.2f} × `import numpy`"])
    print_table(["Job", "Time"], rows)


def print_metric_tables() -> None:
    """Print the tables of the metrics and the preprocessing."""
    print_comparison(metric_jobs.generate_main_jobs, [(10**k,) for k in range(3, 8)])
    print_comparison(metric_jobs.generate_other_jobs, [(10**3,), (10**5,), (10**6,)])


def print_evaluation_table() -> None:
    """Print the table of cross-validation, the bootstrap and the classification report."""
    sizes: list[tuple[int, ...]] = [
        (1000, 10),
        (2000, 10),
        (30_000, 15),
        (10**5, 20),
        (300_000, 20),
    ]
    print_comparison(evaluation_jobs.generate_evaluation_jobs, sizes)


def print_model_tables() -> None:
    """Print the tables of the models."""
    sizes: list[tuple[int, ...]] = [(1000, 10), (20_000, 200), (10**5, 20), (10**6, 20)]
    print("From arrays:\n")
    print_comparison(model_jobs.generate_exact_fit_jobs, sizes)
    print("From data frames:\n")
    print_comparison(partial(model_jobs.generate_exact_fit_jobs, use_frames=True), sizes)
    print("At sizes that the solvers were not tuned on:\n")
    print_comparison(model_jobs.generate_exact_fit_jobs, [(300, 4), (7000, 35), (300_000, 8)])
    print_comparison(model_jobs.generate_descent_jobs, [(10**5, 20), (10**6, 20)])


def main() -> None:
    """Print every table."""
    print_metric_tables()
    print_evaluation_table()
    print_model_tables()
    print_absolute_times()
