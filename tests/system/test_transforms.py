"""Impulses and transforms of seeded random signals, judged by SciPy, NumPy and SymPy."""

import random
from itertools import pairwise

import numpy as np
import pytest
import sympy
from scipy import integrate, signal

NAMES = {"i": sympy.I, "e": sympy.E, "heaviside": sympy.Heaviside, "dirac": sympy.DiracDelta, "abs": sympy.Abs}
T, W = sympy.symbols("t w")


def read(text):
    return sympy.sympify(text, NAMES)


def checked(server, expr):
    body = server.call("compute", expr=expr)["structuredContent"]
    assert body.get("check", {}).get("status") in ("proved", "tested"), (expr, body)
    return read(body["result"].rpartition(" = ")[2])


def quadrature(function, places):
    return sum(integrate.quad(function, a, b, complex_func=True, limit=200)[0] for a, b in pairwise(places))


def random_signal(rng):
    """With the places at which it may be rough."""
    a, b, c = rng.randint(1, 3), rng.randint(1, 4), rng.randint(-2, 2)
    envelope = rng.choice(
        [
            f"exp(-{a}*abs(t - {c}))",
            f"exp(-{a}*t)*heaviside(t - {c})",
            f"exp({a}*t)*heaviside({c} - t)",
            f"exp(-{a}*(t - {c})^2)",
            f"(heaviside(t - {c}) - heaviside(t - {c + b}))",
        ]
    )
    factor = rng.choice(["1", "t", f"(t^2 - {b})", f"cos({b}*t)", f"sin({b}*t + 1)"])
    return f"{envelope}*{factor}", [c, c + b]


def test_fourier_transforms_agree_with_quadrature(server):
    rng = random.Random(1)
    for _ in range(20):
        text, rough = random_signal(rng)
        f, w = sympy.lambdify(T, read(text)), rng.uniform(-3, 3)
        expected = quadrature(lambda t, f=f, w=w: f(t) * np.exp(-1j * w * t), [-45, *rough, 45])
        found = checked(server, f"fourier_transform({text}, t, w)")
        assert complex(found.subs(W, w)) == pytest.approx(expected, rel=1e-7, abs=1e-8), text


def random_denominator(rng):
    """Of a stable system, highest power first."""
    factors = [[1, rng.randint(1, 3)], [1, rng.randint(1, 3), rng.randint(1, 5)]]
    return np.polymul(rng.choice(factors), rng.choice([*factors, [1]]))


def polynomial(coefficients, variable):
    return " + ".join(f"({c})*{variable}^{k}" for k, c in enumerate(reversed(coefficients)))


def test_inverse_transforms_are_impulse_responses(server):
    rng = random.Random(2)
    times = np.linspace(0, 1.5, 4)
    for _ in range(10):
        below = random_denominator(rng)
        rest, direct = [rng.randint(1, 5) for _ in below[1:]], rng.randint(0, 3)
        above = np.polyadd(direct * below, rest)
        expected = signal.impulse((rest, below), T=times)[1][-1]
        for op, variable, own in [("inverse_laplace", "s", "s"), ("inverse_fourier_transform", "(i*w)", "w")]:
            expr = f"{op}(({polynomial(above, variable)})/({polynomial(below, variable)}), {own}, t)"
            found = checked(server, expr)
            assert found.coeff(sympy.DiracDelta(T)) == direct, expr
            assert complex(found.subs(T, times[-1])) == pytest.approx(expected, abs=1e-9), expr


def test_forced_equations_jump_at_the_impulse(server):
    rng = random.Random(3)
    for _ in range(10):
        m, c, k, push, place, start = (rng.randint(1, 4) for _ in range(6))
        state = [start, 0]
        for span in [(0, place), (place, 5)]:
            slope = lambda _, y, m=m, c=c, k=k: [y[1], (1 - c * y[1] - k * y[0]) / m]  # noqa: E731
            state = integrate.solve_ivp(slope, span, state, "DOP853", rtol=1e-10, atol=1e-12).y[:, -1] + [0, push / m]
        expr = f"dsolve([{m}*y'' + {c}*y' + {k}*y = 1 + {push}*dirac(t - {place}), y(0) = {start}, y'(0) = 0], y(t))"
        assert float(checked(server, expr).subs(T, 5)) == pytest.approx(state[0], abs=1e-7), expr


def test_integrals_of_impulses_agree_with_sympy(server):
    rng = random.Random(4)
    for _ in range(10):
        factor = rng.choice(["t^3 + 1", "exp(t)", "cos(t)"])
        text = f"({factor})*dirac({rng.choice([-3, -1, 1, 2])}*(t - {rng.randint(-3, 3)}))"
        expected = sympy.integrate(read(text), (T, -2, 2))
        assert float(checked(server, f"integrate({text}, t, -2, 2)")) == pytest.approx(float(expected)), text


def test_fourier_series_agree_with_quadrature(server):
    rng = random.Random(5)
    for _ in range(10):
        low, high, count, place = rng.randint(-3, -1), rng.randint(1, 3), rng.randint(0, 4), rng.uniform(-5, 5)
        text = (
            f"{rng.choice(['abs(t)', 'sign(t)', 'heaviside(t)', '1'])}*{rng.choice(['t', 't^2', 'exp(t)', 'sin(t)'])}"
        )
        f, rate = sympy.lambdify(T, read(text)), 2 * np.pi / (high - low)

        def against_kernel(t, f=f, rate=rate, count=count, place=place):
            return f(t) * np.cos(np.arange(-count, count + 1) * rate * (place - t)).sum()

        found = checked(server, f"fourier_series({text}, t, {low}, {high}, {count})")
        assert complex(found.subs(T, place)) == pytest.approx(quadrature(against_kernel, [low, 0, high]) / (high - low))


@pytest.mark.parametrize(("op", "judge"), [("dft", np.fft.fft), ("inverse_dft", np.fft.ifft)])
def test_discrete_transforms_agree_with_numpy(server, op, judge):
    rng = random.Random(6)
    for length in [1, 2, 3, 5, 7, 8, 12, 17, 64, 101]:
        items = [complex(rng.randint(-9, 9), rng.randint(-9, 9) * (length % 2)) for _ in range(length)]
        found = checked(server, f"{op}([{', '.join(f'{z.real:.0f} + {z.imag:.0f}*i' for z in items)}])")
        assert [complex(entry) for entry in found] == pytest.approx(list(judge(items)), abs=1e-11)


@pytest.mark.parametrize(
    ("expr", "said"),
    [
        ("laplace(exp(3*t)*sin(t) + t, t, s)", "re(s) > 3"),
        ("laplace(u(t), t, s)", "heaviside"),
        ("integrate(dirac(x), x, 0, 1)", "counts half"),
        ("dsolve([y' = dirac(t), y(0) = 0], y(t))", "just before"),
        ("fourier_transform(sign(t), t, w)", "principal value"),
        ("dft([cos(pi*k/10) for k in range(20)])", "below 1e-"),
    ],
)
def test_notes_state_conventions(server, expr, said):
    assert said in " ".join(server.call("compute", expr=expr)["structuredContent"]["notes"])
