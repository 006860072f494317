"""Random loans and flows against numpy-financial."""

import random

import numpy_financial as npf
import pytest
from support import text_of


def test_each_part_of_a_loan_is_as_in_numpy_financial(server):
    chance = random.Random(1)
    for _ in range(40):
        rate, periods, when = chance.randint(1, 150) / 10_000, chance.randint(2, 360), chance.randint(0, 1)
        loan, rest = chance.randint(1_000, 900_000), -chance.randint(0, 900)
        payment = round(float(npf.pmt(rate, periods, loan, rest, when)), 2)
        for op, arguments in {
            "pmt": (rate, periods, loan, rest, when),
            "pv": (rate, periods, payment, rest, when),
            "fv": (rate, periods, payment, -loan, when),
            "nper": (rate, payment, loan, rest, when),
            "rate": (periods, payment, loan, rest, when),
        }.items():
            options = {"guess": rate, "tol": 1e-12} if op == "rate" else {}
            theirs = float(getattr(npf, op)(*arguments, **options))
            assert float(server.compute(f"{op}{arguments}")) == pytest.approx(theirs, rel=1e-8), (op, arguments)


def test_flows_are_valued_as_in_numpy_financial(server):
    chance = random.Random(2)
    for _ in range(40):
        flows = [-chance.randint(500, 5_000)] + [chance.randint(0, 1_500) for _ in range(chance.randint(2, 30))]
        rate = chance.randint(1, 200) / 1_000
        assert float(server.compute(f"npv({rate}, {flows})")) == pytest.approx(npf.npv(rate, [0, *flows]), rel=1e-9)
        assert float(server.compute(f"irr({flows})")) == pytest.approx(npf.irr(flows), rel=1e-8)


def test_npv_says_when_its_first_value_falls(server):
    assert "one period from now" in text_of(server.call("compute", expr="P = npv(0.05, [0, 60, 1060]); P/2"))
