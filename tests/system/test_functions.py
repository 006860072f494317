"""Seeded problems in implicit derivatives, series, coordinates, domains and polynomials, judged by SymPy."""

import random

import pytest
import sympy
from sympy import Rational, cos, exp, log, sin, sqrt
from sympy.calculus.util import continuous_domain

x, y, z, r, theta, phi = sympy.symbols("x y z r theta phi", real=True)
NAMES = {str(s): s for s in (x, y, z, r, theta, phi)} | {"e": sympy.E, "O": lambda _: 0}
POINT = dict(zip((x, y, z, r, theta, phi), (Rational(k, 11) for k in (3, 7, 5, 13, 9, 4)), strict=True))


def ask(server, expr):
    text = server.compute(expr)
    assert not text.startswith("!"), expr
    return sympy.sympify(text, NAMES)


def assert_close(ours, theirs):
    assert abs((ours - theirs).evalf(30, subs=POINT)) < 1e-20, (ours, theirs)


def smooth(chance, u, v):
    terms = [u * v, u**2, v**3, sin(u + v), exp(u * v), cos(u) * v, log(2 + u * v), sqrt(4 + u + v**2)]
    return sum(chance.choice([-3, -1, 1, 2]) * term for term in chance.sample(terms, 3))


@pytest.mark.parametrize("seed", range(8))
def test_implicit_derivatives(server, seed):
    f = smooth(random.Random(seed), x, y)
    slope = -f.diff(x) / f.diff(y)
    assert_close(ask(server, f"implicit_diff({f} = 1, y, x)"), slope)
    assert_close(ask(server, f"implicit_diff({f} = 1, y, x, 2)"), slope.diff(x) + slope * slope.diff(y))


@pytest.mark.parametrize("seed", range(6))
def test_series_in_two_variables(server, seed):
    chance = random.Random(seed)
    f, a, b = smooth(chance, x, y), chance.randint(0, 1), chance.randint(0, 2)
    terms = [
        f.diff(x, i).diff(y, j).subs({x: a, y: b})
        * (x - a) ** i
        * (y - b) ** j
        / sympy.factorial(i)
        / sympy.factorial(j)
        for i in range(4)
        for j in range(4 - i)
    ]
    assert_close(ask(server, f"multivariate_series({f}, [x, y], [{a}, {b}], 4)"), sum(terms))


@pytest.mark.parametrize(
    ("system", "names", "place"),
    [
        ("cylindrical", [r, phi, z], [r * cos(phi), r * sin(phi), z]),
        ("spherical", [r, theta, phi], [r * sin(theta) * cos(phi), r * sin(theta) * sin(phi), r * cos(theta)]),
    ],
)
def test_vector_operators_agree_with_cartesian_ones(server, system, names, place):
    chance = random.Random(system)
    moved = dict(zip((x, y, z), place, strict=True))
    steps = sympy.Matrix(place).jacobian(names)
    units = sympy.Matrix.hstack(
        *(column / sqrt(sympy.trigsimp(column.dot(column))) for column in map(steps.col, range(3)))
    )
    units = units.replace(sympy.Abs, lambda size: size)  # The point has r > 0 and sin(theta) > 0.
    f = smooth(chance, x, y) * z
    field = sympy.Matrix([x * y * z, x**2 - z, y**2 * x])
    slopes = field.jacobian([x, y, z])
    curl = sympy.Matrix([slopes[2, 1] - slopes[1, 2], slopes[0, 2] - slopes[2, 0], slopes[1, 0] - slopes[0, 1]])

    def local(vector):
        return list(units.T * vector.xreplace(moved))

    for op, subject, wanted in [
        ("gradient", f.xreplace(moved), local(sympy.Matrix([f.diff(v) for v in (x, y, z)]))),
        ("laplacian", f.xreplace(moved), [sum(f.diff(v, 2) for v in (x, y, z)).xreplace(moved)]),
        ("divergence", local(field), [slopes.trace().xreplace(moved)]),
        ("curl", local(field), local(curl)),
    ]:
        answer = ask(server, f'{op}({subject}, {names}, coordinates="{system}")')
        for ours, theirs in zip(answer if isinstance(answer, list) else [answer], wanted, strict=True):
            assert_close(ours, theirs)


@pytest.mark.parametrize("seed", range(12))
def test_domains(server, seed):
    chance = random.Random(seed)
    a, b, c = chance.sample(range(-3, 4), 3)
    inside = chance.choice([(x - a) * (x - b), (x - a) * (b - x), x - a, b - x])
    f = chance.choice([sqrt, log])(inside) + 1 / (x - c)
    condition = server.compute(f"domain({f}, x)")
    wanted = continuous_domain(f, x, sympy.S.Reals)
    for place in (Rational(k, 2) for k in range(-8, 9)):
        holds = eval(condition.replace(" = ", " == "), {"x": place, "true": True, "false": False})
        assert bool(holds) == (place in wanted), (f, place)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("legendre", sympy.legendre),
        ("hermite", sympy.hermite),
        ("laguerre", sympy.laguerre),
        ("chebyshev_t", sympy.chebyshevt),
        ("chebyshev_u", sympy.chebyshevu),
    ],
)
def test_orthogonal_polynomials(server, ours, theirs):
    for n in [0, 1, 2, 7, 20]:
        assert sympy.expand(ask(server, f"{ours}({n}, x)") - theirs(n, x)) == 0
