from pathlib import Path

import pytest
from engines import need
from official import Sheet, official, ref
from support import Refused, Stdio, configured


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    need("RECKON_SAGE", "sage")
    folder = tmp_path_factory.mktemp("engines")
    Path(folder / "given.toml").write_text("[cells]\ncapabilities = ['code']\neval_budget_ms = 40000\n")
    with official(
        "--directory",
        folder,
        "--config",
        folder / "given.toml",
        env={"WOLFRAM_KERNEL": str(need("RECKON_WOXI", "woxi"))},
    ) as started:
        yield started


def test_a_chromatic_polynomial_feeds_factor_and_a_plot(client):
    sheet = Sheet(client, "graph-theory", capabilities=["code"])
    sheet.define("P", "sage_eval", code="G.chromatic_polynomial()", vars={"G": ref("parsed")})
    sheet.define("factors", "factor", expr=ref("P")).define(
        "picture", "plot", exprs=ref("P"), var="x", lower=-0.5, upper=2.5
    )
    assert sheet["P"]["check"]["status"] == "unchecked" and sheet["factors"]["result"] == "x*(x - 2)*(x - 1)^2"
    sheet["edgeListText"] = "A B"
    assert sheet["factors"]["result"] == "x*(x - 1)" and "zeros at 0, 1" in sheet["picture"]["result"]
    assert "SageMath" in sheet("get_cell", cell="factors")["notes"][0]
    with pytest.raises(Refused, match='denied.*"code"'):
        client.session("resume", snapshot=sheet("snapshot"))


def test_inputs_keep_their_meaning_or_are_refused(client):
    sheet = Sheet(client, capabilities=["code"]).define("f", "compute", expr="sum(x^n, n, 0, inf)")
    assert sheet.define("a", "wolfram_eval", code="f", vars={"f": ref("f")})["a"]["conditions"] == ["abs(x) < 1"]
    assert sheet.define("a", "wolfram_eval", code="ToCharacterCode[v]", vars={"v": "é"})["a"]["result"] == "[233]"
    for given, words in [({"x": ref("f")}, "Rename"), ({"x": 2**64 + 13}, "2\\^53")]:
        with pytest.raises(Refused, match=words):
            sheet.define("a", "wolfram_eval", code="x", vars=given)["a"]


def test_what_would_change_its_meaning_is_refused(client):
    sheet = Sheet(client, capabilities=["code"]).define("M", "compute", expr="[[1, 2], [3, 4]]")
    given = {"M": ref("M")}
    assert sheet.define("a", "sage_eval", code="2*matrix(M)", vars=given)["a"]["result"] == "[[2, 4], [6, 8]]"
    for code, words in [("2*M", "matrix"), ("M + M", "matrix"), ("k = 1", "end in an expression")]:
        with pytest.raises(Refused, match=words):
            sheet.define("a", "sage_eval", code=code, vars=given)["a"]
    sheet.define("b", "compute", expr="a + 4", vars={"a": ref("a")})
    with pytest.raises(Refused, match="engine's text"):
        sheet.define("a", "sage_eval", code="GF(5)(3)")["b"]
    assert sheet.define("a", "sage_eval", code="'3'")["b"]["result"] == "7"
    sheet("close")


@pytest.mark.parametrize("op", ["sage_eval", "wolfram_eval"])
def test_a_result_has_the_digits_and_conditions_of_its_inputs(client, op):
    sheet = Sheet(client, capabilities=["code"]).define("p", "compute", expr="N(pi, 5)")
    assert sheet.define("a", op, code="2*p", vars={"p": ref("p")})["a"]["result"] == "6.283"
    sheet.define("f", "compute", expr="sum(x^n, n, 0, inf)")
    assert sheet.define("a", op, code="fs", vars={"fs": [ref("f")]})["a"]["conditions"] == ["abs(x) < 1"]
    sheet("close")


def test_verify_checks_one_engine_against_another(client):
    sheet = Sheet(client, capabilities=["code"]).define("f", "compute", expr="x^2*atan(x) + pi/3")
    sheet.define("s", "sage_eval", code="diff(f, x)", vars={"f": ref("f")}).define(
        "w", "wolfram_eval", code="D[f, x]", vars={"f": ref("f")}
    )
    assert (
        sheet.define("same", "compute", expr="verify(s = w)", vars={"s": ref("s"), "w": ref("w")})["same"]["result"]
        == "true"
    )


@pytest.mark.parametrize(
    ("op", "code", "expected"),
    [
        ("sage_eval", "k = 2\nmatrix([[k^70, 1/2], [I, sqrt(2)]])", {"result": f"[[{2**70}, 1/2], [i, sqrt(2)]]"}),
        ("sage_eval", "'k' in dir(), n + 1, len(text)", {"result": "[false, 4, 15]"}),
        ("sage_eval", "text", "\"]; Quit[]; '''"),
        ("sage_eval", "GF(5)(7)", "2"),
        ("sage_eval", "GF(5)['t'].gen()", "t"),
        ("sage_eval", "SymmetricGroup(3)", "Symmetric group of order 3! as a permutation group"),
        ("sage_eval", "integrate(x, x, hold=True)", "integrate(x, x)"),
        (
            "wolfram_eval",
            "{n + 1, StringLength[text], Log[2, x], 1.5*^20}",
            {"result": "[4, 15, log(x)/log(2), 1.50000000000000e20]"},
        ),
        ("wolfram_eval", "{Indeterminate}", "{Indeterminate}"),
        ("wolfram_eval", "Hold[1]", "Hold[1]"),
        ("wolfram_eval", "Im[z]", {"result": "im(z)"}),
        ("wolfram_eval", "a.b", "a . b"),
        ("wolfram_eval", "inf", "inf"),
        ("sage_eval", "conjugate(x)", {"result": "conj(x)"}),
        ("sage_eval", "RealField(10)(1/3)", "0.33"),
        ("sage_eval", "  k = 2\n  k + 1", {"result": "3"}),
        ("sage_eval", "catalan + lambert_w(-1, y := var('y'))", {"result": "lambertw(y, -1) + catalan_constant"}),
        (
            "sage_eval",
            "unit_step(x).subs(x=0), psi(1, 1), gamma(1/3, x)",
            {"result": "[1, pi^2/6, uppergamma(1/3, x)]"},
        ),
        ("sage_eval", "spherical_bessel_J(1, x)", "spherical_bessel_J(1, x)"),
        ("sage_eval", "complex(1r, 2r)", {"result": "1.000000000000 + 2.0000000000000*i"}),
        ("wolfram_eval", "text", "\"]; Quit[]; '''"),
        ("wolfram_eval", "Round[x]", "Round[x]"),
        ("wolfram_eval", "Zeta[s, a]", "Zeta[s, a]"),
    ],
)
def test_values_cross_as_data_and_only_formulas_come_back_as_such(client, op, code, expected):
    sheet = Sheet(client, capabilities=["code"])
    value = sheet.define("a", op, code=code, vars={"n": 3, "text": "\"]; Quit[]; '''"})["a"]
    sheet("close")
    assert (value if isinstance(value, str) else {"result": value["result"]}) == expected


def test_code_may_be_granted_by_default_wherever_code_may_run():
    with Stdio() as server:
        assert Sheet(server, capabilities=["code"]).define("a", "sage_eval", code="2^3")["a"]["result"] == "8"
    for config in ["[cells]\ncapabilities = []\n", "[tools]\nenabled = ['session_*']\n"]:
        with Stdio(*configured(config)) as server, pytest.raises(Refused, match="may not be granted"):
            Sheet(server, capabilities=["code"])
