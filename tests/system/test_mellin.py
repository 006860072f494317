"""Integrals of seeded random products of special functions, judged by mpmath."""

import random

import mpmath
import pytest
import sympy

NAMES = {
    "e": sympy.E,
    "euler_gamma": sympy.EulerGamma,
    "hyper": sympy.hyper,
}
X = sympy.Symbol("x")
FUNCTIONS = [
    "sin(U)", "cos(U)", "exp(U)", "sinh(U)", "cosh(U)", "(1 + U)^(-2/3)", "(U + sqrt(1 + (U)^2))^(1/3)", "erf(U)",
    "erfc(U)", "Si(U)", "fresnelc(U)", "besselj(1/3, U)", "besseli(2, U)", "besselj(0, U)*besselj(1, U)",
    "besseli(0, U)^2", "sin(U)*besselj(0, U)", "cos(U)*besselj(1, U)", "airyai(U)", "airyai(-U)",
]  # fmt: skip
# These cancel the first term of the function's series, so that neither term has an integral alone.
DIFFERENCES = ["(1 - cos(U))/x", "(1 - besselj(0, U))/x^2", "(cosh(U) - 1)/x", "(erfc(U) - 1)/x"]


def read(text):
    return sympy.sympify(text, NAMES)


@pytest.mark.parametrize("seed", range(len(FUNCTIONS + DIFFERENCES)))
def test_a_product_has_the_integral_that_mpmath_finds(server, seed):
    rng = random.Random(seed)
    function = (FUNCTIONS + DIFFERENCES)[seed].replace("U", rng.choice(["x/2", "2*x/3", "x/3"]))
    weight, end = rng.choice([("exp(-2*x^2)", "inf"), ("sqrt(1 - x^2)", "1")])
    integrand = f"x^{rng.choice(['0', '1', '(1/3)'])}*{function}*{weight}"
    body = server.call("compute", expr=f"integrate({integrand}, x, 0, {end})")["structuredContent"]
    assert "." not in body["result"], (integrand, body)
    value = sympy.lambdify([], read(body["result"]), "mpmath")()
    with mpmath.workdps(10):
        expected = mpmath.quad(sympy.lambdify(X, read(integrand), "mpmath"), [0, 1] if end == "1" else [0, 1, 5])
    assert abs(value - expected) < 1e-8, (integrand, body)
