"""Antiderivatives of seeded random functions of waves, judged by mpmath for either sign of each parameter."""

import os
import random
import re

import mpmath
import pytest

ROUNDS = 6 * int(os.environ.get("RECKON_TEST_EFFORT", "1"))
# In these, S and C are a sine and a cosine, W is any wave, and V is one of those that make 1 + V a square.
SHAPES = [
    "S^({m})*C^({n})*(a + b*W)^2",
    "S^({m})*C^({n})/(a + b*W)^{k}",
    "S^({m})*C^({n})/(a - a*W)^{k}",
    "S^({m})*C^({n})/(a + b*W^2)",
    "(2 + S)/(a + b*C + 3*S)^{k}",
    "S^({m})*C^({n})*(a + a*V)^({half})",
    "(a - a*V)^({half})*(b*V)^({other_half})",
    "(a + a*V)^({half})/(b + 2*V)^{k}",
    "(S/C)^({m})*(a + b*S/C)^({half})",
]


def random_integrand(shape, rng):
    kind = rng.choice(["", "h"])
    angle = rng.choice(["x", "2*x + 1", "1 - x/3"])
    names = {
        "S": "sin",
        "C": "cos",
        "W": rng.choice(["sin", "cos", "tan", "cot", "sec", "csc"]),
        "V": rng.choice(["cos", "sec"] if kind else ["sin", "cos", "sec", "csc"]),
    }
    halves = [f"{rng.choice([-3, -1, 1, 3])}/2" for _ in range(2)]
    powers = {"m": rng.randint(-2, 3), "n": rng.randint(-2, 3), "k": rng.randint(1, 2)}
    text = shape.format(half=halves[0], other_half=halves[1], **powers)
    return re.sub("[SCWV]", lambda letter: f"{names[letter[0]]}{kind}({angle})", text)


def function_of(text):
    exact = re.sub(r"\b\d+\b", r"mpf(\g<0>)", text).replace("^", "**")
    return eval(f"lambda x, a, b: {exact}", vars(mpmath) | {"i": mpmath.j})


@pytest.mark.parametrize("shape", SHAPES)
def test_the_slope_is_the_integrand_wherever_that_is_real(server, shape):
    compared = 0
    for seed in range(ROUNDS):
        rng = random.Random(f"{shape} {seed}")
        integrand = random_integrand(shape, rng)
        result = server.compute(f"integrate({integrand}, x)")
        assert not result.startswith("!"), integrand
        wanted, found = function_of(integrand), function_of(result)
        with mpmath.workdps(50):
            step = mpmath.mpf(10) ** -15
            for _ in range(12):
                x, a, b = (mpmath.mpf(rng.uniform(-4, 4)) for _ in range(3))
                value = wanted(x, a, b)
                if abs(value.imag) <= step * abs(value):
                    slope = (found(x + step, a, b) - found(x - step, a, b)) / (2 * step)
                    assert mpmath.almosteq(slope, value, step), (integrand, result, x, a, b)
                    compared += 1
    assert compared >= 2 * ROUNDS
