"""Seeded sums and products in closed form, against their terms as mpmath adds or multiplies them."""

import random

import mpmath
import pytest

NAMES = vars(mpmath) | {"i": mpmath.j, "abs": abs}
# An angle, and the range over which it makes a whole turn or half of one.
GRIDS = [
    ("2*pi*k/n", "0", "n - 1"),
    ("2*pi*k/n", "1", "n - 1"),
    ("pi*k/n", "0", "n"),
    ("pi*k/(n + 1)", "1", "n"),
    ("(2*k - 1)*pi/(2*n)", "1", "n"),
    ("2*pi*k/(2*n + 1)", "1", "n"),
]


def value(text, **at):
    return eval(text.replace("^", "**"), NAMES, {name: mpmath.mpf(number) for name, number in at.items()})


def assert_each_count(server, op, term, low, high):
    formula = server.compute(f"{op}({term}, k, {low}, {high})")
    assert not formula.startswith("!"), term
    for n in range(2, 9):
        terms = [value(term, k=k, n=n) for k in range(int(value(low, n=n)), int(value(high, n=n)) + 1)]
        total = mpmath.fsum(terms) if op == "sum" else mpmath.fprod(terms)
        assert complex(value(formula, n=n)) == pytest.approx(complex(total), rel=1e-9, abs=1e-9), (term, n)


@pytest.mark.parametrize("op", ["sum", "product"])
@pytest.mark.parametrize("grid", GRIDS)
def test_over_roots_of_unity(server, op, grid):
    chance = random.Random(op + str(grid))
    angle, low, high = grid
    term = f"cos({angle})/({chance.randint(3, 7)} + {chance.choice([-2, -1, 1, 2])}*cos({angle}))"
    assert_each_count(server, op, term, low, high)


@pytest.mark.parametrize("binomial", ["binomial(n - k, k)", "binomial(n, 2*k)", "binomial(n, 2*k + 1)"])
def test_recurrences_of_the_second_order(server, binomial):
    chance = random.Random(binomial)
    for base in chance.sample([-3, -1, 2, 3, 5, 6], 2):
        assert_each_count(server, "sum", f"({base})^k*{binomial}", chance.choice("01"), "floor(n/2)")


@pytest.mark.parametrize("wave", ["cos(k*x)", "k*sin(k*x)", "(-1)^k*cos(k*x)", "(-1)^k*k*sin(k*x)"])
def test_fourier_series(server, wave):
    chance = random.Random(wave)
    term = f"{wave}/(k^2 + {chance.choice([-3, -2, 1, 2, 5])})"
    first, x, count = chance.randint(0, 2), chance.uniform(1, 2), 300
    formula = server.compute(f"sum({term}, k, {first}, inf)")
    # Waves that are faded out smoothly leave next to no error.
    total = mpmath.fsum(value(term, k=k, x=x) * mpmath.erfc(12 * k / count - 6) / 2 for k in range(first, count))
    assert complex(value(formula, x=x)) == pytest.approx(complex(total), abs=1e-9), term
