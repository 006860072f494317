"""An antiderivative has a note just if it jumps. Whether it does is judged by mpmath's quadrature across the place."""

import mpmath
import pytest
import sympy

X = sympy.Symbol("x")
NAMES = {"abs": sympy.Abs, "i": sympy.I}
HALF_WIDTH = 0.25  # No other singular place is so near.


def as_function(text):
    return sympy.lambdify(X, sympy.sympify(text, NAMES), "mpmath")


@pytest.mark.parametrize(
    ("integrand", "place"),
    [
        ("1/sqrt(1 + 1/x^2)", 0),
        ("1/sqrt(1 + tan(x)^2)", mpmath.pi / 2),
        ("sin(x)/sqrt(1 + sec(x)^2)", mpmath.pi / 2),
        ("(1 + cos(x))^(1/3)", 0),
        ("(1 - cos(x))/x", 0),
        ("acot(x)^2", 0),
        ("x*sqrt(1 + x^2)", 0),
        ("(cos(x) - cos(2*x))/x", 0),
        ("1/(3*cos(x)^2 - 1)", mpmath.pi / 2),
        ("(x^2)^(1/3)/(1 + x^2)", -1),
        ("1/(x + sqrt(2 - x^2))", 1),
    ],
)
def test_a_jump_has_a_note(server, integrand, place):
    reply = server.call("compute", expr=f"integrate({integrand}, x)")
    primitive = as_function(reply["structuredContent"]["result"])
    low, high = mpmath.mpf(place) - HALF_WIDTH, mpmath.mpf(place) + HALF_WIDTH
    area = mpmath.quad(as_function(integrand), [low, place, high])
    jumps = abs(primitive(high) - primitive(low) - area) > 1e-6
    assert ("jump" in reply["content"][0]["text"]) == jumps


# The first for a < 0, at the poles of the tangent. The second at odd multiples of pi.
@pytest.mark.parametrize("integrand", ["1/(a*tan(x)^2 - 2)", "sin(x)/(a + b*sin(2*x))"])
def test_a_jump_for_some_parameters_has_a_note(server, integrand):
    assert "between its jumps" in server.call("compute", expr=f"integrate({integrand}, x)")["content"][0]["text"]
