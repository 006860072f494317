"""Seeded rational and algebraic integrands, whose antiderivatives SymPy differentiates."""

import random

import mpmath
import pytest
import sympy
from sympy import Rational, sqrt

x, a = sympy.symbols("x a")
SEVENTEENTHS = (-75, -23, -6, 3, 11, 29, 88)


def polynomial(chance, *degrees):
    return sum(chance.choice([-3, -2, -1, 1, 2, 5, a]) * x**k for k in degrees)


SHAPES = {
    "powers of lines": lambda p: p(0, 1) ** 5 * p(0, 1) / (x + 7) ** 9,
    "repeated quadratic": lambda p: p(0, 1) ** 3 / (x**2 * p(0, 1, 2) ** 2),
    "binomial": lambda p: p(0, 1, 2) / p(0, 6),
    "biquadratic": lambda p: p(0, 1, 2) / p(0, 2, 4),
    "root of a quadratic": lambda p: sqrt(p(0, 1, 2)) / p(0, 1),
    "quadratic pole": lambda p: p(0, 1) / ((x**2 + 3) * sqrt(p(0, 2))),
    "roots of two lines": lambda p: sqrt(p(0, 1)) / (x * sqrt(x + 7)),
    "cube root": lambda p: p(0, 3) ** Rational(-1, 3) / (x**3 + 7),
    "nested root": lambda p: sqrt(2 + sqrt(p(0, 1))) / x,
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shape", SHAPES)
def test_slope_is_the_integrand(server, shape, seed):
    chance = random.Random(f"{shape} {seed}")
    f = SHAPES[shape](lambda *degrees: polynomial(chance, *degrees))
    text = server.compute(f"integrate({f}, x)")
    assert not text.startswith("!"), f
    slope = sympy.sympify(text, {"x": x, "a": a, "abs": lambda u: sqrt(u**2)}).diff(x)
    ours, theirs = (sympy.lambdify((x, a), g, "mpmath") for g in (slope, f))
    with mpmath.workdps(40):
        points = [(mpmath.mpf(k) / 17, mpmath.mpf(value)) for k in SEVENTEENTHS for value in (1.3, -0.7)]
        for point in [point for point in points if theirs(*point).imag == 0] or points:
            assert mpmath.almosteq(ours(*point), theirs(*point), 1e-20), (f, point)
