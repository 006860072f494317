"""Enumerations beside CPython on the same comprehensions, and the memory that they take at ten times the size."""

import itertools
import math
import statistics
import time
from typing import Any

from harness import RECKON, Server, row

REPEATS = 3
# A name, the text with N for its size, and the sizes at which it takes 10^6 to 10^7 steps and ten times as many.
JOBS = [
    ("Sum of multiples", "sum(n for n in range(N) if n % 3 == 0 or n % 5 == 0)", 10**7, 10**8),
    ("Sum of squares", "sum(n*n for n in range(N))", 5 * 10**6, 5 * 10**7),
    ("Coprime pairs", "sum(gcd(a, b) == 1 for a in range(1, N) for b in range(1, N))", 1500, 4743),
    ("Pythagorean triples", "sum(a*a + b*b == c*c for c in range(N) for b in range(c) for a in range(b))", 300, 646),
    ("Lattice points", "sum(1 for x in range(-N, N) for y in range(-N, N) if x**2 + y**2 < N*N)", 800, 2530),
    (
        "Primes by division",
        "sum(all(n % d != 0 for d in range(2, 1000) if d*d <= n) for n in range(2, N))",
        30_000,
        380_000,
    ),
    ("Derangements", "sum(all(p[k] != k for k in range(N)) for p in permutations(range(N)))", 9, 10),
    ("Subsets by sum", "sum(sum(s) % 7 == 0 for s in combinations(range(N), 5))", 45, 70),
    ("Different residues", "len(set((n*n + n // 7) % 10007 for n in range(N)))", 3 * 10**6, 3 * 10**7),
    (
        "Best product",
        "max(a*b*(N - a - b) if a + b < N else abs(a - b) for a in range(N) for b in range(N))",
        2000,
        6325,
    ),
]
PYTHON_NAMES: dict[str, Any] = {
    "gcd": math.gcd,
    "permutations": itertools.permutations,
    "combinations": itertools.combinations,
}


def in_reckon(text: str, repeats: int) -> tuple[float, str, float]:
    """The least seconds, the result, and the peak memory."""
    with Server(RECKON) as server:
        server.compute("1")
        runs = [server.compute(text, timeout=300) for _ in range(repeats)]
        return min(seconds for seconds, _ in runs), runs[0][1]["structuredContent"]["result"], server.megabytes("VmHWM")


def in_python(text: str) -> tuple[float, str]:
    code = compile(text, "job", "eval")
    times = []
    for _ in range(REPEATS):
        before = time.perf_counter()
        result = eval(code, PYTHON_NAMES)
        times.append(time.perf_counter() - before)
    return min(times), str(result)


def main() -> None:
    row("job", "Reckon, ms", "CPython, ms", "ratio", "MB", "MB at 10 times")
    ratios = []
    for name, form, size, larger in JOBS:
        text = form.replace("N", str(size))
        ours, result, memory = in_reckon(text, REPEATS)
        theirs, expected = in_python(text)
        assert result == expected, text
        ratios.append(theirs / ours)
        _, _, more_memory = in_reckon(form.replace("N", str(larger)), 1)
        row(name, round(1000 * ours), round(1000 * theirs), ratios[-1], round(memory), round(more_memory))
    print(f"The median ratio is {statistics.median(ratios):.2g}.")


if __name__ == "__main__":
    main()
