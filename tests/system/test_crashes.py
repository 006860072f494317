"""No call crashes a worker, and none depends on the calls before it, its timeout or the load."""

import contextlib
import itertools
import random
import re

import pytest
from support import ROOT, Stdio, running

# Giac takes these to PARI, which the number theory uses too. The sum ends within the fuse even on a busy machine.
THROUGH_GIAC_TO_PARI = {
    "product((k^3 - 1)/(k^3 + 1), k, 2, inf)": "2/3",
    "N(sum(1/(k^4 + 1), k, 1, inf), 10)": "0.5784775797",
}
AFTER_GIAC = {
    "totient(10^18 + 1)": "989999010000000000",
    "factor(2^64 + 1)": "274177*67280421310721",
    "product(1 - 1/(4*k^2), k, 1, inf)": "2/pi",
}
# Each goes through several methods that give up, or that need forks, before it has its reply.
SEARCHING = [
    "integrate(x^2/(x*sin(x) + cos(x))^2, x)",
    "integrate(sqrt(x + sqrt(4 + x^2)), x)",
    "integrate(x^x, x)",
    "verify(x^4*y^2 + x^2*y^4 + 1 >= 3*x^2*y^2)",
    "solve(x*sin(x) = 1, x)",
]


@pytest.fixture
def watched(tmp_path):
    """A server whose log must tell of no crash, not even of one that another method made up for."""
    log = tmp_path / "log"
    with log.open("wb") as file, Stdio(stderr=file) as server:
        yield server
    assert not re.search("crashed|Sanitizer|runtime error", log.read_text())


@pytest.mark.parametrize("expr", AFTER_GIAC)
def test_giac_leaves_pari_usable(watched, expr):
    for first, result in THROUGH_GIAC_TO_PARI.items():
        assert watched.compute(first) == result
        assert watched.compute(expr) == AFTER_GIAC[expr]


@pytest.mark.parametrize("end", ["inf", "-inf"])
def test_a_range_from_an_infinity_to_itself_is_empty(watched, end):
    assert watched.compute(f"integrate(x, x, {end}, {end})") == "0"
    assert watched.compute(f"integrate(a*exp(x), x, {end}, {end})") == "0"
    assert watched.compute(f"nintegrate(sin(x), x, {end}, {end})") == "0"
    assert watched.compute(f"sum(k, k, {end}, {end})") == "0"
    assert watched.compute(f"product(k, k, {end}, {end})") == "1"
    assert watched.compute(f"minimize(x^2, x, {end}, {end})") == "!bad_input"


@pytest.mark.parametrize("op", ["integrate", "nintegrate", "sum", "product", "minimize", "maximize", "plot"])
def test_no_pair_of_infinite_bounds_crashes(watched, op):
    for low, high in itertools.product(["inf", "-inf", "i*inf", "a*inf", "1"], repeat=2):
        expr = f"{op}(x, x, {low}, {high})"
        assert watched.compute(expr, timeout=2) not in ("!engine_lost", "!internal"), expr


def examples():
    pages = [(ROOT / "docs" / name).read_text() for name in ("ops.md", "mathematics.md")]
    return dict(pair for page in pages for pair in re.findall(r"`([^`]+)`\s+gives\s+`([^`]+)`", page))


def test_neither_timeout_nor_load_changes_an_answer(watched):
    calls = [*examples(), *SEARCHING]
    expected = [watched.call("compute", expr=expr, timeout=600) for expr in calls]
    with contextlib.ExitStack() as load:
        for _ in range(8):
            # Each in a session of its own, or the scheduler would give all eight the share of one.
            load.enter_context(running(["timeout", "300", "sh", "-c", "while :; do :; done"], start_new_session=True))
        replies = [watched.call("compute", expr=expr, timeout=5) for expr in calls]
    in_time = [each for each in zip(calls, replies, expected, strict=True) if "out_of_time" not in str(each[1])]
    assert len(in_time) > len(calls) / 2
    for expr, reply, wanted in in_time:
        assert reply == wanted, expr


def test_the_order_of_calls_changes_no_answer(watched):
    calls = [*examples(), *THROUGH_GIAC_TO_PARI, *AFTER_GIAC] * 3
    assert len(calls) > 500
    random.Random(1).shuffle(calls)
    first_replies = {}
    for expr in calls:
        reply = watched.call("compute", expr=expr)
        assert not reply.get("isError"), expr
        assert reply == first_replies.setdefault(expr, reply), expr
