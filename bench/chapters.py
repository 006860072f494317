"""Antiderivatives with parameters, beside the first release. A call that is declined counts with its time.

The problems are those of integrands.txt, or of the file that RECKON_CALLS names. Each line of that is a JSON object
whose "call" holds the arguments of compute.
"""

import json
import os
from pathlib import Path
from statistics import median
from typing import Any

from harness import RECKON, ROOT, Server, row

MOST_PROBLEMS = 150  # Evenly spaced in a longer file. The release takes about a second for each.
TIMEOUT = 5


def calls() -> list[dict[str, Any]]:
    if path := os.environ.get("RECKON_CALLS"):
        return [json.loads(line)["call"] for line in Path(path).read_text().splitlines()]
    return [{"expr": f"integrate({line}, x)"} for line in (ROOT / "bench/integrands.txt").read_text().splitlines()]


def main() -> None:
    problems = calls()
    problems = problems[:: -(-len(problems) // MOST_PROBLEMS)]
    with Server(RECKON) as ours, Server([os.environ["RECKON_RELEASED"]]) as released:
        runs = [[server.compute(**call, timeout=TIMEOUT) for server in (ours, released)] for call in problems]
    row(f"{len(problems)} antiderivatives", "Reckon", "the first release", "ratio")
    now, then = (1000 * median(run[side][0] for run in runs) for side in (0, 1))
    row("median, ms", now, then, then / now)
    answered, before = (sum(not run[side][1].get("isError") for run in runs) for side in (0, 1))
    row("answered", answered, before, answered / before)


if __name__ == "__main__":
    main()
