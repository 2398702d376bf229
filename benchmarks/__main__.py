"""Print the benchmarks: python -m benchmarks [SUITE ...]."""

import importlib
import os
import sys

SUITES = ["library", "site", "page", "grading"]
# The parts of the library suite, which can be run on their own.
LIBRARY_PARTS = {
    "metrics": "print_metric_tables",
    "evaluation": "print_evaluation_table",
    "models": "print_model_tables",
}


def main() -> None:
    """Run the suites named on the command line, or all of them."""
    # One thread for every library. These are read when a library is first imported.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "POLARS_MAX_THREADS"):
        os.environ[variable] = "1"

    selected, sys.argv = sys.argv[1:] or SUITES, sys.argv[:1]
    choices = [*SUITES, *LIBRARY_PARTS]
    if unknown := set(selected) - set(choices):
        sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from {', '.join(choices)}.")
    for suite in selected:
        print(f"## {suite}\n", flush=True)
        module_name = "library" if suite in LIBRARY_PARTS else suite
        module = importlib.import_module(f"benchmarks.{module_name}")
        getattr(module, LIBRARY_PARTS.get(suite, "main"))()


if __name__ == "__main__":
    main()
