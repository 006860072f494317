"""Tests of seeded random data, judged by SciPy, and far tails by mpmath."""

import os
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import stats

ROUNDS = 36 * int(os.environ.get("RECKON_TEST_EFFORT", "1"))
ALTERNATIVES = ["two-sided", "less", "greater"]


def rounds():
    return ((np.random.default_rng(seed), ALTERNATIVES[seed % 3]) for seed in range(ROUNDS))


def sample(source, count=None):
    count = count or source.choice([3, 5, 12, 200])
    return source.normal(source.uniform(-1, 1), source.uniform(0.5, 2), count).round(4).tolist()


def parts_of(server, expr, **options):
    reply = server.call("compute", expr=expr, **options)
    assert not reply.get("isError"), (expr, reply["content"])
    assert reply["structuredContent"]["check"]["status"] != "unchecked"
    return [item.split(" = ")[-1] for item in reply["structuredContent"]["result"].strip("[]").split(", ")]


def agrees(server, expr, *expected):
    ours = [float(Fraction(part)) for part in parts_of(server, expr)]
    assert ours == pytest.approx(expected, rel=1e-8, abs=1e-250), expr


def test_t_tests(server):
    for source, side in rounds():
        xs, ys, mu = sample(source), sample(source), round(source.uniform(-1, 1), 5)
        pairs = sample(source, len(xs))
        for arguments, theirs in [
            (f"{xs}, mu={mu}", stats.ttest_1samp(xs, mu, alternative=side)),
            (f"{xs}, {ys}", stats.ttest_ind(xs, ys, equal_var=False, alternative=side)),
            (f"{xs}, {ys}, equal_var=True", stats.ttest_ind(xs, ys, alternative=side)),
            (f"{xs}, {pairs}, paired=True", stats.ttest_rel(xs, pairs, alternative=side)),
        ]:
            agrees(server, f't_test({arguments}, alternative="{side}")', theirs.statistic, theirs.df, theirs.pvalue)


def test_anova_and_intervals(server):
    for source, _ in rounds():
        groups = [sample(source) for _ in range(source.integers(2, 7))]
        theirs = stats.f_oneway(*groups)
        freedom = len(groups) - 1, sum(map(len, groups)) - len(groups)
        agrees(server, f"anova({groups})", theirs.statistic, *freedom, theirs.pvalue)
        xs, level = groups[0], source.choice([0.1, 0.8, 0.95, 0.9999])
        ends = stats.t.interval(level, len(xs) - 1, np.mean(xs), stats.sem(xs))
        agrees(server, f"confidence_interval({xs}, {level})", *ends)


def test_chi_square_tests(server):
    for source, _ in rounds():
        table = source.integers(1, 60, source.integers(2, 4, 2))
        for correction in (False, True):
            theirs = stats.chi2_contingency(table, correction=correction)
            expr = f"chi_square_test({table.tolist()}, correction={correction})"
            agrees(server, expr, theirs.statistic, theirs.dof, theirs.pvalue)
        observed, expected = table.ravel().tolist(), source.permutation(table.ravel()).tolist()
        chi2, p = stats.chisquare(observed, expected, ddof=1)
        agrees(server, f"chi_square_test({observed}, {expected}, ddof=1)", chi2, len(observed) - 2, p)
        chi2, p = stats.chisquare(observed)
        agrees(server, f"chi_square_test({observed})", chi2, len(observed) - 1, p)


def test_exact_tests(server):
    for source, side in rounds():
        size = source.choice([4, 30, 1000, 100_000], p=[0.3, 0.3, 0.3, 0.1])
        p = source.choice([0.5, 0.25, 0.03, 0.9])
        ks = source.binomial(size, p * source.uniform(0.97, 1.03, 2)).tolist()
        theirs = stats.binomtest(ks[0], size, p, side).pvalue
        agrees(server, f'binomial_test({ks[0]}, {size}, {p}, alternative="{side}")', theirs)
        table = [[k, int(size - k + source.integers(0, 2) * 5)] for k in ks]
        agrees(server, f'fisher_exact({table}, alternative="{side}")', stats.fisher_exact(table, side).pvalue)


def test_far_tails_have_all_their_digits(server):
    with mpmath.workdps(60):
        t_squared, f = mpmath.mpf(2010) ** 2 / (mpmath.mpf(77) / 2 / 21), mpmath.mpf(3) * 10**12
        tails = {
            "t_test(range(2000, 2021))": mpmath.betainc(10, 0.5, 0, 20 / (20 + t_squared), regularized=True),
            "chi_square_test([900, 100])": mpmath.erfc(mpmath.sqrt(320)),
            "anova([[k*10^6 + j for j in range(3)] for k in range(3)])": (6 / (6 + 2 * f)) ** 3,
            "binomial_test(1, 5000)": mpmath.mpf(2 * 5001) / 2**5000,
            "fisher_exact([[900, 0], [0, 900]])": 2 / mpmath.binomial(1800, 900),
        }
        for expr, exact in tails.items():
            assert mpmath.mpf(parts_of(server, expr, digits=40)[-1]) == mpmath.mpf(mpmath.nstr(exact, 40)), expr


def test_ranks_agree_with_scipy(server):
    for source, alternative in rounds():
        places = source.choice([0, 4])  # Whole numbers have ties.
        xs, ys = (np.round(sample(source), places).tolist() for _ in range(2))
        ours = parts_of(server, f'mann_whitney({xs}, {ys}, alternative="{alternative}")')
        theirs = stats.mannwhitneyu(xs, ys, alternative=alternative)
        assert [float(Fraction(part)) for part in ours] == pytest.approx(list(theirs), rel=1e-9), (xs, ys)
        xs, ys = (np.round(sample(source, 15), places).tolist() for _ in range(2))
        ours = parts_of(server, f"spearman({xs}, {ys})")
        assert [float(Fraction(part)) for part in ours] == pytest.approx(list(stats.spearmanr(xs, ys))), (xs, ys)


@pytest.mark.parametrize(
    ("expr", "words"),
    [
        ("t_test([2, 2, 2])", "variance is 0"),
        ("t_test([1, 2], [3])", "ys has only one value"),
        ("t_test([1, 2], [2, 3], paired=true)", "the differences are all equal"),
        ("confidence_interval([1, NA, 3])", "data[1]"),
        ("anova([[1, 2], []])", "groups[1] is empty"),
        ("chi_square_test([10, 20], [10, 25])", "30 observed and 35 expected"),
        ("chi_square_test([[1, 0], [2, 0]])", "Column 1"),
        ("chi_square_test([[1, 2], [3, -4]])", "observed[1][1] is -4"),
    ],
)
def test_a_refusal_names_its_cause(server, expr, words):
    assert words in server.call("compute", expr=expr)["structuredContent"]["error"]["message"]
