import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlbook.losses import squared_loss, squared_loss_gradient
from mlbook.optimize import StopReason, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(50, 3))
Y = X @ [1, -2, 3] + RNG.normal(size=50)
OPTIMUM = np.linalg.lstsq(X, Y)[0]


def compute_cost(w, X, y):
    return squared_loss(y, X @ w).mean()


def compute_gradient(w, X, y):
    return squared_loss_gradient(y, X @ w) @ X / len(y)


def run_descent(X=X, y=Y, **settings):
    return gradient_descent(compute_cost, compute_gradient, X, y, **settings)


@pytest.mark.parametrize("settings", [{}, {"start": "random"}, {"momentum": 0.9}, {"decay": 0.01}])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_converged_result_equals_optimum(settings, unit):
    run = run_descent(y=Y * unit, **settings)
    assert run.status == "converged"
    assert np.abs(run.w - OPTIMUM * unit).max() < 1e-6 * np.abs(run.path[0] - OPTIMUM * unit).max()
    assert_allclose(run.costs, [compute_cost(w, X, Y * unit) for w in run.path])


def test_steps_match_manual_calculation():
    run = run_descent([1], [1], learning_rate=0.25, momentum=0.5, decay=1, max_iter=2)
    assert run.path.ravel().tolist() == [0, 0.5, 0.5 + 0.25 + 0.125]


@pytest.mark.parametrize("batch_size", [1, 8])
def test_minibatches_approach_optimum_reproducibly(batch_size):
    settings = {"batch_size": batch_size, "learning_rate": 0.05, "decay": 0.5, "max_iter": 200}
    run = run_descent(**settings)
    assert_allclose(run.w, OPTIMUM, atol=0.05)
    assert (len(run.costs), run.examples_seen[-1]) == (201, 200 * 50)
    assert len(run.path) == len(run.examples_seen)
    assert_array_equal(run.path, run_descent(**settings).path)
    assert not np.array_equal(run.w, run_descent(**settings, seed=1).w)


def test_an_epoch_uses_every_example_once_with_its_own_target():
    batches = []

    def record_batch(w, X, y):
        assert_array_equal(X[:, 0], y)
        batches.append(y.tolist())
        return [1.0]

    gradient_descent(
        compute_cost, record_batch, np.arange(7), np.arange(7), batch_size=3, max_iter=1
    )
    minibatches = [batch for batch in batches if len(batch) < 7]
    assert [len(batch) for batch in minibatches] == [3, 3, 1]
    assert sorted(np.hstack(minibatches)) == list(range(7))


def test_tiny_learning_rate_is_not_convergence():
    assert run_descent(learning_rate=1e-20, max_iter=20).status == "limit reached"


@pytest.mark.parametrize("batch_size", [None, 1, 2])
@pytest.mark.parametrize("rate", [0.01, 1e30, 1e300])
def test_divergence_is_reported_with_partial_path(batch_size, rate):
    run = run_descent([100, 200, 300], [200, 400, 600], learning_rate=rate, batch_size=batch_size)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all()


def test_slowly_increasing_cost_is_divergence():
    assert run_descent([1], [1], learning_rate=1.001, max_iter=100).status == "diverged"


@pytest.mark.parametrize(
    "settings",
    [
        {"learning_rate": 0},
        {"learning_rate": "0.1"},
        {"batch_size": 0.5},
        {"decay": -1},
        {"momentum": 1},
        {"tol": np.nan},
        {"max_iter": 0},
        {"start": "ones"},
    ],
)
def test_invalid_parameter_error_names_parameter(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        run_descent(**settings)


def test_shapes_are_checked():
    assert_array_equal(run_descent(y=Y[:, None]).w, run_descent().w)
    with pytest.raises(ValueError, match=r"\(50, 3\).*\(49,\)"):
        run_descent(y=Y[1:])
    with pytest.raises(ValueError, match="one number for each coefficient"):
        gradient_descent(compute_cost, lambda w, X, y: [1.0], X, Y)


@pytest.mark.parametrize(
    ("unit", "origin", "rate"), [(1e-9, 0, 0.1), (1, 2e3, 1e-7), (1, 2e9, 1e-19)]
)
def test_small_gradient_of_ill_conditioned_cost_is_not_convergence(unit, origin, rate):
    X = np.column_stack([np.ones(4), origin + unit * np.arange(4)])
    assert run_descent(X, [4000, 4040, 4080, 4120], learning_rate=rate).status == "limit reached"


def test_cost_must_be_scalar():
    with pytest.raises(ValueError, match="take the mean"):
        gradient_descent(lambda w, X, y: squared_loss(y, X @ w), compute_gradient, X, Y)


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("offset", [1e3, 1e6, 1e10])
def test_large_target_offset_does_not_hide_unconverged_slope(offset, noise):
    X = np.array([[1, -0.001], [1, 0.001]] * 2)
    run = run_descent(X, offset + 1000 * X[:, 1] + noise * np.array([1, 1, -1, -1]))
    assert run.status is StopReason.LIMIT_REACHED


def test_distant_start_converges_to_the_optimum():
    run = run_descent(start=[1e12, -1e12, 0])
    assert run.status is StopReason.CONVERGED
    assert_allclose(run.w, OPTIMUM, rtol=1e-4)


@pytest.mark.parametrize("batch_size", [None, 5])
@pytest.mark.parametrize("y", [Y, X @ [1, 0, 3], Y - X @ OPTIMUM, 0 * Y])
@pytest.mark.parametrize("X", [X, X[:, [0, 1, 2, 2]]])
def test_start_at_optimum_is_converged(X, y, batch_size):
    run = run_descent(X, y, start=np.linalg.lstsq(X, y)[0], batch_size=batch_size)
    assert (run.status, run.step_count) == (StopReason.CONVERGED, 0)


@pytest.mark.parametrize("optimum", [[1, 0, 3], [0, 0, 0]])
def test_noise_free_problem_with_zero_coefficients_converges(optimum):
    run = run_descent(y=X @ optimum, start="random")
    assert run.status is StopReason.CONVERGED
    assert_allclose(run.w, optimum, atol=1e-7)


def test_start_at_maximum_is_not_converged():
    run = gradient_descent(lambda w, X, y: np.cos(w[0]), lambda w, X, y: -np.sin(w), [1], [1])
    assert run.status is StopReason.LIMIT_REACHED


def test_long_path_is_thinned_evenly_in_bounded_memory():
    def measure_run(epoch_count):
        tracemalloc.start()
        run = gradient_descent(
            lambda w, X, y: -w[0],
            lambda w, X, y: -np.ones(1024),
            np.ones(999),
            np.ones(999),
            start=np.zeros(1024),
            learning_rate=1,
            batch_size=1,
            max_iter=epoch_count,
        )
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return run, peak

    (_, short_peak), (run, long_peak) = measure_run(4), measure_run(15)
    assert long_peak < 1.2 * short_peak
    assert run.step_count == run.w[0] == 15 * 999
    assert run.examples_seen.tolist() == [*range(0, run.step_count, 8), run.step_count]
    assert_array_equal(run.path[:, 0], run.examples_seen)
