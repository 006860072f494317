"""How the time and peak memory of reading a file grow from a tenth of a large size to that size."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import RECKON, Server, row

EDGES_FOR_EACH_VERTEX = 10


def table(rows: int) -> Iterator[str]:
    source = random.Random(0)
    yield "time,value,label"
    for number in range(rows):
        yield f"{number},{source.uniform(0, 1000):.4f},sample {source.randrange(100)}"


def edges(count: int, form: str) -> Iterator[str]:
    """A connected graph with vertices from 1, and no edge twice."""
    source = random.Random(0)
    size = count // EDGES_FOR_EACH_VERTEX
    for step in [1, *source.sample(range(2, size // 2), EDGES_FOR_EACH_VERTEX - 1)]:
        for vertex in range(size):
            yield form.format(vertex + 1, (vertex + step) % size + 1, source.randint(1, 99))


def after(header: str, form: str) -> Callable[[int], Iterator[str]]:
    def lines(count: int) -> Iterator[str]:
        yield header.format(size=count // EDGES_FOR_EACH_VERTEX, count=count)
        yield from edges(count, form)

    return lines


def gml(count: int) -> Iterator[str]:
    yield "graph ["
    yield from (f"node [ id {vertex + 1} ]" for vertex in range(count // EDGES_FOR_EACH_VERTEX))
    yield from edges(count, "edge [ source {} target {} weight {} ]")
    yield "]"


PATH = "graph_shortest_path(d, 1, 2)"
JOBS: list[tuple[str, int, Callable[[int], Iterator[str]], str]] = [
    ("table.csv", 100_000, table, 'mean(d["value"])'),
    ("snap.txt", 1_000_000, after("# Directed graph", "{}\t{}"), PATH),
    ("gephi.csv", 1_000_000, after("Source,Target,Type,Weight", "{},{},Undirected,{}"), PATH),
    ("networkx.edgelist", 1_000_000, after("", "{} {} {{'weight': {}}}"), PATH),
    ("dimacs.gr", 1_000_000, after("p sp {size} {count}", "a {} {} {}"), PATH),
    (
        "matrix.mtx",
        1_000_000,
        after("%%MatrixMarket matrix coordinate integer general\n{size} {size} {count}", "{} {} {}"),
        PATH,
    ),
    ("graph.gml", 1_000_000, gml, PATH),
]


def measure(name: str, lines: Iterator[str], expr: str) -> tuple[float, float]:
    """Milliseconds, and the megabytes of the server and its worker above those of an idle pair."""
    with tempfile.TemporaryDirectory() as folder, Server(RECKON, cwd=folder) as server:
        Path(folder, name).write_text("\n".join(lines) + "\n")
        server.compute("1")
        idle = server.megabytes("VmHWM")
        peak = idle
        # A worker that has grown large ends with its call, so it is measured while it runs.
        with ThreadPoolExecutor() as pool:
            call = pool.submit(server.compute, expr, files={"d": name}, timeout=40)
            while not call.done():
                peak = max(peak, server.megabytes("VmHWM"))
                time.sleep(0.01)
        seconds, result = call.result()
        assert "check" in result["structuredContent"], result
        return 1000 * seconds, max(peak, server.megabytes("VmHWM")) - idle


def main() -> None:
    row("file", "size", "ms at a tenth", "MB at a tenth", "ms", "MB", "ratio of times", "ratio of memory")
    for name, size, make, expr in JOBS:
        small, large = (measure(name, make(count), expr) for count in (size // 10, size))
        row(name, size, *map(round, small + large), large[0] / small[0], large[1] / small[1])


if __name__ == "__main__":
    main()
