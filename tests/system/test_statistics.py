"""Seeded problems in distributions, random variables and data, judged by SciPy and NumPy."""

import itertools
import math
import random
from fractions import Fraction

import mpmath
import numpy
import pytest
import sympy
from scipy import integrate, stats


def positive(chance):
    return chance.randint(5, 80) / 10


def share(chance):
    return chance.randint(5, 95) / 100


def urn(chance):
    population = chance.randint(20, 3000)
    return population, chance.randint(5, population - 5), chance.randint(5, population - 5)


# Our name, random parameters, and SciPy's distribution for those.
CONTINUOUS = [
    ("normal", lambda c: (c.randint(-5, 5), positive(c)), stats.norm),
    ("uniform", lambda c: (-positive(c), positive(c)), lambda a, b: stats.uniform(a, b - a)),
    ("exponential", lambda c: (positive(c),), lambda rate: stats.expon(0, 1 / rate)),
    ("t", lambda c: (c.randint(5, 200),), stats.t),
    ("chi2", lambda c: (c.choice([c.randint(1, 30), c.randint(300, 9000)]),), stats.chi2),
    ("f", lambda c: (c.randint(2, 40), c.randint(9, 90)), stats.f),
    ("gamma", lambda c: (positive(c), positive(c)), lambda shape, scale: stats.gamma(shape, 0, scale)),
    ("beta", lambda c: (positive(c), positive(c)), stats.beta),
    ("lognormal", lambda c: (c.randint(-2, 2), share(c)), lambda mu, sigma: stats.lognorm(sigma, 0, math.exp(mu))),
    ("weibull", lambda c: (positive(c), positive(c)), lambda shape, scale: stats.weibull_min(shape, 0, scale)),
    ("cauchy", lambda c: (c.randint(-5, 5), positive(c)), stats.cauchy),
]
DISCRETE = [
    ("binomial", lambda c: (c.choice([c.randint(5, 50), c.randint(1000, 100_000)]), share(c)), stats.binom),
    ("poisson", lambda c: (c.choice([positive(c), c.randint(100, 9000)]),), stats.poisson),
    ("geometric", lambda c: (share(c),), stats.geom),
    ("negative_binomial", lambda c: (positive(c), share(c)), stats.nbinom),
    ("hypergeometric", urn, stats.hypergeom),
    ("discrete_uniform", lambda c: (c.randint(-9, 0), c.randint(1, 90)), lambda a, b: stats.randint(a, b + 1)),
    ("bernoulli_distribution", lambda c: (share(c),), stats.bernoulli),
]
FAMILIES = {family[0]: family for family in CONTINUOUS + DISCRETE}


def drawn(name, chance):
    _, parameters, theirs = FAMILIES[name]
    values = parameters(chance)
    return f"{name}({', '.join(map(str, values))})", theirs(*values)


def number(server, expr):
    text = server.compute(f"N({expr})")
    assert not text.startswith("!"), (expr, text)
    return float(Fraction(text))


def assert_near(server, expr, expected, tolerance=1e-9):
    assert number(server, expr) == pytest.approx(expected, rel=tolerance, abs=0 if expected else 1e-12), expr


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", FAMILIES)
def test_distributions(server, name, seed):
    chance = random.Random(f"{name} {seed}")
    d, theirs = drawn(name, chance)
    is_discrete = FAMILIES[name] in DISCRETE
    p = chance.choice([0.000137, 0.0251, 0.3141, 0.7071, 0.9753, 0.999863])
    assert_near(server, f"quantile({d}, {p})", theirs.ppf(p))
    x = int(theirs.ppf(p)) if is_discrete else float(f"{theirs.ppf(min(p, 0.99)):.6g}")
    assert_near(server, f"pdf({d}, {x})", theirs.pmf(x) if is_discrete else theirs.pdf(x))
    assert_near(server, f"cdf({d}, {x})", theirs.cdf(x))
    assert_near(server, f"1 - cdf({d}, {x})", theirs.sf(x))
    assert_near(server, f"probability(X > {x}, X ~ {d})", theirs.sf(x))
    if name != "cauchy":
        assert_near(server, f"mean({d})", theirs.mean())
        assert_near(server, f"stdev({d})", theirs.std())
        skewness = f"expectation((X - mean({d}))^3, X ~ {d})/stdev({d})^3"
        assert_near(server, skewness, float(theirs.stats("s")), 1e-7)


@pytest.mark.parametrize(
    ("d", "theirs", "x"),
    [
        ("normal(0, 1)", stats.norm(), 13),
        ("t(5)", stats.t(5), 10**8),
        ("chi2(101)", stats.chi2(101), 1000),
        ("f(5, 12)", stats.f(5, 12), 10**9),
        ("binomial(100000, 0.3)", stats.binom(100_000, 0.3), 32_000),
        ("poisson(5000)", stats.poisson(5000), 6000),
        ("hypergeometric(20000, 300, 500)", stats.hypergeom(20_000, 300, 500), 70),
    ],
)
def test_far_tails_keep_their_digits(server, d, theirs, x):
    assert theirs.sf(x) < 1e-35
    assert_near(server, f"1 - cdf({d}, {x})", theirs.sf(x))


@pytest.mark.parametrize("seed", range(4))
def test_incomplete_gamma_and_beta_functions_to_40_digits(server, seed):
    chance = random.Random(seed)
    for _ in range(6):
        a, b, x = (f"{chance.randint(1, 10 ** chance.randint(1, 4)) / 21:.2f}" for _ in range(3))
        z = f"{chance.uniform(0.001, 0.999):.3f}"
        order = f"{float(a) + 200:.2f}"
        with mpmath.workdps(60):
            for expr, expected in [
                (f"cdf(beta({a}, {b}), {z})", mpmath.betainc(a, b, 0, z, regularized=True)),
                (f"lowergamma({order}, {x})", mpmath.gammainc(order, 0, x)),
                (f"uppergamma({order}, {x})", mpmath.gammainc(order, x)),
            ]:
                assert abs(mpmath.mpf(server.compute(f"N({expr}, 40)")) / expected - 1) < 1e-39, expr


def random_condition(chance, depth=2):
    """In X, Y and Z. It reads the same in Python."""
    if depth > 0 and chance.random() < 0.6:
        left, right = random_condition(chance, depth - 1), random_condition(chance, depth - 1)
        return chance.choice(["({} and {})", "({} or {})", "({} and not ({}))"]).format(left, right)
    u, v = chance.sample("XYZ", 2)
    side = chance.choice(["{0}", "{0} + {1}", "2*{0} - {1}", "abs({0} - {1})", "max({0}, {1})", "min({0}, {1})"])
    return f"{side.format(u, v)} {chance.choice(['<', '<=', '>', '>=', '==', '!='])} {chance.randint(0, 4)}"


@pytest.mark.parametrize("seed", range(12))
def test_events_of_discrete_variables(server, seed):
    condition = random_condition(random.Random(seed))
    laws = stats.poisson(1.5), stats.geom(0.75), stats.binom(4, 0.4)
    tables = [list(enumerate(law.pmf(range(size)))) for law, size in zip(laws, (26, 32, 5), strict=True)]
    holds = eval(f"lambda X, Y, Z: {condition}")
    expected = sum(p * q * r for (x, p), (y, q), (z, r) in itertools.product(*tables) if holds(x, y, z))
    variables = "X ~ poisson(3/2), Y ~ geometric(3/4), Z ~ binomial(4, 2/5)"
    assert_near(server, f"probability({condition}, {variables})", expected)


@pytest.mark.parametrize("seed", range(8))
def test_events_of_mixed_variables(server, seed):
    condition = random_condition(random.Random(seed))
    points = stats.qmc.Sobol(3, seed=seed).random_base2(15).T
    values = stats.uniform(-1, 4).ppf(points[0]), stats.expon.ppf(points[1]), stats.binom(3, 0.5).ppf(points[2])
    expected = numpy.mean(list(map(eval(f"lambda X, Y, Z: {condition}"), *(each.tolist() for each in values))))
    variables = "X ~ uniform(-1, 3), Y ~ exponential(1), Z ~ binomial(3, 1/2)"
    assert number(server, f"probability({condition}, {variables})") == pytest.approx(expected, abs=2e-3), condition


@pytest.mark.parametrize("name", ["normal", "uniform", "exponential", "gamma", "lognormal"])
def test_means_of_functions(server, name):
    chance = random.Random(name)
    d, theirs = drawn(name, chance)
    strike = round(theirs.ppf(0.6), 2)
    low, high = theirs.support()
    above = integrate.quad(lambda x: (x - strike) * theirs.pdf(x), strike, high, epsrel=1e-11, epsabs=0)[0]
    below = integrate.quad(lambda x: (strike - x) * theirs.pdf(x), low, strike, epsrel=1e-11, epsabs=0)[0]
    assert_near(server, f"expectation(max(X - {strike}, 0), X ~ {d})", above)
    assert_near(server, f"expectation(abs(X - {strike}), X ~ {d})", above + below)
    assert_near(server, f"expectation(X, X ~ {d}, given=X > {strike})", strike + above / theirs.sf(strike))


@pytest.mark.parametrize("seed", range(5))
def test_data(server, seed):
    chance = random.Random(seed)
    size = chance.randint(2, 40)
    xs, ys = ([chance.randint(-20, 20) / 4 for _ in range(size)] for _ in range(2))
    p = share(chance)
    assert_near(server, f"quantile({xs}, {p})", numpy.quantile(xs, p))
    assert_near(server, f"covariance({xs}, {ys})", numpy.cov(xs, ys)[0, 1])
    assert_near(server, f"covariance({xs}, {ys}, population=true)", numpy.cov(xs, ys, ddof=0)[0, 1])
    values, counts = numpy.unique(xs, return_counts=True)
    assert list(map(float, sympy.sympify(server.compute(f"mode({xs})")))) == list(values[counts == counts.max()])
