"""Settings for every test: the process count, the order, and no silent skips in CI."""

import gc
import os
from collections.abc import Generator

import pytest

Report = pytest.TestReport | pytest.CollectReport
SLOW_DIRECTORIES = ("tests/classroom/", "tests/site/")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers() -> int:
    """Add a process to use the time that others spend waiting for a browser or a timeout."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection() -> Generator[None, object, object]:
    """Keep the garbage collector from scanning the imported libraries, which are never freed."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Run the slow modules first, so that the processes finish at about the same time."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW_DIRECTORIES))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport() -> Generator[None, Report, Report]:
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report() -> Generator[None, Report, Report]:
    return _fail_skip_in_ci((yield))


def _fail_skip_in_ci(report: Report) -> Report:
    """In CI everything is installed, so a skip means that something was not tested."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome = "failed"
        report.longrepr = f"A test may not be skipped when CI=true. {reason}"
    return report
