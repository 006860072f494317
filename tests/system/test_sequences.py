"""Generating functions, recurrences, Z-transforms and polynomials modulo a prime, judged by SymPy and mpmath."""

import math
import os
import random
import re
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from sympy.polys.ring_series import rs_mul, rs_series_inversion

ROUNDS = 30 * int(os.environ.get("RECKON_TEST_EFFORT", "1"))
NAMES = vars(mpmath) | {
    "i": mpmath.j,
    "mod": lambda a, m: a % m,
    "uppergamma": mpmath.gammainc,
    "heaviside": lambda n: int(n >= 0),
    "dirac": lambda n: int(n == 0),
    "piecewise": lambda *parts: next((parts[k + 1] for k in range(0, len(parts) - 1, 2) if parts[k]), parts[-1]),
}


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(60):
        yield


def formula(text):
    """As a function of named arguments."""
    python = re.sub(r"\d+", r"mpf(\g<0>)", text).replace("^", "**").replace(" = ", " == ")
    code = compile(python, "formula", "eval")
    return lambda **values: eval(code, NAMES, {name: mpmath.mpmathify(value) for name, value in values.items()})


def is_close(got, want):
    return mpmath.almosteq(got, mpmath.mpmathify(want), 1e-25, 1e-30)


def ask(server, expr):
    """The result, without any left side, and its conditions."""
    body = server.call("compute", expr=expr)["structuredContent"]
    assert body.get("check", {}).get("status") in ("proved", "tested"), (expr, body)
    return re.sub(r"^\w\(n\) = ", "", body["result"]), body.get("conditions", [])


def written(coefficients, x):
    return "(" + " + ".join(f"({c})*{x}^({k})" for k, c in enumerate(coefficients)) + ")"


def random_ratio(source):
    """The coefficients of its numerator and denominator. Some poles are repeated, and some complex."""
    below = np.array([1], dtype=object)
    for _ in range(source.randint(1, 3)):
        factor = [1, source.randint(-3, 3), source.choice([-2, -1, 0, 0, 1, 2, 5])]
        for _ in range(source.choice([1, 1, 2])):
            below = np.convolve(below, np.array(factor, dtype=object))
    return [0] * source.choice([0, 0, 1, 4]) + [source.randint(1, 5) for _ in range(source.randint(1, 4))], list(below)


def impulse_response(above, below, count):
    ring, x = sympy.ring("x", sympy.QQ)
    p, q = (ring.from_list([int(c) for c in reversed(each)]) for each in (above, below))
    series = rs_mul(p, rs_series_inversion(q, x, count + 1), x, count + 1)
    return [int(series.get((k,), 0)) for k in range(count + 1)]


def test_polynomials_modulo_a_prime_agree_with_sympy(server):
    x = sympy.Symbol("x")
    for seed in range(ROUNDS):
        source = random.Random(seed)
        p = source.choice([2, 3, 7, 101, 2**89 - 1])
        shared, f, g = (
            sympy.Poly([1] + [source.randint(-9, 9) for _ in range(source.randint(1, 5))], x) for _ in range(3)
        )
        texts = [f"({shared.as_expr()})*({each.as_expr()})" for each in (f * 11, g * 13)]
        f, g = ((shared * each).set_modulus(p) for each in (f * 11, g * 13))
        both = ", ".join(texts)
        for call, want in [
            (f"gcd({both}", f.gcd(g)),
            (f"quo({both}, x", f.quo(g)),
            (f"rem({both}, x", f.rem(g)),
            (f"expand(({texts[0]})^3", f**3),
        ]:
            got = sympy.Poly(sympy.sympify(ask(server, f"{call}, modulus={p})")[0]), x)
            assert got.all_coeffs() == [int(c) % p for c in want.all_coeffs()], (call, p)


def test_coefficients_of_ratios_agree_with_sympy(server):
    for seed in range(ROUNDS):
        source = random.Random(seed)
        above, below = random_ratio(source)
        f = f"{written(above, 'x')}/{written(below, 'x')}"
        terms = impulse_response(above, below, 120)
        index = source.randint(0, 120)
        assert int(ask(server, f"coeff({f}, x, {index})")[0]) == terms[index], f
        general, conditions = ask(server, f"coeff({f}, x, n)")
        assert not re.search(r"\bi\b", general), f
        claimed = [n for n in range(-2, 25) if all(formula(c)(n=n) for c in conditions)]
        assert 0 <= claimed[0] <= len(above), f
        assert all(is_close(formula(general)(n=n), terms[n]) for n in claimed), f


def test_coefficients_of_other_functions_agree_with_mpmath(server):
    kernels = ["exp({a}*x)", "sqrt(1 + {a}*x)", "(1 - {a}*x)^(-1/3)", "log(1 + {a}*x)", "sin({a}*x)", "atan({a}*x)"]
    for seed in range(ROUNDS):
        source = random.Random(seed)
        kernel = kernels[seed % len(kernels)].format(a=source.choice(["2", "(-3)", "(1/2)"]))
        f = f"{written([source.randint(1, 4) for _ in range(source.randint(1, 3))], 'x')}*{kernel} + 1"
        terms = mpmath.taylor(lambda x, own=formula(f): own(x=x), 0, 8)  # noqa: B008
        index = source.randint(0, 8)
        assert is_close(formula(ask(server, f"coeff({f}, x, {index})")[0])(), terms[index]), f
        general, conditions = ask(server, f"coeff({f}, x, n)")
        claimed = [n for n in range(9) if all(formula(c)(n=n) for c in conditions)]
        assert len(claimed) > 4 and all(is_close(formula(general)(n=n), terms[n]) for n in claimed), f


def test_inverse_z_transforms_agree_with_sympy(server):
    for seed in range(ROUNDS):
        above, below = random_ratio(random.Random(-seed))
        f = f"{written(above, '(1/z)')}/{written(below, '(1/z)')}"
        sequence = ask(server, f"inverse_z_transform({f}, z, n)")[0]
        assert not re.search(r"\bi\b", sequence), f
        assert all(is_close(formula(sequence)(n=n), t) for n, t in enumerate(impulse_response(above, below, 20))), f


def test_z_transforms_are_their_sums(server):
    factors = [
        ["1", "n", "(n - 2)^2", "binomial(n, 3)"],
        ["1", "2^n", "(-1/3)^(n + 1)", "exp(-n)"],
        ["1", "1", "cos(2*n)", "sin(pi*n/3 + 1)", "sin(n)^2"],
        ["1", "1", "heaviside(n - 3)", "dirac(n - 2)", "(1 - heaviside(n - 4))"],
    ]
    for seed in range(ROUNDS):
        source = random.Random(seed)
        f = " + ".join("*".join(map(source.choice, factors)) for _ in range(source.randint(1, 2)))
        transform, conditions = ask(server, f"z_transform({f}, n, z)")
        z = mpmath.mpc(-9, 12)
        assert all(formula(c)(z=z) for c in conditions), f
        term = formula(f)
        assert is_close(formula(transform)(z=z), sum(term(n=n) / z**n for n in range(50))), f


def test_guesses_go_on_as_their_sources_do(server):
    for seed in range(ROUNDS):
        source = random.Random(seed)
        a, b, c = (source.randint(2, 6) for _ in range(3))
        term = [
            lambda n, a=a, b=b, c=c: a * n**3 - b * n + c,
            lambda n, a=a, b=b, c=c: a * n * (-b) ** n + c,
            lambda n, a=a, b=b, c=c: Fraction(n * n + a, b * n + c),
            lambda n, a=a, b=b: Fraction(a**n * math.comb(2 * n, n), n + b),
            lambda n, a=a, b=b: Fraction(math.factorial(n + a), b**n),
        ][seed % 5]
        guess = ask(server, f"find_sequence([{', '.join(str(term(n)) for n in range(1, 11))}], n)")[0]
        assert all(is_close(formula(guess)(n=n), term(n)) for n in range(1, 25)), (seed, guess)


def test_recurrences_that_divide_agree_with_recursion(server):
    for seed in range(ROUNDS):
        source = random.Random(seed)
        a, b, value, n = source.randint(1, 9), source.randint(2, 4), source.randint(0, 3), source.randint(1, 3)
        cost = source.choice(["1", "n", "3*n - 1", "n^2", "n*log(n)", "sqrt(n)"])
        problem = f"rsolve([T(n) = {a}*T(n/{b}) + {cost}, T({n}) = {value}], T(n))"
        solution, conditions = ask(server, problem)
        for _ in range(6):
            assert is_close(formula(solution)(n=n), value) and all(formula(c)(n=n) for c in conditions), problem
            n *= b
            value = a * value + formula(cost)(n=n)
        assert not all(formula(c)(n=n + 1) for c in conditions), problem


def test_recurrences_with_variable_coefficients_agree_with_recursion(server):
    ratios = ["2", "-1", "n + 1", "2*n + 1", "1/(n + 2)", "(n + 3)/(n + 1)", "3*(n + 2)"]
    for seed in range(ROUNDS):
        source = random.Random(seed)
        # The steps are u(n) = a(n + 1) - r(n)*a(n) and u(n + 1) = c*r(n + 1)*u(n).
        r, c = source.choice(ratios), source.choice([-2, 1, 3])
        later = r.replace("n", "(n + 1)")
        step = f"{1 + c}*({later})*a1 - ({c})*({later})*({r})*a0"
        values = [source.randint(-3, 3), source.randint(1, 3)]
        equation = step.replace("a1", "a(n + 1)").replace("a0", "a(n)")
        problem = f"rsolve([a(n + 2) = {equation}, a(0) = {values[0]}, a(1) = {values[1]}], a(n))"
        solution = formula(ask(server, problem)[0])
        for n in range(10):
            assert is_close(solution(n=n), values[n]), problem
            values.append(formula(step.replace("a1", "b").replace("a0", "a"))(n=n, a=values[n], b=values[n + 1]))
