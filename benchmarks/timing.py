"""Time several ways of doing one job, side by side."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Call = Callable[[], Any]


def results_match(ours: Any, theirs: Any) -> bool:
    """Compare two results, each a number, an array or a tuple of arrays."""
    if isinstance(ours, tuple):
        return all(results_match(a, b) for a, b in zip(ours, theirs, strict=True))
    return np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, rtol=1e-6, atol=1e-9)


@dataclass(frozen=True)
class Job:
    """One task, done by mlbook, by scikit-learn and by any specialised peers."""

    name: str
    ours: Call
    theirs: Call
    peers: dict[str, Call] = field(default_factory=dict)
    compare_results: Callable[[Any, Any], bool] = results_match


def measure_best_times(
    calls: Sequence[Call], rounds: int = 5, time_limit: float = 6.0
) -> list[float]:
    """Return each call's least processor time. Calls are interleaved to equalise noise."""
    best = [np.inf] * len(calls)
    start_time = time.process_time()
    for round_index in range(rounds):
        if round_index >= 2 and time.process_time() - start_time > time_limit:
            break
        for index, call in enumerate(calls):
            repeats, start = 0, time.process_time()
            while (elapsed := time.process_time() - start) < 0.02 or not repeats:
                call()
                repeats += 1
            best[index] = min(best[index], elapsed / repeats)
    return best


def measure_peak_memory(call: Call) -> tuple[Any, int]:
    """Return a call's result, and the most bytes that Python and numpy held for it."""
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@dataclass(frozen=True)
class Measurement:
    """Times are in seconds; `peers` holds each peer's time over ours."""

    ours: float
    ratio: float
    memory: float  # our peak over scikit-learn's
    peers: dict[str, float]


def measure_job(job: Job) -> Measurement:
    """Time a job, and stop if the results differ."""
    ours, theirs, *peers = measure_best_times([job.ours, job.theirs, *job.peers.values()])
    (actual, our_peak), (expected, their_peak) = map(measure_peak_memory, (job.ours, job.theirs))
    for name, result in {
        "scikit-learn": expected,
        **{k: f() for k, f in job.peers.items()},
    }.items():
        if not job.compare_results(actual, result):
            raise AssertionError(f"{job.name}: mlbook gives {actual}, and {name} gives {result}")
    ratios = {name: elapsed / ours for name, elapsed in zip(job.peers, peers, strict=True)}
    return Measurement(ours, theirs / ours, our_peak / their_peak, ratios)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)
