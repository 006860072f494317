"""A stiff system of 50 equations, checks included, beside SciPy's stiff methods at ten digits.

It is the Brusselator, a reaction with diffusion, on 25 points of a line.
"""

import re
import time

import numpy as np
from harness import RECKON, Server, row
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

POINTS = 25
DIFFUSION = 5000  # The fastest mode decays four times as fast, and the reaction takes about 1.
END = 10


def problem() -> str:
    """Nothing flows out at the ends, so the reaction goes on oscillating."""
    items = []
    for k in range(POINTS):
        left, right = max(k - 1, 0), min(k + 1, POINTS - 1)
        items += [
            f"u{k}' = 1 + u{k}^2*v{k} - 4*u{k} + {DIFFUSION}*(u{left} - 2*u{k} + u{right})",
            f"v{k}' = (3 + {k}/{POINTS})*u{k} - u{k}^2*v{k} + {DIFFUSION}*(v{left} - 2*v{k} + v{right})",
            f"u{k}(0) = 1 + {k}/{POINTS}",
            f"v{k}(0) = 3",
        ]
    functions = ", ".join(f"{name}{k}(t)" for name in "uv" for k in range(POINTS))
    return f"ndsolve([{', '.join(items)}], [{functions}], {END})"


def slopes(_: float, state: NDArray[np.float64]) -> NDArray[np.float64]:
    u, v = both = state.reshape(2, POINTS)
    flow = DIFFUSION * np.diff(np.pad(both, ((0, 0), (1, 1)), mode="edge"), 2)
    feed = 3 + np.arange(POINTS) / POINTS
    return np.concatenate([1 + u * u * v - 4 * u + flow[0], feed * u - u * u * v + flow[1]])


def main() -> None:
    with Server(RECKON) as reckon:
        reckon.compute("1")
        seconds, reply = reckon.compute(problem())
    printed = re.findall(r"= ([-\d.e]+)", reply["structuredContent"]["result"])
    values = np.array([float(text) for text in printed])
    row("solver", "seconds", "digits")
    row("Reckon, both integrators", seconds, min(len(text.replace(".", "").lstrip("-0")) for text in printed))
    start = np.concatenate([1 + np.arange(POINTS) / POINTS, np.full(POINTS, 3.0)])
    for method in ("LSODA", "BDF", "Radau"):
        before = time.perf_counter()
        theirs = solve_ivp(slopes, (0, END), start, method, rtol=1e-12, atol=1e-14).y[:, -1]
        shared = int(-np.log10(np.max(np.abs(theirs / values - 1))))
        row(f"SciPy's {method}", time.perf_counter() - before, shared)


if __name__ == "__main__":
    main()
