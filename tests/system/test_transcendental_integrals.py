"""Antiderivatives of seeded random transcendental integrands, judged by mpmath's quadrature."""

import random

import mpmath
import pytest
import sympy

X = sympy.Symbol("x")
NAMES = {"i": sympy.I, "e": sympy.E}
ENDS = (0.11, 0.19)  # No integrand below has a singular point near these.
DIGITS = 20


def harmonic(rng):
    a, b, k = rng.choice([-3, -1, 2]), rng.randint(1, 3), rng.randint(1, 3)
    amplitude = rng.choice([f"x^{k}*exp({a}*x)", f"1/(x + {b})^{k}", f"(x + {b})^({2 * k - 3}/2)"])
    return f"{amplitude}*{rng.choice(['sin', 'cos', 'cosh'])}({b}*x + {a})^{rng.randint(1, 3)}"


def wave_fraction(rng):
    wave = rng.choice(["sin", "cos", "tan", "sinh", "cosh", "exp"])
    return f"(x + {rng.randint(0, 2)})/({rng.choice([-3, 2, 4])} + {wave}(x))^{rng.randint(1, 2)}"


def inverse_function(rng):
    name, square = rng.choice([("asin", "1 - x^2"), ("acos", "1 - x^2"), ("asinh", "1 + x^2"), ("atan", "1 + x^2")])
    return f"x^({rng.randint(-2, 3)})*({square})^({rng.randint(-3, 2)}/2)*(2 + {name}(x))^{rng.randint(1, 2)}"


def logarithm(rng):
    inside = rng.choice(["3*x^2", "2 - x", "(x + 1)/(x + 3)"])
    return f"(x + {rng.randint(1, 4)})^({rng.randint(-3, 2)})*(1 + log({inside}))^{rng.randint(1, 2)}"


def inverse_exponential(rng):
    return f"x^({rng.randint(-2, 2)})*(2 - 2*x)^({rng.randint(-3, 3)}/2)*exp({rng.choice([-3, -1, 1, 2])}*atanh(x))"


@pytest.mark.parametrize("family", [harmonic, wave_fraction, inverse_function, logarithm, inverse_exponential])
def test_increments_agree_with_quadrature(server, family):
    rng = random.Random(1)
    for _ in range(4):
        text = family(rng)
        body = server.call("compute", expr=f"integrate({text}, x)")["structuredContent"]
        assert "result" in body, (text, body)
        f, found = (sympy.lambdify(X, sympy.sympify(each, NAMES), "mpmath") for each in (text, body["result"]))
        with mpmath.workdps(DIGITS):
            low, high = map(mpmath.mpf, ENDS)
            expected = mpmath.quad(f, [low, high], method="gauss-legendre")
            assert abs(found(high) - found(low) - expected) < 1e-10 * (1 + abs(expected)), (text, body["result"])
