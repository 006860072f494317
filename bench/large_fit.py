"""Fits of 100,000 points from a CSV file, checks included, beside NumPy and SciPy, which also read the file."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import RECKON, Server, row
from scipy import optimize

POINTS = 100_000
DATA = 'd["x"], d["y"]'


def by_scipy(curve: Callable[..., Any], start: list[float]) -> Callable[[Any, Any], Any]:
    """SciPy is given a start near the answer, and Reckon none."""
    return lambda xs, ys: optimize.curve_fit(curve, xs, ys, start)[0]


# The name, the curve behind the data, Reckon's call, and the peer's.
JOBS: list[tuple[str, Callable[[Any], Any], str, Callable[[Any, Any], Any]]] = [
    ("cubic", lambda x: x**3 / 50 - x + 2, f"polyfit({DATA}, 3)", lambda xs, ys: np.polyfit(xs, ys, 3)),
    ("degree 10", np.sin, f"polyfit({DATA}, 10)", lambda xs, ys: np.polyfit(xs, ys, 10)),
    (
        "logarithm",
        lambda x: 2 * np.log(x) + 1,
        f"fit(a*log(x) + b, [a, b], x, {DATA})",
        lambda xs, ys: np.polyfit(np.log(xs), ys, 1),
    ),
    (
        "decay",
        lambda x: 3 * np.exp(-0.4 * x) + 1,
        f"fit(a*exp(-b*x) + c, [a, b, c], x, {DATA})",
        by_scipy(lambda x, a, b, c: a * np.exp(-b * x) + c, [1, 1, 1]),
    ),
    (
        "narrow peak",
        lambda x: 2 * np.exp(-(((x - 7) / 0.02) ** 2)),
        f"fit(a*exp(-((x - b)/c)^2), [a, b, c], x, {DATA})",
        by_scipy(lambda x, a, b, c: a * np.exp(-(((x - b) / c) ** 2)), [1, 7, 0.03]),
    ),
    (
        "sinusoid",
        lambda x: 2 * np.sin(300 * x + 1) + 5,
        f"fit(a*sin(b*x + c) + k, [a, b, c, k], x, {DATA})",
        by_scipy(lambda x, a, b, c, k: a * np.sin(b * x + c) + k, [1, 300.01, 1, 4]),
    ),
]


def main() -> None:
    row("fit", "Reckon, s", "peer, s", "check", "largest relative difference")
    source = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder, Server(RECKON, cwd=folder) as server:
        path = Path(folder, "data.csv")
        for name, curve, expr, peer in JOBS:
            xs = source.uniform(0.1, 10, POINTS)
            table = np.column_stack([xs, curve(xs) + source.normal(0, 0.1, POINTS)])
            np.savetxt(path, table, "%.15g", ",", header="x,y", comments="")
            seconds, result = server.compute(expr, files={"d": path.name})
            assert not result.get("isError"), result
            before = time.perf_counter()
            theirs = peer(*np.loadtxt(path, delimiter=",", skiprows=1, unpack=True))
            peer_seconds = time.perf_counter() - before
            reply = result["structuredContent"]
            ours = np.array([float(item.split(" = ")[-1]) for item in reply["result"].strip("[]").split(", ")])
            row(name, seconds, peer_seconds, reply["check"]["status"], float(np.max(np.abs(ours / theirs - 1))))


if __name__ == "__main__":
    main()
