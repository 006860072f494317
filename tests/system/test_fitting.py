"""Fits of seeded random data, judged by NumPy, SciPy and mpmath."""

import os
import re
import warnings
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import optimize, special

EFFORT = int(os.environ.get("RECKON_TEST_EFFORT", "1"))
FUNCTIONS = {"exp": np.exp, "log": np.log, "sin": np.sin, "cos": np.cos, "tanh": np.tanh, "erf": special.erf}
# A model in a, b, c and so on, and its true values for xs of size x and ys of size y. u is a draw between two bounds.
MODELS = {
    "a*exp(-b*x)": lambda u, x, y: [y, u(1, 6) / x],
    "a*exp(b*x) + c": lambda u, x, y: [y, u(-6, -2) / x, u(-1, 1) * y],
    "a*exp(-x/b) + c*exp(-x/d)": lambda u, x, y: [y, u(0.06, 0.1) * x, u(0.5, 1) * y, u(0.5, 1) * x],
    "exp(a + b*x)": lambda u, x, y: [np.log(y), u(1, 4) / x],
    "a*(1 - exp(-x/b))": lambda u, x, y: [y, u(0.1, 0.5) * x],
    "a/(1 + exp(-b*(x - c)))": lambda u, x, y: [y, u(8, 20) / x, u(0.3, 0.7) * x],
    "a/(1 + b*exp(-c*x))": lambda u, x, y: [y, u(20, 500), u(8, 15) / x],
    "a/(1 + (a - b)/b*exp(-c*x))": lambda u, x, y: [y, u(0.01, 0.1) * y, u(7, 12) / x],
    "a*exp(-b*exp(-c*x))": lambda u, x, y: [y, u(2, 8), u(4, 8) / x],
    "a*exp(-(x - b)^2/(2*c^2))": lambda u, x, y: [y, u(0.2, 0.8) * x, u(0.04, 0.2) * x],
    "a*exp(-((x - b)/c)^2) + d": lambda u, x, y: [-y, u(0.2, 0.8) * x, u(0.06, 0.2) * x, 2 * y],
    "a*exp(-((x - b)/c)^2) + d*exp(-((x - f)/g)^2)": lambda u, x, y: [y, 0.3 * x, 0.08 * x, y / 2, u(0.6, 0.8) * x, 0.1 * x],
    "a/(1 + ((x - b)/c)^2)": lambda u, x, y: [y, u(0.2, 0.8) * x, u(0.05, 0.2) * x],
    "a*x/(b + x)": lambda u, x, y: [y, u(0.05, 0.5) * x],
    "a*x^c/(b^c + x^c)": lambda u, x, y: [y, u(0.2, 0.4) * x, u(1.5, 4)],
    "d + (a - d)/(1 + (x/b)^c)": lambda u, x, y: [y, u(0.2, 0.5) * x, u(2, 5), y / 5],
    "a*x^b": lambda u, x, y: [y / x ** (k := u(-2, 3)), k],
    "a*x^b + c": lambda u, x, y: [y / x ** (k := u(1.5, 3)), k, y / 3],
    "a*log(x + b) + c": lambda u, x, y: [y, u(0.05, 0.3) * x, -y * np.log(x)],
    "a*tanh((x - b)/c) + d": lambda u, x, y: [y, u(0.3, 0.7) * x, u(0.05, 0.2) * x, y],
    "a*erf(b*(x - c))": lambda u, x, y: [y, u(4, 10) / x, u(0.3, 0.7) * x],
    "a*sin(b*x + c) + d": lambda u, x, y: [y, u(4, 50) / x, u(-3, 3), u(-2, 2) * y],
    "a*cos(2*pi*(x - b)/c) + d": lambda u, x, y: [y, u(-0.05, 0.05) * x, u(0.15, 1) * x, y],
    "a*sin(c*x) + b*cos(c*x)": lambda u, x, y: [y, y / 2, u(4, 50) / x],
    "a*exp(-b*x)*cos(c*x + d)": lambda u, x, y: [y, u(1, 3) / x, u(10, 40) / x, u(-3, 3)],
}  # fmt: skip


def typed(values):
    return "[" + ", ".join(f"{value:.10g}" for value in values) + "]"


def as_typed(values):
    return np.array([float(f"{value:.10g}") for value in values])


def values_in(result):
    return [float(Fraction(item.split(" = ")[-1])) for item in result.strip("[]").split(", ")]


def function_of(model, functions=FUNCTIONS):
    names = sorted(set(re.findall(r"\b[a-g]\b", model)))
    return names, eval(f"lambda x, {', '.join(names)}: {model.replace('^', '**')}", {**functions, "pi": np.pi})


def fitted(server, model, xs, ys, **options):
    names = ", ".join(function_of(model)[0])
    reply = server.call("compute", expr=f"fit({model}, [{names}], x, {typed(xs)}, {typed(ys)})", **options)
    assert not reply.get("isError"), reply["content"]
    return reply["structuredContent"]


@pytest.mark.parametrize("model", MODELS)
def test_a_fit_with_no_start_is_as_good_as_scipys_from_the_truth(server, model):
    curve = function_of(model)[1]
    for seed in range(4 * EFFORT):
        source = np.random.default_rng(seed)
        x_size, y_size = 10 ** source.uniform(-8, 8, 2)
        count = source.choice([30, 60, 500])
        places = np.linspace(0.02, 1, count) + source.uniform(-0.4, 0.4, count) / count * (seed % 2)
        xs = as_typed(source.permutation(places) * x_size)
        truth = np.array(MODELS[model](source.uniform, x_size, y_size))
        ys = as_typed(curve(xs, *truth) + source.normal(0, 0.01 * np.ptp(curve(xs, *truth)), count))
        reply = fitted(server, model, xs, ys)
        with warnings.catch_warnings(action="ignore"):
            shares, _ = optimize.curve_fit(lambda x, *s, t=truth: curve(x, *(t * s)), xs, ys, np.ones(len(truth)))
        ours, theirs = (np.sum((curve(xs, *each) - ys) ** 2) for each in (values_in(reply["result"]), shares * truth))
        assert ours <= theirs * (1 + 1e-9), (seed, reply["result"], shares * truth)
        assert reply["check"]["status"] == "tested"


@pytest.mark.parametrize("model", ["a*exp(-b*x)", "a*x/(b + x)", "a*sin(b*x + c) + d", "a*exp(-(x - b)^2/(2*c^2))"])
def test_values_and_standard_errors_are_scipys_and_each_digit_is_mpmaths(server, model):
    names, curve = function_of(model)
    exact_curve = function_of(model, vars(mpmath))[1]
    for seed in range(EFFORT):
        source = np.random.default_rng(seed)
        xs = as_typed(np.linspace(0.1, 1, 24))
        truth = MODELS[model](source.uniform, 1, 1)
        ys = as_typed(curve(xs, *truth) + source.normal(0, 0.01, len(xs)))
        reply = fitted(server, model, xs, ys, digits=25)
        values, covariance = optimize.curve_fit(curve, xs, ys, truth)
        assert values_in(reply["result"]) == pytest.approx(values, rel=1e-4, abs=1e-6)
        errors = [float(re.search(rf"[:,] {name} ([-.\de]+\d)", reply["notes"][0])[1]) for name in names]
        assert errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-3)
        with mpmath.workdps(50):
            points = [(mpmath.mpf(f"{x:.10g}"), mpmath.mpf(f"{y:.10g}")) for x, y in zip(xs, ys, strict=True)]

            def gradient(*at, points=points):
                orders = np.eye(len(at), dtype=int).tolist()
                return [
                    mpmath.diff(lambda *p: sum((exact_curve(x, *p) - y) ** 2 for x, y in points), at, o) for o in orders
                ]

            root = mpmath.findroot(gradient, values_in(reply["result"]), tol=1e-60)
            for shown, exact in zip(re.findall(r"= ([^,\]]+)", reply["result"]), root, strict=True):
                assert mpmath.mpf(shown) == mpmath.mpf(mpmath.nstr(exact, 25))


def test_polynomials_and_other_linear_models_are_numpys(server):
    for seed in range(40 * EFFORT):
        source = np.random.default_rng(seed)
        degree = seed % 6
        xs, ys = (as_typed(source.uniform(0.5, 5, 8 + seed % 40)) for _ in range(2))
        reply = server.call("compute", expr=f"polyfit({typed(xs)}, {typed(ys)}, {degree})")["structuredContent"]
        assert values_in(reply["result"]) == pytest.approx(np.polyfit(xs, ys, degree), rel=1e-7)
        other = fitted(server, "a*log(x) + b*sin(x) + c/x + x", xs, ys)
        design = np.column_stack([np.log(xs), np.sin(xs), 1 / xs])
        assert values_in(other["result"]) == pytest.approx(np.linalg.lstsq(design, ys - xs)[0], rel=1e-8)
        assert reply["check"]["status"] == other["check"]["status"] == "proved"


def test_interpolation_gives_a_polynomial_back(server):
    for seed in range(30 * EFFORT):
        source = np.random.default_rng(seed)
        coefficients = source.integers(-9, 10, 1 + seed % 8).tolist()
        xs = source.choice(np.arange(-20, 20), len(coefficients), replace=False).tolist()
        points = [[x, int(np.polyval(coefficients, x))] for x in xs]
        assert server.compute(f"interpolate({points}, 25)") == str(np.polyval(coefficients, 25))


def test_columns_of_a_large_file_are_fitted(server, tmp_path):
    source = np.random.default_rng(0)
    xs = as_typed(source.uniform(0, 10, 30_000))
    ys = as_typed(3 * np.exp(-0.4 * xs) + source.normal(0, 0.05, len(xs)))
    np.savetxt(tmp_path / "decay.csv", np.column_stack([xs, ys]), "%.10g", ",", header="t,y", comments="")
    files = {"d": "decay.csv"}
    curve = server.compute('fit(a*exp(-b*t), [a, b], t, d["t"], d["y"])', files=files)
    assert values_in(curve) == pytest.approx(optimize.curve_fit(lambda t, a, b: a * np.exp(-b * t), xs, ys)[0])
    cubic = server.compute('polyfit(d["t"], d["y"], 3)', files=files)
    assert values_in(cubic) == pytest.approx(np.polyfit(xs, ys, 3), rel=1e-9)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("a*x + b*x + c", "cannot tell a and b apart"),
        ("a*exp(b*x + c)", "cannot tell a and c apart"),
        ("a*log(x) + b*log(x^2) + c", "cannot tell a and b apart"),
        ("a + b*x + c*floor(x/10)", "do not fix c"),
        ("a + b*exp(c/(x - 2))", "at x = 2"),
    ],
)
def test_a_refusal_names_its_cause(server, model, words):
    reply = server.call("compute", expr=f"fit({model}, [a, b, c], x, [1, 2, 3, 4, 5], [2, 3, 5, 9, 15])")
    assert words in reply["structuredContent"]["error"]["message"]
