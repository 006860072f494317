"""Z3 works in the confined worker, and only a call that needs it pays for it."""

from pathlib import Path

from support import children_of

NEEDS_Z3 = "verify(floor(x) + floor(y) <= floor(x + y))"


def workers_with_z3(server):
    return [pid for pid in children_of(server.process.pid) if "libz3" in Path(f"/proc/{pid}/maps").read_text()]


def test_plain_calls_do_not_load_z3(server):
    assert server.compute("1 + 1") == "2"
    assert server.compute("verify(x^2 + y^2 >= 2*x*y)") == "true"
    assert not workers_with_z3(server)


def test_z3_proves_in_a_confined_worker_that_is_then_kept(server):
    assert "trusting Z3" in server.call("compute", expr=NEEDS_Z3)["structuredContent"]["check"]["method"]
    (worker,) = workers_with_z3(server)
    status = Path(f"/proc/{worker}/status").read_text()
    assert "Seccomp:\t2" in status
    assert "Threads:\t1" in status
    assert all(str(fd.readlink()).startswith(("socket:", "/dev/null")) for fd in Path(f"/proc/{worker}/fd").iterdir())
    assert server.compute("verify(x + y <= 1.41421356)", assume="x^2 + y^2 = 1") == "false"
    assert server.compute(NEEDS_Z3) == "true"
    assert workers_with_z3(server) == [worker]
