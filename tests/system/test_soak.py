"""Twenty clients mix every tool, while workers and kernels are killed and connections drop.
They also send large values, snapshots, batches and uploads that pause.

RECKON_SOAK_SECONDS sets the length.
"""

import contextlib
import json
import os
import random
import re
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engines import descendants, need
from memory import TreePeak, megabytes_in
from oauth import Server, accounts, bearer
from support import until

SECONDS = float(os.environ.get("RECKON_SOAK_SECONDS", 30))
NAMES = [f"user{k}" for k in range(20)]
WITH_SAGE = NAMES[:4]  # Each has a template of its own.
BUDGET_MB = 3072
LARGE = {"v": 1, "kind": "generic", "free": {f"c{k}": [k] * 40_000 for k in range(10, 50)}, "defines": []}
PATH_GRAPH = "\n".join(f"{k} {k + 1}" for k in range(999))
ALLOWED = {"engine_lost", "out_of_time", "cancelled", "too_large", "unable", "not_found"}


class Client:
    def __init__(self, server, name):
        self.server, self.name, self.token = server, name, bearer(name)
        self.random, self.cells, self.outcomes = random.Random(name), {}, Counter()
        until(lambda: server.rpc(self.token).status == 200)
        self.session = json.loads(self.call("session_open", kind="graph-theory", capabilities=["code"]))

    def call(self, tool, **arguments):
        """Its text, or None if it failed in a way that the killing explains."""
        reply = self.server.rpc(self.token, "tools/call", name=tool, arguments=arguments).json
        if "error" in reply:
            assert "memory_mb" in reply["error"]["message"], reply
            self.outcomes[tool, "no memory"] += 1
            return None
        result = reply["result"]
        text, body = result["content"][0]["text"], result.get("structuredContent", {})
        assert set(re.findall(r"user\d+", text)) <= {self.name}, text
        if body.get("status") == "running":
            return self.call(self.random.choice(["job_wait"] * 5 + ["job_cancel"]), job_id=body["job_id"]) and None
        kind = body["error"]["kind"] if result.get("isError") else "ok"
        assert kind == "ok" or kind in ALLOWED, text
        self.outcomes[tool, kind] += 1
        return text if kind == "ok" else None

    def expect(self, start, tool, **arguments):
        text = self.call(tool, **arguments)
        assert text is None or text.startswith(start), text

    def use_cells(self, n):
        cell = f"c{n % 20}"
        assert self.call("session_set_cell", **self.session, cell=cell, value=[self.name, n])
        self.cells[cell] = [self.name, n]
        op, code = self.random.choice(
            [("compute", {"expr": f"{n} + 1"}), ("wolfram_eval", {"code": f"{n} + 1"})]
            + [("sage_eval", {"code": f"{n} + 1"})] * (self.name in WITH_SAGE)
        )
        self.call("session_define", **self.session, cell="next", op=op, args=code)
        text = self.call(self.random.choice(["session_get_cell", "session_explain_cell"]), **self.session, cell="next")
        assert text is None or json.loads(text)["value"]["result"] == str(n + 1)
        self.call("session_delete_cell", **self.session, cell="next")
        copy = self.call("session_resume", snapshot=json.loads(self.call("session_snapshot", **self.session)))
        self.call("session_list_cells", **json.loads(copy))
        self.call("session_close", **json.loads(copy))

    def use_sage(self, n):
        session = f"s{n % 2}"
        self.expect(f"('{self.name}', {n})", "sage_exec", code=f"mark = '{self.name}'; mark, {n}", session_id=session)
        self.call(self.random.choice(["sage_list", "sage_interrupt", "sage_stop"]))
        self.call("sage_start", copy_of=session)
        if n % 4 == 0:
            self.call("sage_exec", code="sum(range(10r**13r))", session_id=session, timeout=0.5)

    def use_large_values(self, n):
        if not (opened := self.call("session_resume", snapshot=LARGE)):
            return
        session = json.loads(opened)
        call = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "session_snapshot", "arguments": session}}
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}"}
        batch = self.server.send("POST", "/mcp", json.dumps([call | {"id": k} for k in range(4)]), headers)
        for reply in json.loads(batch.text):
            text = reply["result"]["content"][0]["text"]
            assert text.startswith(("Error", "Still running")) or json.loads(text) == LARGE
        self.outcomes["batch", "ok"] += 1
        self.call("session_close", **session)
        self.call("session_set_cell", **self.session, cell="edgeListText", value=f"{PATH_GRAPH} {n}")
        self.expect('{"value":{"hasCycle"', "session_get_cell", **self.session, cell="analysis")

    def pause_an_upload(self, _):
        with self.server.paused_upload(16_000_000, f"Authorization: Bearer {self.token}\r\n"):
            self.outcomes["paused upload", "ok"] += 1
            self.call("compute", expr="expand((a + b + c + d + 1)^20)")

    def hang_up(self, n):
        body = {
            "id": 1,
            "method": "tools/call",
            "params": {"name": "compute", "arguments": {"expr": f"factor(2^{n % 150} + 1)"}},
        }
        self.server.open(body, {"Authorization": f"Bearer {self.token}"}).close()

    def work(self, end):
        steps = (
            [lambda n: self.expect(f"{n * n}\n", "compute", expr=f"integrate(2*x, x, 0, {n})")] * 4
            + [
                lambda n: self.expect("Plot", "compute", expr=f"plot(sin(x) + {n})"),
                lambda n: self.call("compute_help", query="limit") and self.call("session_list"),
                lambda n: self.expect(
                    f"{self.name}:{n}", "evaluate", expression=f'"{self.name}:" <> ToString[{n}]', form="OutputForm"
                ),
                lambda n: self.call("evaluate_image", expression=f"Graphics[Disk[{{{n}, 0}}]]"),
                self.use_cells,
                self.hang_up,
            ]
            + [self.use_sage] * 2 * (self.name in WITH_SAGE)
        )
        heavy = [self.use_large_values, self.pause_an_upload][NAMES.index(self.name) % 2]
        if self.name in NAMES[-6:]:
            heavy(1)
            steps.append(heavy)
        while time.monotonic() < end:
            self.random.choice(steps)(self.random.randrange(1, 10**6))


def kill_at_random(server, end):
    draw, kills = random.Random(0), 0
    while time.monotonic() < end:
        with contextlib.suppress(OSError, IndexError):
            family = descendants(server.process.pid)
            os.kill(
                draw.choice(
                    [
                        pid
                        for pid in family
                        if Path(f"/proc/{pid}/comm").read_text().strip() in ("reckon-worker", "sage-kernel", "woxi")
                    ]
                ),
                signal.SIGKILL,
            )
            kills += 1
        time.sleep(0.5)
    return kills


def usage(server, clients):
    """Once the engines are idle: the server's megabytes, and descriptors and processes, apart from idle workers."""
    for client in clients:
        for session in ["default", "s0", "s1"]:
            client.call("sage_stop", session_id=session)
    pid = server.process.pid

    def names():
        with contextlib.suppress(OSError):
            return Counter(Path(f"/proc/{member}/comm").read_text().strip() for member in descendants(pid))

    counts = until(lambda: (found := names()) and not found["sage-kernel"] + found["reckon-keeper"] and found)
    return (
        megabytes_in(pid, "status", "VmRSS"),
        len(os.listdir(f"/proc/{pid}/fd")) - 2 * counts["reckon-worker"],
        counts.total() - counts["reckon-worker"],
    )


def test_soak(monkeypatch):
    need("RECKON_SAGE", "sage")
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=8")
    config = f"[server]\ndetach_after = 2\nmemory_mb = {BUDGET_MB}\n" + accounts(**dict.fromkeys(NAMES, "all"))
    with Server(config) as server, ThreadPoolExecutor(len(NAMES) + 1) as pool, TreePeak(server.process.pid) as peak:
        clients, usages, kills = [Client(server, name) for name in NAMES], [], 0
        for client in clients[: len(WITH_SAGE)]:
            until(lambda client=client: client.call("sage_exec", code="1"))
        for _ in range(2):
            end = time.monotonic() + SECONDS / 2
            killer = pool.submit(kill_at_random, server, end)
            for done in [pool.submit(client.work, end) for client in clients]:
                done.result()
            kills += killer.result()
            usages.append(usage(server, clients))
        assert server.process.poll() is None and not [
            line for line in server.log if "internal" in line or "Sanitizer" in line
        ]
    outcomes = sum((client.outcomes for client in clients), Counter())
    print(
        f"{outcomes.total()} calls, {kills} kills, peak {peak.megabytes:.0f} MB, {usages}, {sorted(outcomes.items())}"
    )
    assert peak.megabytes <= BUDGET_MB and outcomes["batch", "ok"] and outcomes["paused upload", "ok"]
    # The allowance is for the results of jobs, which are kept for an hour. With no jobs, memory is flat.
    assert kills > SECONDS / 4 and all(after < before * 1.2 + 16 for before, after in zip(*usages, strict=True)), usages
    with Server(config) as server:
        for client in clients:
            free = json.loads(server.call(client.token, "session_snapshot", **client.session))["free"]
            assert client.cells.items() <= free.items()
