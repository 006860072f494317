"""Each applied field's everyday problems, checks included, beside warm SciPy, SymPy, Pint and numpy-financial.

A line of fields/NAME.txt has Reckon's spelling, " | ", and a Python expression over the names in peer.py.
Usage: fields.py [NAME...]
"""

import sys
from pathlib import Path
from statistics import median

from harness import RECKON, ROOT, Server, row
from peers import REPEATS, time_peer


def times_of(problems: Path, reckon: Server, peer: Server) -> list[tuple[float, float]]:
    pairs = []
    for line in problems.read_text().splitlines():
        ours, theirs = line.split(" | ")
        calls = [reckon.compute(ours) for _ in range(REPEATS)]
        other = time_peer(peer, theirs)
        if other is None or calls[0][1].get("isError"):
            sys.exit(f"{'The peer' if other is None else 'Reckon'} did not answer {line}")
        pairs.append((median(call[0] for call in calls), other))
    return pairs


def main() -> None:
    row("field", "problems", "Reckon, ms", "peer, ms", "ratio")
    with Server(RECKON) as reckon, Server([sys.executable, str(ROOT / "bench/peer.py"), "scipy"]) as peer:
        for problems in sorted((ROOT / "bench/fields").glob("*.txt")):
            if len(sys.argv) == 1 or problems.stem in sys.argv:
                pairs = times_of(problems, reckon, peer)
                ours, others = (1000 * median(pair[side] for pair in pairs) for side in (0, 1))
                row(problems.stem, len(pairs), ours, others, others / ours)


if __name__ == "__main__":
    main()
