"""Bad input and dying workers cost one clear error each, and nobody else's call."""

import os
import signal
from pathlib import Path

import pytest
from support import SLOW, busy_worker, children_of, is_gone, outcome, run, until


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b'{"jsonrpc": "2.0", "id": 1, ', -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff\xfe"}', -32700),
        (b"[" * 100_000, -32700),
        (b"42", -32600),
        (b'{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "nothing"}', -32601),
        (b" " * 17_000_000 + b"{}", -32600),
    ],
    ids=["malformed", "utf8", "nested", "scalar", "null-id", "method", "huge"],
)
def test_a_bad_message_gets_one_error(server, line, code):
    server.send(line)
    assert server.receive()["error"]["code"] == code
    assert server.compute("1 + 1") == "2"


@pytest.mark.parametrize(
    "expr",
    [
        "(" * 100_000 + "1" + ")" * 100_000,
        "[" * 100_000,
        "\\frac{" * 100_000,
        "-" * 100_000 + "1",
        "2" + "^2" * 100_000,
        "x" + "! " * 100_000,
        "9^9^9^9",
        "factor(2^1277 - 1)",
        "factorial(10^12)",
        "expand((a + b + c + d)^1000)",
        "N(pi, 10^9)",
        "identity(10^6)",
        "1+" * 4_300_000 + "1",
    ],
    ids=lambda expr: expr[:24],
)
def test_what_is_past_a_limit_is_refused(server, expr):
    assert server.compute(expr) == "!too_large"
    assert server.compute("1 + 1") == "2"


def test_slow_calls_delay_nobody_and_end_at_their_deadline(server):
    for name in "abcd":
        server.start(name, SLOW, timeout=6)
    assert server.compute("1 + 1") == "2"
    assert [outcome(server.receive()["result"]) for _ in "abcd"] == ["!out_of_time"] * 4


@pytest.mark.parametrize(("cause", "kind"), [(signal.SIGSEGV, "!internal"), (signal.SIGKILL, "!engine_lost")])
def test_a_crash_costs_one_call(server, cause, kind):
    server.start("slow", SLOW)
    os.kill(busy_worker(server.process.pid), cause)
    assert outcome(server.receive()["result"]) == kind
    assert server.compute("1 + 1") == "2"


def test_the_death_of_an_idle_worker_costs_nothing(server):
    assert server.compute("1") == "1"
    (worker,) = children_of(server.process.pid)
    os.kill(worker, signal.SIGKILL)
    until(lambda: is_gone(worker))
    assert server.compute("2") == "2"


def test_no_child_outlives_kill_9(server):
    server.start("slow", SLOW)
    server.start("forking", "integrate(sqrt(sqrt(sec(x) + 1) - sqrt(sec(x) - 1)), x)", timeout=100)
    busy_worker(server.process.pid)
    forks = until(lambda: [fork for worker in children_of(server.process.pid) for fork in children_of(worker)])
    family = children_of(server.process.pid) + forks
    server.process.kill()
    until(lambda: all(map(is_gone, family)))


def test_the_worker_is_confined(server):
    assert server.compute("1") == "1"
    worker = Path(f"/proc/{children_of(server.process.pid)[0]}")
    assert "Seccomp:\t2" in (worker / "status").read_text()
    settings = (worker / "environ").read_text().split("\0")[:-1]
    assert all(setting.endswith("_THREADS=1") or "glibc.malloc." in setting for setting in settings)
    assert all(str(fd.readlink()).startswith(("socket:", "/dev/null")) for fd in (worker / "fd").iterdir())
    assert "ok    confinement: no files, network or signals" in run("doctor").stdout


def test_nothing_carries_over_between_calls(server):
    assert server.compute("integrate(sqrt(a^2)*sin(x)^2, x, 0, pi)", assume="a > 0") == "pi*a/2"
    assert server.compute("integrate(sqrt(a^2)*sin(x)^2, x, 0, pi)") == "pi*abs(a)/2"
    assert server.compute("b", vars={"b": "1"}) == "1"
    assert server.compute("b") == "b"
