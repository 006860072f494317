"""Each limit of docs/mathematics.md can be reached, and what is past it is too_large and not out_of_time."""

import json
import math
import time

import pytest
from support import BIN, Stdio, configured, outcome

# The sanitizers take several times the time and the memory, and lift the limit on memory.
at_full_speed = pytest.mark.skipif("sanitizers" in BIN.parent.name, reason="needs a release build")
# Where the point is memory or a method, so that a busy machine does not fail the test.
AMPLE_SECONDS = 100


@pytest.fixture
def server():
    """One that turns no call into a job, however busy the machine is."""
    with Stdio(*configured("[server]\ndetach_after = 0\n")) as started:
        yield started


def curves(count):
    return f"plot([{', '.join(f'x + {k}' for k in range(count))}], x, 0, 1)"


@at_full_speed
def test_all_roots_at_degree_1000():
    with Stdio(*configured("[server]\nmax_result_size = 0\ndetach_after = 0\n")) as server:
        reply = server.call("compute", expr="solve(x^1000 - x - 1 = 0, x)", timeout=AMPLE_SECONDS)["structuredContent"]
    assert reply["result"].startswith("[x = root_of(z^1000 - z - 1, -0.99")
    assert reply["result"].count("root_of") == 1000
    assert reply["complete"] and reply["check"]["status"] != "unchecked"


@at_full_speed
def test_a_semiprime_of_67_digits(server):
    p, q = 2 * 10**33 + 17, 3 * 10**33 + 149
    assert server.compute(f"factor({p * q})", timeout=AMPLE_SECONDS) == f"{p}*{q}"


def test_a_longer_number_whose_factor_the_search_finds(server):
    p, q = 1238926361552897, (2**256 + 1) // 1238926361552897
    assert server.compute("factor(2^256 + 1)") == f"{p}*{q}"


@at_full_speed
def test_a_matrix_of_four_million_entries(server):
    assert server.compute("det(identity(2000))") == "1"


@at_full_speed
def test_a_polynomial_of_nearly_500000_terms(server):
    assert math.comb(56 + 4, 4) < 500_000 < math.comb(57 + 4, 4)
    reply = server.call("compute", expr="expand((a + b + c + d + 1)^56)", timeout=AMPLE_SECONDS)
    assert outcome(reply).startswith("a^56 + 56*a^55*b + ")


@at_full_speed
def test_a_sum_of_a_million_terms(server):
    total = sum(k * k % 7 for k in range(1, 10**6 + 1))
    assert server.compute("sum(mod(k^2, 7), k, 1, 10^6)", timeout=AMPLE_SECONDS) == str(total)


def test_primes_are_counted_to_the_limit(server):
    assert server.compute("prime_count(10^11)") == "4118054813"
    assert server.compute("prime_count(nth_prime(4*10^9) - 1)") == str(4 * 10**9 - 1)


def test_twenty_curves(server):
    assert not server.call("compute", expr=curves(20)).get("isError")


@pytest.mark.parametrize(
    "expr",
    [
        "solve(x^1001 - x - 1 = 0, x)",
        "factor(next_prime(3*10^49)*next_prime(8*10^49))",
        "is_prime(2^86243 - 1)",
        "next_prime(10^3500)",
        "det(identity(2001))",
        "expand((a + b + c + d + 1)^57)",
        "expand((1 + x + x^2)^20000)",
        "expand((a + b + c + 1)^40*(p + q + r + 1)^40)",
        "sum(mod(k^2, 7), k, 1, 10^6 + 1)",
        curves(21),
    ],
    ids=lambda expr: expr[:32],
)
def test_past_a_limit(server, expr):
    assert server.compute(expr) == "!too_large"


@pytest.mark.parametrize("timeout", [5, 600])
def test_the_timeout_moves_no_limit(server, timeout):
    for expr in ["is_prime(2^86243 - 1)", "prev_prime(10^3501)"]:
        assert server.compute(expr, timeout=timeout) == "!too_large"


@pytest.mark.parametrize(
    "expr",
    [
        pytest.param("factor(next_prime(3*10^35)*next_prime(8*10^35))", marks=at_full_speed),
        "is_prime(2^65536 + 1)",
        "next_prime(10^3499)",
    ],
)
def test_work_that_cannot_fit_is_not_started(server, expr):
    timeout, started = 25, time.monotonic()
    assert server.compute(expr, timeout=timeout) == "!out_of_time"
    assert time.monotonic() - started < timeout


def test_the_echo_of_long_data_keeps_its_ends_and_its_length(server):
    xs = list(range(200))
    ys = [3 * x - 2.5 for x in xs]
    reply = server.call("compute", expr=f"linear_fit({xs}, {ys})")["structuredContent"]
    assert reply["result"] == "[3, -2.5]"
    assert reply["input"] == (
        "linear_fit([0, 1, 2, ... 194 more ..., 197, 198, 199], [-2.5, 0.5, 3.5, ... 194 more ..., 588.5, 591.5, 594.5])"
    )


def test_a_cell_does_not_repeat_its_data(server):
    points = {"xs": list(range(200)), "ys": [x * x / 8 for x in range(200)]}
    session = server.call("session_open", kind="generic")["structuredContent"]["sessionId"]
    server.call("session_define", sessionId=session, cell="line", op="linear_fit", args=points)
    reply = server.call("session_get_cell", sessionId=session, cell="line")["structuredContent"]
    assert "... 194 more ..." in json.dumps(reply)
    assert len(json.dumps(reply)) < 600


def test_the_echo_of_formulas_stays_whole(server):
    powers = f"[{', '.join(f'x^{k}' for k in range(2, 30))}]"
    assert server.call("compute", expr=powers)["structuredContent"]["input"] == powers


@pytest.mark.parametrize(
    ("polynomial", "degree"),
    [("x^25 - 10^50*pi*x^24 + 1", 25), ("x^6 + exp(-90)*x + 1", 6), ("x^6 - x - 1 + i/10^60", 6)],
)
def test_a_root_with_a_tiny_part_is_not_lost(server, polynomial, degree):
    assert server.compute(f"solve({polynomial} = 0, x)").count("x = ") == degree


def test_a_root_on_an_axis_or_very_near_one_is_not_left_out(server):
    assert server.compute("solve(z^3 + (1 - 5*i)*z^2 - 2*(5 + i)*z + 8*i = 0, z)").count("z = ") == 3
    for equations, count in [("x^6 + exp(-9000)*x + 1 = 0", 6), ("x^5 - pi*x + 1 + i/10^700 = 0", 5)]:
        result = server.compute(f"solve([{equations}, y = 2*x], [x, y])")
        assert result == "!unable" or result.count("x = ") == count
