import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Which point decides the slope?",
    level="core",
    points=2,
    minutes=12,
    lesson="simple-linear-regression",
    statement="""
    In two of Anscombe's data sets, one point has a large say in the slope. You can find such
    points without a plot, by leaving each one out in turn.

    Write `slope_changes(x, y)`. Return a 1-D array with an entry for each point: the slope of the
    least-squares line (with an intercept) through all the other points, minus the slope through all
    the points. If the other points all have the same x, they have no slope, and that entry is
    `np.nan`. Test the x values themselves for that, since rounding can give equal values a variance
    just above zero.

    `x` and `y` are 1-D numpy arrays with at least three points, and `x` holds at least two
    different values. They hold integers or floats, of any sign and size. A point may be repeated,
    and then only one copy is left out at a time. Leave both unchanged.

    For example:

    ```python
    x = np.array([0, 0, 2])
    y = np.array([1, 3, 6])
    slope_changes(x, y)  # returns [-0.5, 0.5, np.nan]
    ```
    """,
    hints=[
        "Start with a helper that returns the slope of any points, or `np.nan` when their x values "
        "are all the same.",
        "`np.delete(x, i)` is a copy of `x` without entry `i`. The means have to be worked out "
        "again for each such copy.",
    ],
    explanation="""
    Each entry needs a fresh fit, means included. A large change marks a point on which your
    conclusion rests, so it is the first one to check for a typing error.

    The point with the largest residual need not be the one that matters most. A point far out
    along x can pull the line so close to itself that its residual is small. In Anscombe's series
    IV the deciding point has a residual of zero, and this function gives it NaN.
    """,
    equivalent_mutants={
        "y - y.mean() -> y + y.mean()": (
            "The centred x sums to zero, so a constant added to y has no effect."
        ),
        "y.mean() -> y.sum()": (
            "The centred x sums to zero, so a constant added to y has no effect."
        ),
    },
)


@exercise.solution
def slope_changes(x: Array, y: Array) -> Value:
    """Return how much the slope changes when each point is left out."""
    x, y = np.asarray(x), np.asarray(y)

    def compute_slope(x: Array, y: Array) -> Value:
        if x.min() == x.max():
            return np.nan
        x_centred = x - x.mean()
        return np.sum(x_centred * (y - y.mean())) / np.sum(x_centred**2)

    slopes = [compute_slope(np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    return np.array(slopes) - compute_slope(x, y)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.0, 0.0, 2.0]), np.array([1.0, 3.0, 6.0])
    yield np.array([0.0, 1.0, 2.0]), np.array([0.0, 1.0, 8.0])
    yield np.array([1.0, 2.0, 3.0, 5.0]), np.array([3.0, 5.0, 7.0, 11.0])
    yield np.array([8.0, 19.0, 8.0, 8.0]), np.array([6.0, 12.0, 5.0, 9.0])
    for n in (4, 5, 6, 8, 10, 15, 25):
        x = rng.permutation(2 * n)[:n].astype(float)
        yield x, (x / 2 + rng.normal(3, 2, n)).round(1)
    yield (
        np.array([0.1, 0.1, 0.7, 0.1]),
        np.array([1.0, 2.0, 5.0, 4.0]),
    )  # three 0.1s have rounding error
    x, y = np.array([3, -2, 0, 3, -2, 7]), np.array([1, 4, 0, 1, 6, -5])  # with a repeated point
    for scale in (1, -1e-9, 1e9):  # 1 keeps the integer dtype
        yield x * scale, y * scale
    yield x + 2000, y / 4


@exercise.mistake
def reverses_difference(x: Array, y: Array) -> Value:
    """The signs are reversed. Subtract the slope through all the points from the slope without
    the point."""
    return -slope_changes(x, y)


@exercise.mistake
def returns_slopes(x: Array, y: Array) -> Value:
    """These are the slopes without each point. Subtract the slope through all the points to get
    the changes."""
    return slope_changes(x, y) + np.polyfit(x, y, 1)[0]


@exercise.mistake
def reuses_full_means(x: Array, y: Array) -> Value:
    """You centred with the means of all the points. Leaving a point out moves the means too."""
    products, squares = (x - x.mean()) * (y - y.mean()), (x - x.mean()) ** 2
    return (products.sum() - products) / (squares.sum() - squares) - products.sum() / squares.sum()


@exercise.mistake
def drops_sign(x: Array, y: Array) -> Value:
    """You took absolute values. Keep the sign, which says which way the point pulls the line."""
    return np.abs(slope_changes(x, y))


@exercise.mistake
def compares_variance_with_zero(x: Array, y: Array) -> Value:
    """When the other points share one x, rounding can leave their sum of squares just above zero,
    and you divide by it. Test whether the smallest x equals the largest."""
    slopes = []
    for x_rest, y_rest in [(x, y), *((np.delete(x, i), np.delete(y, i)) for i in range(len(x)))]:
        x_centred = x_rest - x_rest.mean()
        slopes.append(np.sum(x_centred * (y_rest - y_rest.mean())) / np.sum(x_centred**2))
    return np.array(slopes[1:]) - slopes[0]
