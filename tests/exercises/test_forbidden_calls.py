"""Calls to the entries of `forbid` are detected, however they are imported."""

import cProfile
import pstats

import numpy as np
import pytest
import scipy.special

from mlbook import metrics
from mlbook.exercises import check_source, get
from mlbook.exercises.running import run_cases
from mlbook.linear_model import LinearRegression


@pytest.mark.parametrize(
    "source",
    [
        "from mlbook.metrics import precision_score as precision",
        "from sklearn.metrics import precision_score as precision",
        "import mlbook.metrics as m\nf = vars(m)['precision' + '_score']\n"
        "def precision(t, p): return f(t, p)",
        "def precision(t, p):\n    import sklearn.metrics as s\n"
        "    return s.classification_report(t, p, output_dict=True)['1']['precision']",
    ],
)
def test_library_implementation_is_refused(source):
    result = check_source("precision", source)
    assert not result.passed
    assert "does the work that you are asked to do" in result.message


def test_numpy_functions_and_library_classes_can_be_forbidden():
    x = np.arange(3.0)
    fits = [lambda: np.polyfit(x, x, 1), lambda: LinearRegression().fit(x[:, None], x), x.mean]
    calls = [
        run_cases(fit, [()], ["polyfit", "LinearRegression"])[0].forbidden_call for fit in fits
    ]
    assert calls == ["numpy's polyfit", "mlbook's LinearRegression", ""]


def test_own_function_with_forbidden_name_passes():
    source = (
        "def precision_score(t, p): return t[p == 1].mean()\n"
        "def precision(t, p): return precision_score(t, p)"
    )
    assert check_source("precision", source).passed


@pytest.mark.parametrize(
    ("exercise_id", "source", "call"),
    [
        ("sigmoid", "from scipy.special import expit as sigmoid", "scipy's expit"),
        (
            "sigmoid",
            "from scipy.special import expit as f\nsigmoid = lambda z: f(z)",
            "scipy's expit",
        ),
        (
            "sigmoid",
            "def sigmoid(z):\n    import scipy.special\n    return scipy.special.expit(z)",
            "scipy's expit",
        ),
        (
            "fit-line",
            "from scipy import stats\nfit_line = lambda x, y: stats.linregress(x, y)[:2]",
            "scipy's linregress",
        ),
        ("fit-line", "fit_line = lambda x, y: np.polyfit(x, y, 1)", "numpy's polyfit"),
        (
            "roc-auc",
            "from sklearn.metrics import *\nroc_auc = lambda y, s: auc(*roc_curve(y, s)[:2])",
            "scikit-learn's roc_curve",
        ),
        (
            "two-by-two",
            "from mlbook.metrics import *\ntwo_by_two = lambda t, p: confusion_matrix(t, p)",
            "mlbook's confusion_matrix",
        ),
        (
            "f1",
            "from sklearn.metrics import jaccard_score, f1_score as f1",
            "scikit-learn's f1_score",
        ),
    ],
)
def test_message_names_call_in_answer(exercise_id, source, call):
    result = check_source(exercise_id, source)
    assert result.mistake_id == "forbidden-call"
    assert f"calls {call}, " in result.message
    assert isinstance(scipy.special.expit, np.ufunc)


def test_bare_name_does_not_match_in_scipy():
    """An issued key that forbids "softmax" gives the marks that it gave in format 1."""
    (outcome,) = run_cases(scipy.special.softmax, [([1.0, 2.0],)], ["softmax"])
    assert outcome.forbidden_call == ""


@pytest.mark.parametrize(
    ("entry", "function"),
    [
        ("four_counts", metrics.confusion_matrix),
        ("four_counts", metrics.precision_score),
        ("four_counts", metrics.specificity_score),
        ("labelled_matrix", metrics.confusion_matrix),
        ("labelled_matrix", metrics.balanced_accuracy_score),
        ("confusion_matrix", metrics.matthews_corrcoef),
        ("fbeta_score", metrics.f1_score),
    ],
)
def test_format_1_entry_refuses_same_functions(entry, function):
    (outcome,) = run_cases(function, [([0, 1, 1], [0, 1, 0])], [entry])
    assert outcome.forbidden_call == f"mlbook's {function.__name__}"


def test_active_profiler_changes_no_verdict_and_keeps_recording():
    def call_after_checks():
        return None

    with cProfile.Profile() as profiler:
        correct_result = check_source("precision", get("precision").solution_code)
        forbidden_result = check_source(
            "precision", "from mlbook.metrics import precision_score as precision"
        )
        call_after_checks()
    assert correct_result.passed
    assert "calls mlbook's precision_score" in str(forbidden_result)
    assert "call_after_checks" in pstats.Stats(profiler).get_stats_profile().func_profiles
