"""Seeded first-order equations of each kind. Their answers through a start are judged by SciPy's integrator."""

import random

import pytest
import sympy
from scipy.integrate import solve_ivp

X, Y = sympy.symbols("x y")
NAMES = {"abs": sympy.Abs, "e": sympy.E, "i": sympy.I}
REACH = 0.02  # No seeded solution meets a pole so soon.

SLOPES = {
    "linear fraction": "({a}*x + y + {b})/(x - {c}*y + 20)",
    "homogeneous with a root": "(y + {a}*sqrt(x^2 + {c}*y^2))/x",
    "weighted homogeneous": "y*({a} + x^2*y)/(x*({c} + 3*x^2*y + 30))",
    "linear in x": "y/({c}*x + y^3 + 40)",
    "riccati with a known solution": "{a}*(y - x)^2 + {b}*(y - x)/x + 1",
    "riccati with series": "{a}*y^2 + {b}*x",
    "abel with a constant invariant": "x*(y^3 - {c}*y^2) + {a}*x*(y - {c})",
    "shifted parabola": "2*x + {a}*(y - x^2)^3 + {b}*(y - x^2)",
    "factor with three lines": "y*({c}*x + y + 20)/(x*(x + {c}*y - 20))",
}


@pytest.mark.parametrize("kind", SLOPES)
def test_solutions_follow_the_numerical_ones(server, kind):
    rng = random.Random(kind)
    for _ in range(2):
        a, b, x0, y0 = (rng.choice([-2, -1, 1, 2]) for _ in range(4))
        slope = SLOPES[kind].format(a=f"({a})", b=f"({b})", c=2 if "lines" in kind else rng.randint(1, 3))
        body = server.call("compute", expr=f"dsolve([y' = {slope}, y({x0}) = {y0}], y(x))")["structuredContent"]
        assert "result" in body, (slope, x0, y0, body)
        left, right = (sympy.sympify(side.replace("y(x)", "y"), NAMES) for side in body["result"].split(" = "))
        rate = sympy.lambdify((X, Y), sympy.sympify(slope))
        end = solve_ivp(rate, (x0, x0 + REACH), [float(y0)], rtol=1e-11, atol=1e-13).y[0, -1]
        gap, gap_beside = (abs((left - right).subs({X: x0 + REACH, Y: y}).evalf(20)) for y in (end, end + 1e-3))
        assert gap < 1e-5 * gap_beside, (slope, x0, y0, body["result"])
