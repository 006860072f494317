"""Counts, bits, Pell's equation, satisfiability and colourings, judged by Python, SymPy and plain searches."""

import itertools
import json
import math
import os
import random
import re

import numpy as np
import sympy
from sympy.solvers.diophantine.diophantine import diop_DN

SEEDS = range(40 * int(os.environ.get("RECKON_TEST_EFFORT", "1")))


def checked(server, expr):
    body = server.call("compute", expr=expr)["structuredContent"]
    assert body.get("check", {}).get("status") in ("proved", "tested"), (expr, body)
    return body


def value(server, expr):
    """With each `name = ` left out."""
    return json.loads(re.sub(r"\w+ = ", "", checked(server, expr)["result"]))


def test_counts_bits_and_numerals_are_pythons(server):
    for seed in SEEDS:
        source = random.Random(seed)
        n, k, j = (source.randint(0, 40) for _ in range(3))
        groups = math.factorial(n + k + j) // math.prod(map(math.factorial, (n, k, j)))
        counts = f"[nPr({n}, {k}), nCr({n}, {k}), derangements({n}), multinomial({n}, {k}, {j})]"
        assert value(server, counts) == [math.perm(n, k), math.comb(n, k), sympy.subfactorial(n), groups]
        a, b = (source.randint(-(2**n), 2**n) << k for _ in range(2))
        assert value(server, f"[bit_and({a}, {b}), bit_or({a:#x}, {b:#b}), bit_xor({a}, {b})]") == [a & b, a | b, a ^ b]
        base = source.randint(2, 36)
        text = np.base_repr(a, base)
        assert value(server, f'[to_base({a}, {base}), from_digits("{text.lower()}", {base})]') == [text, a]


def test_the_least_solutions_of_pells_equation_are_sympys(server):
    for d, n in itertools.product(range(2, 130), (1, -1)):
        if math.isqrt(d) ** 2 != d:
            found = value(server, f'solve([x^2 - {d}*y^2 = {n}, x > 0, y > 0], [x, y], domain="integer")')
            assert found[:1] == [list(pair) for pair in diop_DN(d, n)]


def test_a_bounded_hyperbola_has_the_points_that_a_search_finds(server):
    for seed in SEEDS:
        source = random.Random(seed)
        a, c, d = source.randint(1, 3), -source.choice([7, 11, 13, 17]), source.randint(-3, 3) * (seed % 2)
        b, e = (source.randint(-2, 2) * (seed % 2) for _ in range(2))
        form = f"{a}*x**2 + {b}*x*y + {c}*y**2 + {d}*x + {e}*y"
        total = eval(form, {"x": source.randint(-9, 9), "y": source.randint(-5, 5)}) + (seed % 5 == 0)
        wanted = set()
        for y in range(-3000, 3001):
            slope = b * y + d
            square = slope**2 - 4 * a * (c * y * y + e * y - total)
            if square >= 0 and (root := math.isqrt(square)) ** 2 == square:
                wanted |= {((side - slope) // (2 * a), y) for side in (root, -root) if (side - slope) % (2 * a) == 0}
        problem = f'solve([{form} = {total}, -3000 <= y <= 3000], [x, y], domain="integer")'
        assert value(server, problem) == [list(point) for point in sorted(wanted)], problem
        assert checked(server, problem)["complete"]


def test_satisfiability_agrees_with_sympy(server):
    seen = set()
    for seed in SEEDS:
        source = random.Random(seed)
        names = [f"p{k:02}" for k in range(40 if seed % 20 == 0 else 6)]
        clauses = [[(p, source.random() < 0.5) for p in source.sample(names, 3)] for _ in range(5 * len(names))]
        claim = " and ".join(f"({' or '.join(p if sign else f'not {p}' for p, sign in own)})" for own in clauses)
        found = value(server, f"satisfiable({claim})")
        seen.add(bool(found))
        if found:
            assert eval(claim, dict(zip(names, found, strict=True)))
        else:
            parts = (sympy.Or(*(sympy.Symbol(p) if sign else ~sympy.Symbol(p) for p, sign in own)) for own in clauses)
            assert not sympy.satisfiable(sympy.And(*parts))
    assert seen == {True, False}


def fewest_colours(size, edges):
    """For each set of vertices in turn, from what is left once an independent set is taken away."""
    is_free = [not any(mask >> a & mask >> b & 1 for a, b in edges) for mask in range(2**size)]
    least = [0]
    for mask in range(1, 2**size):
        least.append(
            1 + min(least[mask ^ part] for part in range(1, mask + 1) if part & mask == part and is_free[part])
        )
    return least[-1]


def test_chromatic_numbers_are_least_and_their_colourings_proper(server):
    for seed in SEEDS:
        source = random.Random(seed)
        size, density = source.randint(4, 9), source.uniform(0.3, 0.8)
        edges = [[a, b] for a, b in itertools.combinations(range(size), 2) if source.random() < density] or [[0, 1]]
        body = checked(server, f"graph_chromatic_number({edges})")
        classes = json.loads(body["notes"][-1].partition(": ")[2].rstrip("."))
        colour = {vertex: k for k, members in enumerate(classes) for vertex in members}
        assert int(body["result"]) == len(classes) == fewest_colours(size, edges)
        assert all(colour[a] != colour[b] for a, b in edges)


def test_mycielskis_graphs_need_more_colours_without_any_triangle(server):
    size, edges = 2, [[0, 1]]
    for colours in range(3, 6):
        edges += [[a, b + size] for pair in edges for a, b in (pair, pair[::-1])]
        edges += [[size + k, 2 * size] for k in range(size)]
        size = 2 * size + 1
        assert value(server, f"graph_chromatic_number({edges})") == colours
