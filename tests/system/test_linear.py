"""Random matrices, judged by NumPy, mpmath and SymPy."""

import itertools
import os
import random

import mpmath
import numpy as np
import pytest
import sympy
from sympy.polys.matrices import DomainMatrix

SEEDS = range(25 * int(os.environ.get("RECKON_TEST_EFFORT", "1")))


def checked(server, expr):
    body = server.call("compute", expr=expr)["structuredContent"]
    assert body.get("check", {}).get("status") in ("proved", "tested"), (expr, body)
    return body["result"]


def exact(server, expr):
    return sympy.sympify(checked(server, expr), {"i": sympy.I})


def entries(source, rows, columns, size=4):
    return np.array([[source.randint(-size, size) for _ in range(columns)] for _ in range(rows)])


def matrix(source, square=False):
    """Often of low rank, or with two equal blocks, whose singular values then repeat."""
    rows = source.randint(1, 4)
    columns = rows if square else source.randint(1, 4)
    kind = source.random()
    if kind < 0.3:
        inner = source.randint(1, 2)
        return (entries(source, rows, inner, 2) @ entries(source, inner, columns, 2)).tolist()
    return (
        np.kron(np.eye(2, dtype=int), entries(source, 2, 2)) if kind < 0.45 else entries(source, rows, columns)
    ).tolist()


@pytest.mark.parametrize("full", ["false", "true"])
def test_svd_multiplies_back_and_has_numpys_values(server, full):
    for seed in SEEDS:
        source = random.Random(seed)
        a = sympy.Matrix(matrix(source))
        if seed % 4 == 0:
            a += sympy.I * sympy.Matrix(entries(source, *a.shape))
        u, s, v = (np.array(part, dtype=complex) for part in exact(server, f"svd({a.tolist()}, full={full})"))
        a = np.array(a, dtype=complex)
        assert s.shape == (a.shape if full == "true" else (min(a.shape),) * 2)
        assert np.allclose(u @ s @ v.conj().T, a, rtol=0, atol=1e-12), a
        assert all(np.allclose(w.conj().T @ w, np.eye(w.shape[1]), rtol=0, atol=1e-13) for w in (u, v)), a
        assert np.allclose(np.diag(s), np.linalg.svd(a, compute_uv=False), rtol=0, atol=1e-12), a


def test_each_digit_of_an_ill_conditioned_svd_is_right(server):
    u, s, v = exact(server, "svd([[1/(j + k + 1) for j in range(12)] for k in range(12)])")
    with mpmath.workdps(80):
        left, values, right = mpmath.svd_r(mpmath.hilbert(12))
        for j, k in itertools.product(range(12), repeat=2):
            for ours, theirs in ((s[k][k], values[k]), (u[j][k], left[j, k]), (v[j][k], right[k, j])):
                assert abs(abs(mpmath.mpf(str(ours)) / theirs) - 1) < 6e-15


def test_norms_are_numpys(server):
    for seed in SEEDS:
        source = random.Random(seed)
        a = entries(source, source.randint(2, 6), source.randint(2, 6), 9)
        for order in (1, 2, np.inf):
            assert float(exact(server, f"norm({a.tolist()}, {order})")) == pytest.approx(
                np.linalg.norm(a, order), 1e-13
            )


def test_exact_ops_agree_with_sympy(server):
    for seed in SEEDS:
        source = random.Random(seed)
        rows, other = matrix(source), matrix(source)
        a, b = sympy.Matrix(rows), [source.randint(-5, 5) for _ in rows]
        assert exact(server, f"pinv({rows})") == a.pinv().tolist()
        assert exact(server, f"least_squares({rows}, {b})") == list(a.pinv() * sympy.Matrix(b))
        assert exact(server, f"columnspace({rows})") == [list(column) for column in a.columnspace()]
        assert exact(server, f"kron({rows}, {other})") == np.kron(rows, other).tolist()
        assert exact(server, f"gram_schmidt({rows})") == [list(u) for u in sympy.GramSchmidt(a.T.columnspace(), True)]


def test_definiteness_agrees_with_sympy(server):
    seen = set()
    for seed in SEEDS:
        a = sympy.Matrix(matrix(random.Random(seed), square=True))
        for form in (a.T * a, a + 3 * sympy.eye(a.rows)):
            seen.add(form.is_positive_definite)
            assert exact(server, f"is_positive_definite({form.tolist()})") == form.is_positive_definite, form
    assert seen == {True, False}


def disguised_blocks(source):
    """Similar to a matrix of Jordan blocks and rotations. It is defective just if it has a Jordan block of two rows."""
    kinds = [source.choice("sjr") for _ in range(source.randint(1, 2))]
    blocks = []
    for kind in kinds:
        p, q = source.randint(-2, 2), source.randint(1, 2)
        blocks.append(sympy.Matrix({"s": [[p]], "j": [[p, 1], [0, p]], "r": [[p, -q], [q, p]]}[kind]))
    form = sympy.diag(*blocks)
    lower, upper = (np.tril(entries(source, *form.shape, 1), -1) + np.eye(form.rows, dtype=int) for _ in range(2))
    change = sympy.Matrix(lower @ upper.T)
    return change * form * change.inv(), "j" in kinds


def test_only_defective_matrices_lack_a_diagonal_form(server):
    for seed in SEEDS:
        a, is_defective = disguised_blocks(random.Random(seed))
        if is_defective:
            assert server.compute(f"diagonalize({a.tolist()})") == "!undefined"
            continue
        p, d = (np.array(part, dtype=complex) for part in exact(server, f"diagonalize({a.tolist()})"))
        assert np.array_equal(d, np.diag(np.diag(d)))
        assert np.allclose(p @ d @ np.linalg.inv(p), np.array(a, dtype=complex))


def test_symbolic_powers_are_real_and_right_throughout_their_range(server):
    for seed in SEEDS:
        a, _ = disguised_blocks(random.Random(seed))
        body = server.call("compute", expr=f"{a.tolist()}^n")["structuredContent"]
        power = sympy.lambdify("n", sympy.sympify(body["result"]), "math")
        (condition,) = body.get("conditions", ["n >= -3"])
        for n in range(int(condition.removeprefix("n >= ")), 6):
            assert np.allclose(power(n), np.linalg.matrix_power(np.array(a, dtype=float), n)), (a, n)


def test_ops_modulo_a_prime_agree_with_sympy(server):
    for seed in SEEDS:
        source = random.Random(seed)
        rows, p = matrix(source), source.choice([2, 3, 7, 2**89 - 1])
        form, pivots = DomainMatrix.from_list(rows, sympy.GF(p)).rref()
        assert exact(server, f"rref({rows}, modulus={p})") == (form.to_Matrix() % p).tolist()
        assert exact(server, f"rank({rows}, modulus={p})") == len(pivots)
        basis = exact(server, f"nullspace({rows}, modulus={p})")
        assert len(basis) == len(rows[0]) - len(pivots)
        assert all((sympy.Matrix(rows) * sympy.Matrix(v) % p).is_zero_matrix for v in basis)


def test_ops_modulo_any_number_agree_with_a_search(server):
    for seed in SEEDS:
        source = random.Random(seed)
        m = source.choice([5, 7, 12, 26])
        a, b = entries(source, 2, 2, 30), [source.randrange(m) for _ in range(2)]
        volume = int(sympy.Matrix(a).det())
        assert exact(server, f"det({a.tolist()}, modulus={m})") == volume % m
        inverse = str(sympy.Matrix(a).inv_mod(m).tolist()) if sympy.gcd(volume, m) == 1 else "!undefined"
        assert server.compute(f"inverse({a.tolist()}, modulus={m})") == inverse
        solutions = {x for x in itertools.product(range(m), repeat=2) if list(a @ x % m) == b}
        found = server.compute(f"linsolve({a.tolist()}, {b}, modulus={m})")
        if found.startswith("!"):
            assert found == ("!unable" if len(solutions) > 1 and not sympy.isprime(m) else "!undefined")
            assert found == "!unable" or not solutions
        else:
            free = itertools.product(range(m), repeat=2)
            assert {tuple(v % m for v in eval(found, {"t1": s, "t2": t})) for s, t in free} == solutions
