"""Differential equations of higher order, their series and recurrences, judged by mpmath and SymPy."""

import os
import random
import re

import mpmath
import pytest
import sympy

ROUNDS = 4 * int(os.environ.get("RECKON_TEST_EFFORT", "1"))
NAMES = vars(mpmath) | {
    "i": mpmath.j,
    "Ei": mpmath.ei,
    "uppergamma": mpmath.gammainc,
    "lowergamma": lambda s, z: mpmath.gammainc(s, 0, z),
}
x = sympy.Symbol("x")


def right_side(server, expr):
    body = server.call("compute", expr=expr)["structuredContent"]
    assert body.get("check", {}).get("status") in ("proved", "tested"), (expr, body)
    return body["result"].partition(" = ")[2].replace("^", "**")


def value(text, **values):
    return eval(re.sub(r"(?<![\w.])\d+", r"mpf(\g<0>)", text), NAMES, values)


def fraction(rng):
    return sympy.Rational(rng.choice([-5, -3, -2, -1, 1, 2, 3, 4]), rng.choice([1, 1, 2, 3]))


def bessel(rng):
    return fraction(rng) / x, fraction(rng) * x ** rng.choice([-1, 0, 1, 2]) + fraction(rng) / x**2


def kummer(rng):
    return fraction(rng) / x + fraction(rng), fraction(rng) / x


def gauss(rng):
    return (fraction(rng) + fraction(rng) * x) / (x * (1 - x)), fraction(rng) / (x * (1 - x))


def exponential(rng):
    return fraction(rng), fraction(rng) * sympy.exp(fraction(rng) * x) + fraction(rng)


def from_two_solutions(rng):
    u, v = (x + rng.randint(1, 3)) * sympy.exp(fraction(rng) * x), x ** fraction(rng)
    wronskian = u * v.diff(x) - v * u.diff(x)
    p = sympy.cancel(-wronskian.diff(x) / wronskian)
    return p, sympy.cancel(-(v.diff(x, 2) + p * v.diff(x)) / v)


@pytest.mark.parametrize("family", [bessel, kummer, gauss, exponential, from_two_solutions])
def test_a_general_solution_has_two_independent_parts_that_solve_the_equation(server, family):
    rng = random.Random(family.__name__)
    for _ in range(ROUNDS):
        p, q = family(rng)
        general = right_side(server, f"dsolve(y'' + ({p})*y' + ({q})*y = 0, y(x))")
        with mpmath.workdps(30):
            place = mpmath.mpf(7) / 23
            u, v = (
                list(mpmath.diffs(lambda t, c=c, text=general: value(text, x=t, C1=c, C2=1 - c), place, 2))
                for c in (0, 1)
            )
            for y in (u, v):
                residue = y[2] + value(str(p), x=place) * y[1] + value(str(q), x=place) * y[0]
                assert abs(residue) < 1e-18 * sum(map(abs, y)), (p, q, general)
            assert abs(u[0] * v[1] - u[1] * v[0]) > 1e-15 * abs(u[0] * v[1]), (p, q, general)


def test_a_series_has_the_derivatives_that_the_equation_gives(server):
    rng = random.Random(1)
    y, slope = sympy.symbols("y slope")
    for _ in range(ROUNDS):
        f = fraction(rng) * sympy.sin(y) + fraction(rng) * slope**2 + y * sympy.exp(x) + fraction(rng) * x
        start = {x: 0, y: 0, slope: fraction(rng)}
        written = str(f).replace("slope", "y'")
        got = right_side(server, f"dsolve_series([y'' = {written}, y(0) = 0, y'(0) = {start[slope]}], y(x))")
        term, want = y, 0
        for k in range(6):
            want += term.subs(start) * x**k / sympy.factorial(k)
            term = term.diff(x) + term.diff(y) * slope + term.diff(slope) * f
        assert sympy.sympify(got).removeO() == want, (f, got)


def test_a_forced_recurrence_has_the_terms_that_its_steps_give(server):
    rng = random.Random(2)
    for _ in range(ROUNDS):
        b, c, scale = (rng.choice([-2, -1, 1, 2, 3]) for _ in range(3))
        forcing = rng.choice(["n*sin(n)", "2**n*cos(pi*n/3)", "fibonacci(n)"])
        got = right_side(
            server, f"rsolve([a(n + 2) = {b}*a(n + 1) + {c}*a(n) + {scale}*{forcing}, a(0) = 1, a(1) = 0], a(n))"
        )
        with mpmath.workdps(40):
            terms = [1, 0]
            for n in range(12):
                terms.append(b * terms[-1] + c * terms[-2] + scale * value(forcing, n=n))
            assert mpmath.almosteq(value(got, n=mpmath.mpf(13)), terms[13], 1e-25, 1e-25), (b, c, forcing, got)
