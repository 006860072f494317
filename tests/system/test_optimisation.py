"""Random linear, integer, quadratic and nonlinear programs, beside SciPy."""

import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize
from support import Stdio

ERRORS = {2: "!undefined", 3: "-inf"}  # By SciPy's status.


def numbers(source, count, low, high):
    return [source.randint(low, high) for _ in range(count)]


def solve(server, size, cost, constraints, assume=""):
    """The value and the place as text, or the kind of the error; and the whole reply."""
    expr = f"x = [x_i for i in range({size})]; minimize({cost}, x, [{', '.join(constraints)}])"
    body = server.call("compute", expr=expr, assume=assume)["structuredContent"]
    if "error" in body:
        return "!" + body["error"]["kind"], [], body
    value, *place = body["result"][1:-1].split(", ")
    return value, [part.split(" = ")[1] for part in place], body


def exactly(texts):
    return np.array([Fraction(text) for text in texts])


@pytest.mark.parametrize("seed", range(4))
def test_linear_programs_agree_with_linprog(server, seed):
    source = random.Random(seed)
    seen = set()
    for _ in range(40):
        size = source.randint(2, 6)
        rows = [numbers(source, size, -3, 3) for _ in range(source.randint(1, 7))]
        limits, cost = numbers(source, len(rows), -3, 6), numbers(source, size, -3, 3)
        equations = [numbers(source, size, -2, 2) for _ in range(source.randint(0, 2))]
        totals = numbers(source, len(equations), -2, 4)
        bounds = [source.choice([(0, None), (0, None), (None, None), (-2, 3), (1, 1)]) for _ in range(size)]
        constraints = [f"{rows}*x <= {limits}", *([f"{equations}*x = {totals}"] if equations else [])]
        constraints += [f"x[{j}] >= {low}" for j, (low, _) in enumerate(bounds) if low is not None]
        constraints += [f"x[{j}] <= {high}" for j, (_, high) in enumerate(bounds) if high is not None]
        value, place, body = solve(server, size, f"dot({cost}, x)", constraints)
        # Its presolve cannot always tell an unbounded program from an infeasible one.
        peer = optimize.linprog(
            cost, rows, limits, equations or None, totals or None, bounds, options={"presolve": False}
        )
        seen.add(peer.status)
        assert value.startswith("!") or body["check"]["status"] == "proved"
        if peer.status in ERRORS:
            assert value == ERRORS[peer.status], constraints
        elif peer.status == 0:
            assert float(Fraction(value)) == pytest.approx(peer.fun, abs=1e-7), constraints
            assert all(rows @ exactly(place) <= limits)
            assert cost @ exactly(place) == Fraction(value)
    assert seen >= {0, 2, 3}


@pytest.mark.parametrize("seed", range(3))
def test_mixed_programs_agree_with_milp(server, seed):
    source = random.Random(seed)
    for _ in range(25):
        size = source.randint(2, 7)
        rows = [numbers(source, size, -9, 9) for _ in range(source.randint(1, 4))]
        highs, cost = numbers(source, len(rows), -5, 30), numbers(source, size, -9, 9)
        lows = [high - source.choice([0, 3, 100]) for high in highs]
        whole = [True] + [source.random() < 0.8 for _ in range(size - 1)]
        assume = ", ".join(f"x_{j} integer" for j in range(size) if whole[j])
        constraints = [f"{lows} <= {rows}*x <= {highs}", "-3 <= x <= 6"]
        value, _, body = solve(server, size, f"dot({cost}, x)", constraints, assume)
        options = {"mip_rel_gap": 0, "presolve": False}
        peer = optimize.milp(cost, integrality=whole, bounds=(-3, 6), constraints=(rows, lows, highs), options=options)
        if peer.status in ERRORS:
            assert value == ERRORS[peer.status], constraints
        else:
            assert float(Fraction(value)) == pytest.approx(peer.fun, abs=1e-4), constraints
            assert body["check"]["status"] == "proved"


def test_knapsacks_agree_with_dynamic_programming(server):
    source = random.Random(0)
    for _ in range(5):
        weights, values = numbers(source, 30, 10, 99), numbers(source, 30, 10, 99)
        best = [0] * (sum(weights) // 3 + 1)
        for weight, value in zip(weights, values, strict=True):
            best = [max(old, best[room - weight] + value if room >= weight else 0) for room, old in enumerate(best)]
        constraints = [f"dot({weights}, x) <= {len(best) - 1}", "0 <= x <= 1"]
        found, _, body = solve(server, 30, f"-dot({values}, x)", constraints, "x_i integer")
        assert (int(found), body["check"]["status"]) == (-best[-1], "proved")


def test_an_assignment_agrees_with_the_hungarian_method(server):
    source = random.Random(0)
    costs = [numbers(source, 12, 1, 99) for _ in range(12)]
    program = f"""c = {costs}; x = [[x_(i, j) for j in range(12)] for i in range(12)]
        minimize(sum(dot(c[i], x[i]) for i in range(12)), x,
                 [x >= 0, [sum(row) = 1 for row in x], [sum(column) = 1 for column in transpose(x)]])[0]"""
    assert int(server.compute(program)) == np.array(costs)[optimize.linear_sum_assignment(costs)].sum()


def test_exact_pivots_go_on_where_doubles_cannot_tell(server):
    """Scaling a column, or moving the origin, by 10^25 changes no optimal value."""
    source = random.Random(0)
    for _ in range(25):
        rows = [numbers(source, 3, -4, 9) for _ in range(4)]
        limits, cost = numbers(source, 4, -3, 20), numbers(source, 3, -9, 3)
        moved = "[x[0] + 10^25*x[1] - 10^25, x[1]/10^25 + 7, x[2]*10^25 + x[0]]"
        plain = solve(server, 3, f"dot({cost}, x)", [f"{rows}*x <= {limits}", "x >= 0"])
        hard = solve(server, 3, f"dot({cost}, {moved})", [f"{rows}*{moved} <= {limits}", f"{moved} >= 0"])
        assert hard[0] == plain[0]


def test_least_squares_in_a_box_agree_with_lsq_linear(server):
    source = random.Random(0)
    for _ in range(25):
        size = source.randint(2, 7)
        rows = [numbers(source, size, -5, 5) for _ in range(source.randint(2, 9))]
        wanted = numbers(source, len(rows), -9, 9)
        value, _, body = solve(server, size, f"sum(r^2 for r in {rows}*x - {wanted})", ["0 <= x <= 1"])
        peer = optimize.lsq_linear(np.array(rows, float), wanted, (0, 1), method="bvls")
        assert float(Fraction(value)) == pytest.approx(2 * peer.cost, abs=1e-7)
        assert body["check"]["status"] == "proved"


@pytest.mark.parametrize("terms", ["x**3 y**3 x*y x**2*y y x", "sin(2*x) cos(3*y) x*y exp(x/2) sin(x+y) y**2"])
def test_optima_in_a_box_agree_with_a_refined_grid(server, terms):
    source = random.Random(0)
    for _ in range(3):
        formula = " + ".join(f"{source.choice([-3, -2, -1, 1, 2, 3])}*{term}" for term in terms.split())

        def cost(place, formula=formula):
            return eval(formula, vars(np) | {"x": place[0], "y": place[1]})

        grid = np.mgrid[-2:2:201j, -1:2:151j].reshape(2, -1)
        peer = optimize.minimize(cost, grid[:, cost(grid).argmin()], bounds=[(-2, 2), (-1, 2)])
        expr = f"N(minimize({formula}, [x, y], [-2 <= x <= 2, -1 <= y <= 2])[0])"
        body = server.call("compute", expr=expr)["structuredContent"]
        assert float(body["result"]) == pytest.approx(peer.fun, abs=1e-6), formula
        assert "complete" not in body


def test_a_local_optimum_says_so(server):
    body = server.call("compute", expr="minimize(x*sin(x*y) + x^2/10 + y^2/10, [x, y])")["structuredContent"]
    assert body["complete"] is False
    assert "local" in body["notes"][-1]


def test_a_matrix_comes_from_a_file():
    Path("plant.csv").write_text("chairs,tables,hours\n1,2,14\n3,1,17\n")
    program = """x = [x_i for i in range(2)]; A = transpose([d[j] for j in range(2)])
        maximize(dot([5, 4], x), x, [A*x <= d["hours"], x >= 0])"""
    with Stdio() as server:
        assert server.compute(program, files={"d": "plant.csv"}) == "[40, x_0 = 4, x_1 = 5]"
