"""Programs mean what they do in Python, which judges them here."""

import itertools
import json
import math
import os
import random

ROUNDS = 600 * int(os.environ.get("RECKON_TEST_EFFORT", "1"))
PYTHON = {
    "permutations": lambda *args: [list(each) for each in itertools.permutations(*args)],
    "combinations": lambda *args: [list(each) for each in itertools.combinations(*args)],
    "zip": lambda *lists: [list(each) for each in zip(*lists, strict=False)],
    "enumerate": lambda *args: [list(each) for each in enumerate(*args)],
    "range": lambda *ends: list(range(*ends)),
    "reversed": lambda items: list(reversed(items)),
    "set": lambda items: sorted(set(items)),
    "union": lambda a, b: sorted(set(a) | set(b)),
    "intersection": lambda a, b: sorted(set(a) & set(b)),
    "count": lambda items: sum(1 for item in items if item),
    "product": math.prod,
    "gcd": math.gcd,
}
# n is a number, c a condition, L a flat list, and v a new name, which is a number in what stands beside it.
FORMS = {
    "n": [
        "(<n> + <n>)", "(<n> - <n>)", "(<n>*<n>)", "(<n> // <n>)", "(<n> % <n>)", "(-<n>)**2", "abs(<n>)", "gcd(<n>, <n>)",
        "(<n> if <c> else <n>)", "len(<L>)", "sum(<L>)", "max(<L>)", "min(<n>, <n>)", "<L>[<n>]", "product(<L>)",
        "count(<c*> for <v> in <L>)", "sum(<n*> for <v> in <L> if <c*>)", "len(permutations(<L>[:4]))",
        "max(combinations(<L>, 2))[-1]", "sorted(permutations(<L>[:4], 2))[<n>][0]", "(<n>*2**61)",
    ],
    "c": [
        "<n> < <n>", "<n> == <n>", "<n> <= <n> < <n>", "<n> in <L>", "<n> not in <L>", "(<c> and <c>)", "(<c> or <c>)",
        "(not <c>)", "all(<c*> for <v> in <L>)", "any(<c*> for <v> in <L>)", "<L> == <L>", "<L>[:] < <L>[:]",
    ],
    "L": [
        "range(<s>)", "range(<s>, <s>)", "range(<s>, <s>, <s>)", "[<n>, <n>, <n>]", "[<n*> for <v> in <L>]",
        "[<n*> for <v> in <L> if <c*>]", "<L>[<s>:<s>]", "<L>[::<s>]", "<L>[<s>:<s>:<s>]", "sorted(<L>)", "reversed(<L>)",
        "set(<L>)", "union(<L>, <L>)", "intersection(<L>, <L>)", "[p*q for p, q in zip(<L>, <L>)]",
        "[p - q for p, q in enumerate(<L>)]", "[p + q for p in <L> for q in range(p % 3)]",
    ],
}  # fmt: skip


def written(kind, source, depth, names):
    if kind == "s" or (kind == "n" and depth <= 0):
        return source.choice(names) if kind == "n" and names and source.random() < 0.7 else f"({source.randint(-4, 8)})"
    forms = FORMS[kind] if depth > 0 else FORMS[kind][:3]
    name = source.choice(["k", "m", "u"])
    text = source.choice(forms).replace("<v>", name)
    for mark in ("n*", "c*", "n", "c", "L", "s"):
        while f"<{mark}>" in text:
            inner = [*names, name] if mark.endswith("*") else names
            text = text.replace(f"<{mark}>", written(mark[0], source, depth - 1, inner), 1)
    return text


def test_random_programs_give_what_python_gives(server):
    compared = 0
    for seed in range(ROUNDS):
        source = random.Random(seed)
        text = written(source.choice("nLc"), source, 3, [])
        result = server.call("compute", expr=text)
        try:
            expected = json.dumps(eval(text, dict(PYTHON)))
        except (ZeroDivisionError, IndexError, ValueError):
            continue
        assert result["structuredContent"].get("result") == expected, (text, result["content"])
        compared += 1
    assert compared > ROUNDS / 2


def test_a_recursion_reaches_its_stated_depth_and_no_further(server):
    counting = "a(0) = 0; a(n) = sum(a(k) + 1 for k in [n - 1]); a({})"
    assert server.call("compute", expr=counting.format(19_999))["structuredContent"]["result"] == "19999"
    for endless in (counting.format(20_000), "f(n) = expand(f(n + 1)); f(0)", "f(L) = f([L]); f([])"):
        assert server.call("compute", expr=endless)["structuredContent"]["error"]["kind"] == "too_large"


def test_an_endless_search_ends_at_its_timeout(server):
    result = server.call("compute", expr="any(n < 0 for n in range(10^18))", timeout=0.5)
    assert result["structuredContent"]["error"]["kind"] == "out_of_time"
