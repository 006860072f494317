"""ndsolve and nsolve on seeded random problems, against closed forms, mpmath and SciPy."""

import random
import re
from decimal import Decimal

import mpmath as mp
import numpy as np
import pytest
from official import Sheet, ref
from scipy.integrate import solve_bvp, solve_ivp
from support import Stdio, text_of

LORENZ = "[x' = 10*(y - x), y' = x*(28 - z) - y, z' = x*y - 8*z/3, x(0) = 1, y(0) = 1, z(0) = 1]"


@pytest.fixture(scope="module")
def reckon():
    with Stdio() as started, mp.workdps(40):
        yield started


@pytest.fixture
def draw(request):
    """A number with two decimals, which both sides read exactly."""
    source = random.Random(request.node.name)
    return lambda low, high: mp.mpf(source.randint(round(100 * low), round(100 * high))) / 100


def text(number):
    return f"({mp.nstr(number, 20)})"


def decimals(reckon, expr, **options):
    result = reckon.call("compute", expr=expr, **options)
    assert not result.get("isError"), (expr, text_of(result))
    assert result["structuredContent"]["check"]["status"] in ("tested", "proved")
    return [Decimal(value) for value in re.findall(r"= ([-\d.e+]+)", result["structuredContent"]["result"])]


def assert_digits(reckon, expr, truths, least=10, **options):
    """Each printed digit is right, and there are enough."""
    for shown, truth in zip(decimals(reckon, expr, **options), truths, strict=True):
        _, digits, exponent = shown.as_tuple()
        assert abs(mp.mpf(str(shown)) - truth) <= mp.mpf(10) ** exponent / 2, (expr, shown, truth)
        assert len(digits) >= least, (expr, shown)


def assert_close(reckon, expr, theirs, tolerance):
    ours = [float(value) for value in decimals(reckon, expr)]
    assert ours == pytest.approx(list(theirs), rel=tolerance, abs=tolerance), expr


def test_linear_systems_follow_the_matrix_exponential(reckon, draw):
    for round_ in range(30):
        a = mp.matrix([[draw(-2, 2) for _ in range(3)] for _ in range(3)])
        is_stiff = round_ % 2 == 1
        if is_stiff:
            a[0, 0] = -(10 ** (2 + round_ % 7))
            a[0, 1] *= -a[0, 0]
        start, end = (
            mp.matrix([draw(0.1, 2) for _ in range(3)]),
            draw(0.5, 4) * (1 if is_stiff else (-1) ** (round_ // 2)),
        )
        rows = [
            f"{u}' = " + " + ".join(f"{text(a[i, j])}*{v}" for j, v in enumerate("xyz")) for i, u in enumerate("xyz")
        ]
        rows += [f"{u}(0) = {text(start[i])}" for i, u in enumerate("xyz")]
        expr = f"ndsolve([{', '.join(rows)}], [x(t), y(t), z(t)], {text(end)})"
        assert_digits(reckon, expr, list(mp.expm(a * end) * start), least=9, digits=20)


def test_pendulums_follow_jacobis_function(reckon, draw):
    for _ in range(15):
        angle, end = draw(0.1, 3), draw(1, 30)
        k = mp.sin(angle / 2)
        truth = 2 * mp.asin(k * mp.ellipfun("cd", end, m=k * k).real)
        assert_digits(
            reckon,
            f"ndsolve([y'' + sin(y) = 0, y(0) = {text(angle)}, y'(0) = 0], y(t), {text(end)})",
            [truth],
            digits=20,
        )


def test_nonlinear_systems_agree_with_scipy(reckon, draw):
    for round_ in range(6):
        a, b, x0, end = (float(draw(0.5, 3)) for _ in range(4))
        mu = a * 10 ** (round_ % 4)
        expr = (
            f"ndsolve([x' = y, y' = {mu}*(1 - x^2)*y - x + cos({b}*t), x(0) = {1 + x0}, y(0) = 0], [x(t), y(t)], {end})"
        )

        def slopes(t, v, mu=mu, b=b):
            return [v[1], mu * (1 - v[0] ** 2) * v[1] - v[0] + np.cos(b * t)]

        assert_close(
            reckon, expr, solve_ivp(slopes, (0, end), [1 + x0, 0], "LSODA", rtol=1e-12, atol=1e-14).y[:, -1], 1e-8
        )


def test_narrow_pulses_are_not_stepped_over(reckon, draw):
    for round_ in range(12):
        at, height = draw(0.5, 9), 10 ** (1 + round_ % 4)
        c, width = text(at), mp.mpf(1) / height
        for forcing, area in [
            (f"heaviside(t - {c}) - heaviside(t - {c} - 1/{height})", 1),
            (f"piecewise((t - {c})^2 < 1/{height}^2, 1, 0)", 2),
            (f"max(0, 1 - {height}*abs(t - {c}))", 1),
            (f"({height}*(t - {c}))^2*exp(-({10 * height}*(t - {c}))^2)", mp.sqrt(mp.pi) / 2000),
            (f"heaviside(t - {c})*{height}*(t - {c})*exp(-{10 * height}*(t - {c}))", mp.mpf(1) / 100),
        ]:
            assert_digits(reckon, f"ndsolve([y' = {forcing}, y(0) = 0], y(t), 20)", [area * width], least=9)


def test_switches_of_the_states_are_located(reckon, draw):
    for round_ in range(12):
        speed, drag, end = draw(5, 30), draw(0.05, 0.5), draw(4, 8)
        limit, rate = mp.sqrt(10 / drag), mp.sqrt(10 * drag)
        truth = -limit * mp.tanh(rate * end - mp.atan(speed / limit))
        assert_digits(
            reckon, f"ndsolve([v' = -10 - {text(drag)}*v*abs(v), v(0) = {text(speed)}], v(t), {text(end)})", [truth]
        )
        margin = draw(0.1, 1) / 10 ** (1 + round_ % 6)
        above = f"[x'' = -1, z' = heaviside(x - 1/2 + {text(margin)}), x(0) = 0, x'(0) = 1, z(0) = 0]"
        assert_digits(reckon, f"ndsolve({above}, z(t), {text(end)})", [2 * mp.sqrt(2 * margin)], least=8)


def test_linear_boundary_problems_follow_closed_forms(reckon, draw):
    for round_ in range(10):
        left, right, x = draw(0.5, 2), draw(0.5, 2), draw(0.1, 0.9)
        ends = f"y(0) = {text(left)}, y(1) = {text(right)}"
        k = draw(1, 4)
        basis = mp.matrix([[f(k * place) for f in (mp.airyai, mp.airybi)] for place in (0, 1)])
        weights = mp.lu_solve(basis, [left, right])
        truth = weights[0] * mp.airyai(k * x) + weights[1] * mp.airybi(k * x)
        assert_digits(reckon, f"ndsolve([y'' = {text(k)}^3*x*y, {ends}], y(x), {text(x)})", [truth], digits=20)
        thin = draw(1, 9) / 10 ** (1 + round_ % 7)
        truth = left + (right - left) * mp.expm1(-x) / mp.expm1(-1 / thin)
        assert_digits(reckon, f"ndsolve([{text(thin)}*y'' + y' = 0, {ends}], y(x), {text(x * thin)})", [truth])


def test_nonlinear_boundary_problems_agree_with_scipy(reckon, draw):
    for _ in range(5):
        a, b, right = (float(draw(0.5, 3)) for _ in range(3))
        theirs = solve_bvp(
            lambda x, y, a=a, b=b: [y[1], a * y[0] ** 3 + b * y[1] - x],
            lambda first, last, right=right: [first[1], last[0] - right],
            np.linspace(0, 1, 9),
            np.ones((2, 9)),
            tol=1e-8,
            max_nodes=9999,
        )
        expr = f"ndsolve([y'' = {a}*y^3 + {b}*y' - x, y'(0) = 0, y(1) = {right}], [y(x), y'(x)], 0.4)"
        assert_close(reckon, expr, theirs.sol(0.4), 1e-7)


def lorenz_by_taylor_series(end):
    """In fixed point, with 40 digits and steps of 1/50."""
    one, terms = 10**40, 36
    state = [one] * 3
    for _ in range(50 * end):
        x, y, z = ([value] for value in state)
        for n in range(1, terms):
            xz, xy = (sum(p * q for p, q in zip(x, reversed(other), strict=True)) // one for other in (z, y))
            slopes = 10 * (y[-1] - x[-1]), 28 * x[-1] - xz - y[-1], xy - 8 * z[-1] // 3
            for series, slope in zip((x, y, z), slopes, strict=True):
                series.append(slope // (50 * n))
        state = [sum(series) for series in (x, y, z)]
    return [mp.mpf(value) / one for value in state]


def test_chaos_leaves_fewer_digits_and_then_none(reckon):
    for end, least in [(10, 12), (25, 6), (38, 2)]:
        assert_digits(reckon, f"ndsolve({LORENZ}, [x(t), y(t), z(t)], {end})", lorenz_by_taylor_series(end), least)
    assert re.search(
        r"No digit is left after about t = 4\d", text_of(reckon.call("compute", expr=f"ndsolve({LORENZ}, x(t), 100)"))
    )


def test_blow_up_is_placed(reckon, draw):
    for _ in range(5):
        start = draw(0.1, 3)
        reply = text_of(reckon.call("compute", expr=f"ndsolve([y' = 1 + y^2, y(0) = {text(start)}], y(t), 2)"))
        assert float(re.search(r"blows up at t = ([\d.]+),", reply)[1]) == pytest.approx(
            float(mp.acot(start)), rel=1e-9
        )


@pytest.mark.parametrize(
    ("equations", "words"),
    [
        ("[y'' = -k*y, y(0) = 1, y'(0) = 0]", "k has no value"),
        ("[y''' = y, y(1) = 1, y''(1) = 0]", "Give y'(1) too"),
        ("[y' = y, y(0) = 1, y(1) = 2]", "needs 1 condition, and has 2, on y(0), y(1)"),
        ("[y' = y, y(0) = 1, y'(0) = 2]", "fix y'(0)"),
        ("[y' = g(t), y(0) = 1]", "g(t) is not known"),
        ("[y' = sqrt(y), y(0) = 0]", "several solutions"),
        ("[y'' + y = 0, y(0) = 0, y(pi) = 0]", "no solution or many"),
        ("[y'' + exp(y) = 0, y(0) = 0, y(1) = 0]", "may have other solutions"),
    ],
)
def test_replies_name_what_is_amiss(reckon, equations, words):
    assert words in text_of(reckon.call("compute", expr=f"ndsolve({equations}, y(t), 1/2)"))


def test_systems_of_equations_agree_with_mpmath(reckon, draw):
    for round_ in range(20):
        a, b, c = draw(0.5, 3), draw(0.5, 3), draw(0.1, 0.9)
        expr = f"nsolve([4*x - cos(y*z) = {text(a)}, x^2 + 9*y + sin(z) = -{text(b)}, exp(x*y) + 6*z = -{text(c)}], [x, y, z], [0, 0, 0])"

        def gaps(x, y, z, a=a, b=b, c=c):
            return 4 * x - mp.cos(y * z) - a, x * x + 9 * y + mp.sin(z) + b, mp.exp(x * y) + 6 * z + c

        digits = 10 + round_
        assert_digits(reckon, expr, list(mp.findroot(gaps, (0, 0, 0))), least=digits, digits=digits)


def test_cells_take_a_value_as_a_number_and_plot_a_solution(reckon):
    sheet = Sheet(reckon)
    sheet["k"] = 2
    problem = {"equations": "[y' = -k*y, y(0) = 1]", "functions": "y(t)", "vars": {"k": ref("k")}}
    sheet.define("end", "ndsolve", **problem, at=1).define("twice", "compute", expr="2*a", vars={"a": ref("end")})
    assert float(sheet["twice"]["result"]) == pytest.approx(2 * np.exp(-2), rel=1e-10)
    sheet.define("curve", "ndsolve", **problem)
    sheet.define("picture", "plot", exprs=ref("curve"), var="t", lower=0, upper=1)
    assert "ends at (1, 0.13534)" in sheet["picture"]["result"]
