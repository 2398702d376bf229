from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from mlbook import losses

pytestmark = pytest.mark.filterwarnings("error")
LOSS_NAMES = ["squared_loss", "absolute_loss", "huber_loss", "logistic_loss"]
LOSS_FUNCTIONS = [getattr(losses, name + end) for name in LOSS_NAMES for end in ("", "_gradient")]
Y, Z = np.arange(40) % 2, np.random.default_rng(0).normal(0, 3, 40)


@pytest.mark.parametrize(
    ("name", "options"), [*((n, {}) for n in LOSS_NAMES), (LOSS_NAMES[2], {"delta": 3})]
)
def test_gradient_matches_finite_differences(name, options):
    loss, gradient = (partial(getattr(losses, name + e), Y, **options) for e in ("", "_gradient"))
    assert_allclose(gradient(Z), (loss(Z + 1e-6) - loss(Z - 1e-6)) / 2e-6, atol=1e-6)


def test_values_match_scipy_in_extreme_tails():
    z = np.array([-1e308, -700, -40, -1, 0, 1e-9, 40, 700, 1e308])
    assert_allclose(losses.sigmoid(z), special.expit(z), rtol=1e-14)
    assert_allclose(losses.logistic_loss(1, z), -special.log_expit(z), rtol=1e-14)
    assert_allclose(losses.logistic_loss(0, z), -special.log_expit(-z), rtol=1e-14)
    assert_allclose(losses.logistic_loss_gradient(1, z), -special.expit(-z), rtol=1e-14)
    assert_allclose(losses.huber_loss(Y, Z, delta=2), special.huber(2, Y - Z))


def test_sigmoid_preserves_shape_for_any_dtype():
    assert losses.sigmoid(np.zeros((2, 3))).shape == (2, 3)
    assert losses.sigmoid(np.uint8(200)) == losses.sigmoid(np.inf) == 1
    with pytest.raises(ValueError, match="missing"):
        losses.sigmoid([np.nan])


@pytest.mark.parametrize("function", LOSS_FUNCTIONS)
def test_scalars_broadcast_and_mismatched_shapes_raise(function):
    assert_allclose(function(Y, Z[:, None]), function(Y, Z))
    assert_allclose(function(1, Z), function(np.ones(40), Z))
    assert function(np.uint8([0]), np.uint8([200])) == function(0, 200.0)
    for invalid in (Z[:1], Z.reshape(20, 2), [], np.append(Z[1:], np.nan)):
        with pytest.raises(ValueError, match=r"shape|missing"):
            function(Y, invalid)


def test_logistic_loss_requires_pos_label_for_nonstandard_labels():
    with pytest.raises(ValueError, match="pos_label"):
        losses.logistic_loss(Y + 1, Z)
    assert_allclose(losses.logistic_loss(Y + 1, Z, pos_label=2), losses.logistic_loss(2 * Y - 1, Z))


def test_check_gradient_detects_incorrect_gradient():
    def f(w):
        return np.sum(np.sin(w))

    assert losses.check_gradient(f, np.cos, [1, 2]) < 1e-8
    assert losses.check_gradient(f, lambda w: 2 * np.cos(w), [1, 2]) == pytest.approx(1 / 3)
    assert losses.check_gradient(f, lambda w: -np.cos(w), [1, 2]) == pytest.approx(1)
    with pytest.raises(ValueError, match="shape"):
        losses.check_gradient(f, lambda w: [1], [1, 2])


def test_check_gradient_compares_each_entry():
    def f(w):
        return 1e6 * w[0] ** 2 + w[1] ** 2 + w[2] ** 3

    assert losses.check_gradient(f, lambda w: [2e6, 2, 0], [1, 1, 0]) < 1e-6
    assert losses.check_gradient(f, lambda w: [2e6, -2, 0], [1, 1, 0]) == 1


def test_softmax_matches_scipy_without_overflow():
    z = np.vstack([Z.reshape(10, 4), [1e300, 0, -1e300, 1e300], [-900, -901, -902, -2000]])
    assert_allclose(losses.softmax(z), special.softmax(z, axis=1), rtol=1e-14)
    assert losses.softmax([3, 3]).tolist() == [0.5, 0.5]
    with pytest.raises(ValueError, match="infinite"):
        losses.softmax([0, np.inf])
