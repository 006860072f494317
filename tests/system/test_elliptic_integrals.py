"""Seeded elliptic integrands, and values on the cuts, judged by mpmath."""

import random
import re

import mpmath
import pytest

NAMES = {
    name: getattr(mpmath, name) for name in "sqrt sin cos tan cot sec csc sinh cosh tanh sech asin atan atanh".split()
}
NAMES |= {
    "elliptic_f": mpmath.ellipf,
    "elliptic_e": mpmath.ellipe,
    "elliptic_pi": mpmath.ellippi,
    "pi": mpmath.pi,
    "i": 1j,
}
SEVENTEENTHS = (-75, -23, 3, 29, 88)

# Each # is a small number, or the parameter.
SHAPES = (
    "sqrt(# + x)/(sqrt(# - 7*x)*sqrt(1 + 11*x))",
    "1/sqrt((# + x)*(# - 7*x)*(1 + 11*x)*(13 + x))",
    "sqrt(# + 7*x^2)/sqrt(1 + #*x^2)",
    "x^2/sqrt(# + #*x^2 + 7*x^4)",
    "sqrt(# + x)/sqrt(7 + x + x^2)",
    "sin(x)*sqrt(# + 7*sin(x))",
    "(# + cos(x))^2*sqrt(#*sec(x))",
    "1/(sqrt(cos(x))*sqrt(# + 7*cos(x)))",
    "sqrt(# + 7*cosh(x))",
)


def value_of(text, **values):
    exact = "".join(f"mpf({part})" if part.isdigit() else part for part in re.split(r"(\d+)", text))
    return eval(exact.replace("^", "**"), NAMES | {"mpf": mpmath.mpf}, values)


@pytest.mark.parametrize("shape", SHAPES)
def test_slope_is_the_integrand(server, shape):
    chance = random.Random(shape)
    f = re.sub("#", lambda _: chance.choice(["(-3)", "(-2)", "2", "5", "a"]), shape)
    text = server.compute(f"integrate({f}, x)")
    assert "elliptic_" in text, f
    with mpmath.workdps(40):
        step = mpmath.mpf(10) ** -12
        for x, a in [(mpmath.mpf(k) / 17, mpmath.mpf(a)) for k in SEVENTEENTHS for a in (1.3, -0.7)]:
            slope = (value_of(text, x=x + step, a=a) - value_of(text, x=x - step, a=a)) / (2 * step)
            wanted = value_of(f, x=x, a=a)
            assert wanted.imag != 0 or mpmath.almosteq(slope, wanted, 1e-15), (f, x, a)


@pytest.mark.parametrize(
    "call",
    [
        "elliptic_f(asin(3), 1/2)",
        "elliptic_e(asin(-3), 1/2)",
        "elliptic_e(asin(2), -3)",
        "elliptic_pi(1/3, asin(3), 1/2)",
        "elliptic_pi(2, 1, 1/2)",
        "elliptic_pi(1/3, 4, 1/2)",
        "elliptic_pi(3 + i, 1, 4 - i)",
    ],
)
def test_value_on_a_cut_is_that_of_mpmath(server, call):
    with mpmath.workdps(15):
        wanted = value_of(call)
    ours = complex(server.compute(f"N({call})").replace(" ", "").replace("*i", "j"))
    assert ours == pytest.approx(complex(wanted), rel=1e-10)
