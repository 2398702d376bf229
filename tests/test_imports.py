"""Imports point one way, and no package imports another's private module.

scripts -> mlbook_site -> mlbook, and inside it classroom -> exercises -> mathematics <- plots.
"""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MATHEMATICS = "mlbook"  # Everything in mlbook that no other layer claims.
LIBRARY_LAYERS = {"mlbook.classroom", "mlbook.exercises", "mlbook.plots", MATHEMATICS}
ALLOWED_DEPENDENCIES = {
    "scripts": {"mlbook_site"},
    "mlbook_site": LIBRARY_LAYERS,
    "mlbook.classroom": {"mlbook.exercises", MATHEMATICS},
    "mlbook.exercises": {MATHEMATICS},
    "mlbook.plots": {MATHEMATICS},
    MATHEMATICS: set(),
}
# Imported inside functions, and only once the caller is using that package.
LAZY_IMPORTS = {"mlbook._estimator": "sklearn", "mlbook._containers": "pandas"}


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def get_layer(module):
    return next((layer for layer in ALLOWED_DEPENDENCIES if is_within(module, layer)), None)


def list_imports(module, source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(name, module.rpartition(".")[0])
            yield from (f"{base}.{alias.name}" for alias in node.names)


def find_violations(module, source):
    layer = get_layer(module)
    for imported in list_imports(module, source):
        top_level = imported.partition(".")[0]
        if target_layer := get_layer(imported):
            if target_layer not in {layer, *ALLOWED_DEPENDENCIES[layer]}:
                yield f"{module} imports {imported} against the direction of the layers"
            owner, separator, name = imported.partition("._")
            if separator and not name.startswith("_") and not is_within(module, owner):
                yield f"{module} imports {imported}, which is private to {owner}"
        elif layer == MATHEMATICS:
            if top_level not in {"numpy", LAZY_IMPORTS.get(module), *sys.stdlib_module_names}:
                yield f"{module} imports {imported}, but the mathematics needs only numpy"
        elif top_level == "matplotlib" and layer == "mlbook.exercises":
            yield f"{module} imports {imported}, which the browser does not have"


def test_no_module_violates_the_import_rules():
    violations = []
    for package in ("mlbook", "mlbook_site", "scripts"):
        for path in (ROOT / package).rglob("*.py"):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            violations += find_violations(module, path.read_text("utf-8"))
    assert violations == []


@pytest.mark.parametrize(
    ("module", "source", "message"),
    [
        ("mlbook.losses", "from mlbook import plots", "direction"),
        ("mlbook.exercises.scoring", "import mlbook.classroom.cli", "direction"),
        ("mlbook.plots.colours", "from ..exercises import check", "direction"),
        ("mlbook.classroom.cli", "def f():\n    from mlbook_site import build", "direction"),
        ("mlbook_site.build", "from scripts import colab", "direction"),
        ("mlbook_site.figures", "from mlbook.plots._rendering import html", "private"),
        ("mlbook_site.figures", "from mlbook import _validation", "private"),
        ("mlbook.metrics.ranking", "import scipy.stats", "only numpy"),
    ],
)
def test_planted_violation_is_found(module, source, message):
    (violation,) = find_violations(module, source)
    assert message in violation


def test_book_has_no_python_module():
    assert list((ROOT / "book").rglob("*.py")) == []


def test_mathematics_and_checker_load_no_heavy_package():
    code = (
        "import sys, mlbook.metrics, mlbook.linear_model, mlbook.preprocessing, mlbook.datasets,"
        "mlbook.model_selection, mlbook.exercises.checking; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"matplotlib", "IPython", "pandas", "scipy", "sklearn"} & set(loaded)


def test_grading_does_not_load_nbformat():
    code = "import sys, mlbook.classroom.grading.pipeline; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mlbook.classroom.assignment.handout" in loaded
    assert "nbformat" not in loaded
