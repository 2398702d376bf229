"""Alternative correct answers pass, and answers that fail on an edge case do not.

Each answer is the body of a function. Its parameters are given once, before the bodies.
"""

import re
import textwrap

import numpy as np
import pytest

from mlbook.exercises import check_source, get
from mlbook.exercises.values import to_json_value, values_equal

CORRECT_ANSWERS = {
    "name-outcomes(t, p)": [
        "return np.array([['TN', 'FP'], ['FN', 'TP']])[t, p]",
        "return (pd.Series(t == p).map({True: 'T', False: 'F'}) + np.where(p, 'P', 'N')).tolist()",
    ],
    "two-by-two(t, p)": [
        "return np.bincount(2 * t + p, minlength=4).reshape(2, 2)",
        "return pd.crosstab(t, p).reindex(index=[0, 1], columns=[0, 1], fill_value=0)",
    ],
    "errors-by-threshold(y, s, ts)": [
        "flags = s >= ts[:, None]\nreturn np.c_[flags @ (1 - y), ~flags @ y]",
        """return [(sum(v >= t and not c for c, v in zip(y, s)),
                 sum(bool(v < t and c) for c, v in zip(y, s))) for t in ts]""",
    ],
    "baseline-accuracy(a, b)": [
        "return (b == pd.Series(a).mode()[0]).mean()",
        "return list(b).count(max(sorted(set(a)), key=list(a).count)) / len(b)",
    ],
    "many-classes(t, p, c)": ["return [[list(zip(t, p)).count((a, b)) for b in c] for a in c]"],
    "warning-budget(y, s, budget)": [
        """t = min((v for v in s if (s >= v).sum() <= budget), default=math.inf)
        return t, y[s >= t].sum()""",
    ],
    "recall-and-specificity(t, p)": [
        "return t @ p / t.sum(), (1 - t) @ (1 - p) / (1 - t).sum()",
        "return pd.Series(t == p).groupby(t).mean().reindex([1, 0])",
    ],
    "precision(t, p)": [
        "return pd.Series(t)[p == 1].mean()",
        """try:
            return int(t @ p) / int(p.sum())
        except ZeroDivisionError:
            return math.nan""",
    ],
    "f1(t, p)": ["return 2 * (t & p).sum() / (t.sum() + p.sum())"],
    "mcc(t, p)": ["return np.corrcoef(t, p)[0, 1]", "return pd.Series(t).corr(pd.Series(p))"],
    "best-roc-point(y, s, limit)": [
        """ts = [s.max() + 1, *s]
        points = [((s[y == 0] >= t).mean(), (s[y == 1] >= t).mean()) for t in ts]
        return max((p for p in points if p[0] <= limit + 1e-12), key=lambda p: (p[1], -p[0]))""",
    ],
    "average-precision(y, s)": [
        """table = pd.Series(y).groupby(s).agg(['sum', 'count'])[::-1]
        return (table['sum'].cumsum() / table['count'].cumsum()) @ table['sum'] / y.sum()""",
    ],
    "roc-auc(y, s)": [
        """n = y.sum()
        return (pd.Series(s).rank()[y == 1].sum() - n * (n + 1) / 2) / (n * (len(y) - n))""",
        "return np.mean([(a > b) + (a == b) / 2 for a in s[y == 1] for b in s[y == 0]])",
    ],
    "mean-precision-at-k(r, s, k)": [
        "return r[s >= np.sort(s)[:, [-k]]].mean()",
        "return np.mean([c for a, b in zip(s, r) for _, c in sorted(zip(a, b))[-k:]])",
    ],
    "cheapest-threshold(y, s, a, c)": [
        """return min([math.inf, *s], key=lambda t: (
            sum(c * (v >= t) if k == 0 else m * (v < t) for k, v, m in zip(y, s, a)), -t))""",
    ],
    "calibration-points(y, p, n)": [
        """groups = np.array_split(np.argsort(p), n)
        return [p[g].mean() for g in groups], [y[g].mean() for g in groups]""",
    ],
    "bootstrap-gap(y, a, b, draws)": [
        """gains = [np.mean((a[d] - y[d]) ** 2) - np.mean((b[d] - y[d]) ** 2) for d in draws]
        return pd.Series(gains).quantile([0.025, 0.975])""",
    ],
    "three-costs(t, p)": [
        """n = len(t)
        return math.dist(t, p) ** 2 / n, math.dist(t, p) / n**0.5, sum(abs(t - p)) / n""",
    ],
    "huber-cost(t, p, d)": [
        "q = np.minimum(abs(t - p), d)\nreturn np.mean(q * q / 2 + d * (abs(t - p) - q))",
        "return sum(r * r / 2 if abs(r) < d else d * abs(r) - d * d / 2 for r in t - p) / len(t)",
    ],
    "best-pickup(x, d, p)": [
        "return min(sorted(x), key=lambda b: sum(max(d * (v - b), p * (b - v)) for v in x))",
        "return np.quantile(x, d / (d + p), method='inverted_cdf')",
        """return min(np.unique(x), key=lambda b:
            d * np.maximum(x - b, 0).mean() + p * np.maximum(b - x, 0).mean())""",
    ],
    "mse-gradient(w, X, y)": [
        "return 2 / len(y) * (X.T @ X @ w - X.T @ y)",
        "return [2 * np.mean((X @ w - y) * column) for column in X.T]",
    ],
    "finite-differences(cost, w, h)": [
        "return [(cost(w + h * e) - cost(w - h * e)) / 2 / h for e in np.eye(len(w))]",
        """g = []
        for j in range(len(w)):
            w[j] += h; up = cost(w); w[j] -= 2 * h; down = cost(w); w[j] += h
            g.append((up - down) / (2 * h))
        return g""",
    ],
    "descent-loop(gradient, start, rate, tol, max_iter)": [
        """w = start.astype(float)
        for step in range(max_iter):
            g = gradient(w)
            if g @ g <= tol * tol:
                return w, step
            w -= rate * g
        return w, max_iter""",
    ],
    "mend-the-descent(x, y, rate, tol, max_iter)": [
        """path = [(0, 0)]
        cost = lambda b, k: sum((y - k * x - b) ** 2) / len(y)
        while len(path) <= max_iter:
            b, k = path[-1]
            r = y - k * x - b
            path.append((b + 2 * rate * r.mean(), k + 2 * rate * (r @ x) / len(y)))
            if abs(cost(b, k) - cost(*path[-1])) < tol:
                break
        return path""",
    ],
    "minibatch-descent(X, y, size, rates, beta)": [
        """w = v = np.zeros(X.shape[1])
        for rate in rates:
            for rows in np.split(np.arange(len(y)), range(size, len(y), size)):
                v = beta * v - rate * 2 * np.mean(X[rows].T * (X[rows] @ w - y[rows]), axis=1)
                w = w + v
        return w""",
    ],
    "early-stopping(costs, patience)": [
        """lowest, waited = math.inf, 0
        for epoch, cost in enumerate(costs):
            waited += 1
            if cost < lowest:
                lowest, best, waited = cost, epoch, 0
            if waited == patience:
                break
        return best, epoch""",
    ],
    "fit-line(x, y)": [
        """n = len(x)
        k = (n * (x @ y) - x.sum() * y.sum()) / (n * (x @ x) - x.sum() ** 2)
        return k, (y.sum() - k * x.sum()) / n""",
        "k = pd.Series(x).cov(pd.Series(y)) / x.var(ddof=1)\nreturn k, np.mean(y - k * x)",
        "return np.linalg.lstsq(np.c_[x, np.ones(len(x))], y)[0]",
    ],
    "r-squared(t, p)": [
        "return 1 - np.mean((t - p) ** 2) / t.var() if len(set(t)) > 1 else math.nan",
    ],
    "slope-changes(x, y)": [
        f"""fit = lambda x, y: {slope} if np.ptp(x) else np.nan
        return [fit(x[m], y[m]) - fit(x, y) for m in ~np.eye(len(x), dtype=bool)]"""
        for slope in ("np.polyfit(x, y, 1)[0]", "np.linalg.lstsq(np.c_[x, x * 0 + 1], y)[0][0]")
    ],
    "is-best-line(x, y, k, b)": [
        f"""best = np.polyval(np.polyfit(x, y, 1), x) if np.ptp(x) else y.mean()
        return abs(k * x + b - best).max() < {tolerance} * abs(y).max()"""
        for tolerance in (1e-8, 1e-4)
    ]
    + [
        f"""r = (y - k * x - b) / abs(y).max()
        z = (x - x.mean()) / np.ptp(x) if np.ptp(x) else 0
        return abs(r.mean()) < {tolerance} and abs(np.mean(r * z)) < {tolerance}"""
        for tolerance in (1e-9, 1e-4)
    ],
    "least-squares(X, y)": [
        "return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y)[0]",
        "A = np.insert(X, 0, 1, axis=1)\nreturn np.linalg.inv(A.T @ A) @ A.T @ y",
        "A = np.insert(X, 0, 1, axis=1)\nreturn np.linalg.pinv(A.T @ A) @ A.T @ y",
    ],
    "category-columns(v, c)": [
        "return [[int(a == b) for b in c[1:]] for a in v]",
        "return pd.get_dummies(pd.Categorical(v, c), drop_first=True)",
    ],
    "original-units(w, m, s)": ["return [w[0] - sum(w[1:] * m / s), *(w[1:] / s)]"],
    "sigmoid(z)": ["return 1 / (1 + np.exp(-z))", "return np.exp(-np.logaddexp(0, -z))"],
    "safe-log-loss(y, z)": [
        "return np.mean(np.logaddexp(0, z) - y * z)",
        "return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z))))",
    ],
    "train-logistic(X, y, rate, steps)": [
        """b, w = 0, np.zeros(X.shape[1])
        for _ in range(steps):
            errors = np.array([1 / (1 + math.exp(-b - row @ w)) for row in X]) - y
            b, w = b - rate * errors.mean(), w - rate * errors @ X / len(y)
        return [b, *w]""",
    ],
    "odds-ratio-interval(w, se, c)": [
        "return math.exp(w * c), *sorted(math.exp(c * (w + z * se)) for z in (-1.96, 1.96))",
    ],
    "spot-separation(X, y)": [
        """return [len(set(c)) > 1 and (min(c[y == 1]) >= max(c[y == 0])
                                     or max(c[y == 1]) <= min(c[y == 0])) for c in X.T]""",
    ],
    "penalised-logistic-gradient(w, X, y, l2)": [
        "return ((1 + np.tanh(X @ w / 2)) / 2 - y) @ X / len(y) + 2 * l2 * np.r_[0, w[1:]]",
    ],
    "logistic-standard-errors(w, X)": [
        "return np.diag(np.linalg.inv(X.T @ np.diag(0.25 / np.cosh(X @ w / 2) ** 2) @ X)) ** 0.5",
    ],
    "softmax(Z, y)": [
        """from scipy.special import logsumexp
        log_p = Z - logsumexp(Z, axis=1)[:, None]
        return np.exp(log_p), -np.mean([row[c] for row, c in zip(log_p, y)])""",
    ],
    "ridge(X, y, l2)": [
        """A = np.c_[np.ones(len(y)), X]
        penalty = len(y) * np.diag([0] + [l2] * X.shape[1])
        return np.linalg.inv(A.T @ A + penalty) @ A.T @ y""",
        """A = np.r_[np.c_[np.ones(len(y)), X], (len(y) * l2) ** 0.5 * np.eye(X.shape[1] + 1)[1:]]
        return np.linalg.lstsq(A, np.r_[y, np.zeros(X.shape[1])])[0]""",
    ],
}

# Each fault is an edit of the solution: the exercise, the old code and its replacement.
FAULTY_EDITS = {
    "integer-dtype": [
        (
            "huber-cost",
            "abs_residuals**2 / 2",
            "(abs_residuals**2 / 2).astype(abs_residuals.dtype)",
        ),
        (
            "mse-gradient",
            "2 * X.T @ errors / len(y)",
            "(2 * X.T @ errors / len(y)).astype(w.dtype)",
        ),
        ("original-units", "w[1:] / deviations", "(w[1:] / deviations).astype(w.dtype)"),
        ("penalised-logistic-gradient", "2 * l2 * w[1:]", "(2 * l2 * w[1:]).astype(w.dtype)"),
        ("ridge", "X - means", "(X - means).astype(X.dtype)"),
        ("softmax", "return np.exp(log_p)", "return np.exp(log_p).astype(Z.dtype)"),
        (
            "descent-loop",
            "w - learning_rate * gradient(w)",
            "(w - learning_rate * gradient(w)).astype(w.dtype)",
        ),
        (
            "slope-changes",
            "np.array(slopes)",
            "np.where(np.isnan(slopes), np.nan, np.array(slopes).astype(x.dtype))",
        ),
    ],
    "zero-or-negative": [
        ("mcc", "/ np.sqrt(totals)", "/ np.sqrt(totals) or np.nan"),
        ("cheapest-threshold", "np.unique(scores)", "np.unique(scores[scores > 0])"),
        ("cheapest-threshold", "np.unique(scores)", "np.unique(scores[scores != 0])"),
        ("warning-budget", "np.unique(scores)", "np.unique(scores[scores > 0])"),
        ("best-pickup", "np.sort(delays)", "np.sort(np.maximum(delays, 0))"),
        ("mean-precision-at-k", "np.argsort(-row)", "np.argsort(-np.maximum(row, -1))"),
        ("recall-and-specificity", "return recall,", "return recall or np.nan,"),
        ("odds-ratio-interval", "abs(change)", "abs(change or 1)"),
    ],
    "duplicates": [
        (
            "slope-changes",
            "np.delete(x, i), np.delete(y, i)",
            "*np.array([x, y])[:, (x != x[i]) | (y != y[i])]",
        ),
        ("errors-by-threshold", "in thresholds", "in dict.fromkeys(thresholds)"),
        ("finite-differences", "offset[j] = h", "offset[list(w).index(w[j])] = h"),
        ("bootstrap-gap", "gain[draws]", "gain[np.unique(draws, axis=0)]"),
    ],
    "substring": [
        ("category-columns", "values == name", "[name in value for value in values]"),
        ("category-columns", "values == name", "[value in name for value in values]"),
        ("many-classes", "classes.index(label)", "[label in name for name in classes].index(True)"),
    ],
    "scale": [
        (
            "roc-auc",
            "scores[y_true == 1], scores[y_true == 0]",
            "scores.round(8)[y_true == 1], scores.round(8)[y_true == 0]",
        ),
        ("early-stopping", "costs[best]:", "costs[best] - 1e-10:"),
        ("average-precision", "scores >= t", "scores >= t - 1e-10"),
        ("r-squared", "y_true.min() == y_true.max()", "np.allclose(y_true, y_true[0])"),
        ("fit-line", "np.sum(x_centred**2)", "(np.sum(x_centred**2) + 1e-12)"),
        ("least-squares", "A.T @ A,", "A.T @ A + 1e-9 * np.eye(A.shape[1]),"),
        ("original-units", "/ deviations", "/ (deviations + 1e-12)"),
        ("three-costs", "return mse,", "return round(mse, 10),"),
    ],
    "rounding-error": [
        ("spot-separation", "X.min(axis=0) < X.max(axis=0)", "X.std(axis=0) > 0"),
        ("r-squared", "y_true.min() == y_true.max()", "y_true.var() == 0"),
        (
            "is-best-line",
            "(x - x.mean()) / (x.std() or 1)",
            "x / (x.std() if np.ptp(x) else np.inf)",
        ),
        ("is-best-line", "(x - x.mean()) / (x.std() or 1)", "x / (abs(x).max() or 1)"),
        ("is-best-line", "(x - x.mean()) / (x.std() or 1)", "x / (np.linalg.norm(x) or 1) * 1e2"),
    ],
}


@pytest.mark.parametrize(
    ("signature", "body"),
    [
        pytest.param(signature, body, id=f"{signature.partition('(')[0]}-{index}")
        for signature, bodies in CORRECT_ANSWERS.items()
        for index, body in enumerate(bodies)
    ],
)
def test_alternative_correct_answer_passes(signature, body):
    exercise_id, _, parameters = signature.partition("(")
    body = textwrap.indent(body.replace("\n" + " " * 8, "\n"), "    ")
    header = f"import math\nimport pandas as pd\ndef {get(exercise_id).name}({parameters}:\n"
    result = check_source(exercise_id, header + body)
    assert result.passed, str(result)


@pytest.mark.parametrize(
    ("exercise_id", "old", "new"),
    [
        pytest.param(*edit, id=f"{fault}-{edit[0]}")
        for fault, edits in FAULTY_EDITS.items()
        for edit in edits
    ],
)
def test_answer_that_is_wrong_on_edge_cases_fails(exercise_id, old, new):
    exercise = get(exercise_id)
    assert old in exercise.solution_code
    result = check_source(exercise, exercise.solution_code.replace(old, new))
    assert result.status == "wrong"
    failed_count = int(re.match(r"It fails on (\d+) of", result.detail)[1])
    assert failed_count < len(exercise.cases) / 2, "The edit should be right on most inputs."


@pytest.mark.parametrize("exercise_id", [key.partition("(")[0] for key in CORRECT_ANSWERS])
def test_solution_gives_same_example_result_for_lists_as_for_arrays(exercise_id):
    exercise = get(exercise_id)
    example = exercise.examples[0]
    results = []
    for constructor in ("np.array", "list"):
        namespace = {"np": np}
        exec(exercise.solution_code, namespace)
        exec(example.setup_code.replace("np.array", constructor), namespace)
        results.append(to_json_value(eval(example.call_code, namespace)))
    assert values_equal(*results)
