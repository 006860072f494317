"""Dense linear programs from a CSV file, solved exactly and proved, beside SciPy's linprog in doubles."""

import tempfile
import time
from pathlib import Path

import numpy as np
from harness import RECKON, Server, row
from scipy.optimize import linprog

SIZES = (50, 200, 500)
# The file has a row for each constraint, and then a column of limits and one of profits.
PROGRAM = """n = len(d); x = [x_i for i in range(n)]; A = transpose([d[j] for j in range(n)])
N(maximize(dot(d["profit"], x), x, [A*x <= d["limit"], x >= 0])[0])"""


def main() -> None:
    row("rows and columns", "entries", "positive variables", "Reckon, s", "check", "linprog, s", "ratio")
    source = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder, Server(RECKON, cwd=folder) as reckon:
        for size in SIZES:
            # With entries of both signs, far more variables are in the final basis.
            for least in (1, -90):
                matrix = source.integers(least, 100, (size, size))
                limits, profits = source.integers(5000, 10000, size), source.integers(1, 100, size)
                header = ",".join([*(f"a{j}" for j in range(size)), "limit", "profit"])
                table = np.column_stack([matrix, limits, profits])
                np.savetxt(Path(folder, "program.csv"), table, "%d", ",", header=header, comments="")
                seconds, result = reckon.compute(PROGRAM, files={"d": "program.csv"})
                before = time.perf_counter()
                peer = linprog(-profits, matrix, limits)
                other = time.perf_counter() - before
                body = result["structuredContent"]
                if result.get("isError") or not np.isclose(float(body["result"]), -peer.fun):
                    raise SystemExit(f"Reckon gave {body}, and linprog {peer.fun}")
                basic = int(np.count_nonzero(peer.x))
                row(size, f"{least} to 99", basic, seconds, body["check"]["status"], other, other / seconds)


if __name__ == "__main__":
    main()
