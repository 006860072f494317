"""Cells at two sizes, which shows how cost grows, and one change beside the TypeScript SDK's round trip."""

import json
import os
import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from harness import RECKON, ROOT, Server, row

UNLIMITED = [*RECKON, "--config", str(ROOT / "bench/cells.toml")]


def session(server: Server, verb: str, **arguments: Any) -> Any:
    result = server.request("tools/call", {"name": f"session_{verb}", "arguments": arguments})
    assert not result.get("isError"), result
    return json.loads(result["content"][0]["text"])


def increments(server: Server, size: int, source: Callable[[int], int]) -> str:
    handle: str = session(server, "open", kind="generic", seed={"0": 0})["sessionId"]
    for i in range(1, size + 1):
        args = {"expr": "x + 1", "vars": {"x": {"$cell": str(source(i))}}}
        session(server, "define", sessionId=handle, cell=str(i), op="math_eval", args=args)
    return handle


def change_head(server: Server, handle: str, size: int, value: int) -> float:
    before = time.perf_counter()
    session(server, "set_cell", sessionId=handle, cell="0", value=value)
    assert session(server, "get_cell", sessionId=handle, cell=str(size))["value"] == size + value
    return time.perf_counter() - before


def chain(server: Server, size: int) -> None:
    handle = increments(server, size, lambda i: i - 1)
    for value in (1, 2):
        change_head(server, handle, size, value)


def fan_out(server: Server, size: int) -> None:
    handle = increments(server, size, lambda _: 0)
    session(server, "set_cell", sessionId=handle, cell="0", value=1)
    for i in range(1, size + 1):
        assert session(server, "get_cell", sessionId=handle, cell=str(i))["value"] == 2


def graph(server: Server, size: int) -> None:
    draw = random.Random(1).randrange
    text = "\n".join(f"{i // 10} {draw(size // 10)} {draw(1, 10)}" for i in range(size))
    handle = session(server, "open", kind="graph-theory", seed={"edgeListText": text, "startVertex": "0"})["sessionId"]
    assert len(session(server, "get_cell", sessionId=handle, cell="bfsOrder")["value"]) == size // 10


def main() -> None:
    for name in ("MAX_CELLS", "EVAL_BUDGET_MS", "MAX_PAYLOAD_BYTES"):
        os.environ[f"MATH_GRAPHER_{name}"] = "100000000"
    row("", "size", "seconds", "peak MB", "time, to a tenth of the size", "memory, to a tenth of the size")
    for work, size in [(chain, 100_000), (fan_out, 100_000), (graph, 1_000_000)]:
        costs = []
        for count in (size // 10, size):
            with Server(UNLIMITED) as server:
                work(server, count)
                costs.append((time.perf_counter() - server.started, server.megabytes("VmHWM")))
        row(work.__name__, size, *costs[1], *(large / small for small, large in zip(*costs, strict=True)))

    with Server(UNLIMITED) as ours, Server(["node", str(ROOT / "bench/nothing.mjs")]) as theirs:
        theirs.initialize()
        handle = increments(ours, 511, lambda i: i - 1)
        change = median(change_head(ours, handle, 511, value) for value in range(200))
        trip = median(theirs.compute("1+1")[0] for _ in range(1000))
        row("a change at the head of 512 cells, ms", 1000 * change, "round trips of the TypeScript SDK", change / trip)


if __name__ == "__main__":
    main()
