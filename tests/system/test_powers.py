"""Seeded products of powers, and values of Appell's function, judged by mpmath."""

import random

import mpmath
import pytest
import sympy
from sympy import Rational

x, m, p = sympy.symbols("x m p")
EXPONENTS = {m: Rational(3, 7), p: Rational(-6, 5)}
PLACES = [Rational(k, 13) for k in (-40, -11, -2, 3, 9, 17, 50)]
DIGITS = 40


def read(text):
    assert not text.startswith("!"), text
    return sympy.sympify(text, {"i": sympy.I, "abs": sympy.Abs})


def as_function(e):
    return sympy.lambdify(x, e.subs(EXPONENTS), "mpmath")


def line(chance):
    return f"({chance.randint(1, 5)} + {chance.choice([-3, -1, 2, 7])}*x)"


def two_roots(chance):
    return (
        f"{line(chance)}^({chance.choice([-5, -3, 3])}/2)*(6 + x)^({chance.choice([-3, 1])}/2)*x^{chance.randint(0, 3)}"
    )


def root_and_pole(chance):
    return f"(x^2 + x + {chance.randint(1, 4)})^({chance.choice([-5, -1, 3])}/2)/{line(chance)}^{chance.randint(1, 3)}"


def repeated_factor(chance):
    return f"(x^2*{line(chance)})^({chance.choice([-3, 1, 3])}/2)*(x + 8)^{chance.randint(0, 2)}"


def binomial(chance):
    order = chance.choice(["m", "2", "-3"])
    return f"x^({order})*(2 + {chance.choice([-1, 3])}*x^({chance.choice(['2', '3', '-2', '1/2'])}))^p"


def two_symbolic_lines(chance):
    return f"{line(chance)}^m*(6 + x)^({chance.choice(['p', '-m - 3', '-2'])})*(x + 9)^{chance.randint(0, 2)}"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [two_roots, root_and_pole, repeated_factor, binomial, two_symbolic_lines])
def test_slopes_where_the_integrand_is_real(server, kind, seed):
    text = kind(random.Random(seed))
    integrand = as_function(read(text))
    antiderivative = as_function(read(server.compute(f"integrate({text}, x)")))
    with mpmath.workdps(DIGITS):
        places = [mpmath.mpf(place.p) / place.q for place in PLACES]
        real = [place for place in places if abs(mpmath.im(integrand(place))) < 1e-30]
        assert real
        for place in real:
            assert mpmath.almosteq(mpmath.diff(antiderivative, place), integrand(place), 1e-20), (text, place)


def appell(server, *arguments):
    return complex(read(server.compute(f"N(appell_f1({', '.join(arguments)}))")))


@pytest.mark.parametrize("seed", range(8))
def test_appell_function_against_its_double_series(server, seed):
    chance = random.Random(seed)
    upper = [chance.choice(["1/3", "-3/2", "2", "-2", "1", "7/2", "1/2 + i"]) for _ in range(3)]
    lower = chance.choice(["3/2", "1", "7/3", "-1/2"])
    near, far = chance.choice(["1/3", "-1/2", "1/4 + i/3"]), chance.choice(["-7", "3", "2 + i/10", "5 - i", "99/100"])
    arguments = [*upper, lower, *chance.sample([near, far], 2)]
    with mpmath.workdps(25):
        wanted = mpmath.appellf1(*(read(each)._to_mpmath(100) for each in arguments))
    assert appell(server, *arguments) == pytest.approx(complex(wanted), rel=1e-12)


@pytest.mark.parametrize("far", [("-1000", "-30"), ("2", "3"), ("2", "3 + i/100"), ("-5", "4 - i"), ("1", "-3")])
def test_appell_function_beyond_its_double_series(server, far):
    """By Euler's integral along the real line, where principal powers reach each cut from below."""
    with mpmath.workdps(25):
        u, v = (read(each)._to_mpmath(100) for each in far)
        breaks = sorted({0, 1, *(mpmath.re(1 / z) for z in (u, v) if mpmath.re(z) > 1)})
        third = mpmath.mpf(1) / 3
        integral = mpmath.quad(lambda t: t**0.5 * (1 - t) ** 0.25 * (1 - u * t) ** -third * (1 - v * t) ** 0.75, breaks)
        wanted = integral / mpmath.beta(1.5, 1.25)
    assert appell(server, "3/2", "1/3", "-3/4", "11/4", *far) == pytest.approx(complex(wanted), rel=1e-9)
