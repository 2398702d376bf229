"""Correct digits on NIST's reference problems for linear least squares.

    python -m benchmarks.accuracy DIRECTORY

DIRECTORY holds the eleven .dat files of the Statistical Reference Datasets (Norris.dat and so on).
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import linear_model as sk

from benchmarks.timing import print_table
from mlbook.linear_model import LinearRegression


def format_correct_digits(estimate: Any, certified: Any) -> str:
    """Return the number of correct digits in the worst entry, from 0 to the 15 certified."""
    error = np.abs(estimate - certified) / np.where(certified == 0, 1, np.abs(certified))
    return f"{-np.log10(np.clip(error.max(), 1e-15, 1)) + 0:.1f}"


def measure_problem(path: Path) -> list[str]:
    """Fit one problem with both libraries. A file with one x and more terms is a polynomial."""
    certified_rows = re.findall(
        r"^\s+B(\d+)\s+(\S+)\s+(\S+)", path.read_text("ascii"), re.MULTILINE
    )
    powers, certified, errors = np.array(certified_rows, dtype=float).T
    data = np.loadtxt(path, skiprows=60)
    y, X, has_intercept = data[:, 0], data[:, 1:], bool(powers[0] == 0)
    if X.shape[1] == 1:
        X = X ** powers[powers > 0]
    summary = LinearRegression(fit_intercept=has_intercept).fit(X, y).summary()
    reference = sk.LinearRegression(fit_intercept=has_intercept).fit(X, y)
    reference_estimates = np.append([reference.intercept_] * has_intercept, reference.coef_)
    return [
        path.stem,
        format_correct_digits(summary["estimate"], certified),
        format_correct_digits(reference_estimates, certified),
        format_correct_digits(summary["std_error"], errors),
    ]


def main() -> None:
    """Print a row for each problem in the directory."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    paths = sorted(parser.parse_args().directory.glob("*.dat"))
    if not paths:
        parser.error("the directory has no .dat file")
    print_table(
        ["Problem", "mlbook", "scikit-learn", "Our standard errors"], map(measure_problem, paths)
    )


if __name__ == "__main__":
    main()
