"""Each row of the cells' contract, through the official client."""

import json
import re
import subprocess

import pytest
from official import Sheet, official, ref
from support import BIN, ROOT, Refused


@pytest.fixture(scope="module")
def shared_client(tmp_path_factory):
    with official(
        "--directory", (empty := tmp_path_factory.mktemp("cells")), env={"XDG_CONFIG_HOME": str(empty)}
    ) as client:
        yield client


@pytest.fixture
def client(shared_client):
    yield shared_client
    for session in shared_client.session("list"):
        shared_client.session("close", sessionId=session["sessionId"])


@pytest.fixture
def sheet(client):
    return Sheet(client)


def test_open_list_and_close(client):
    first, second = Sheet(client, seed={"a": None}), Sheet(client, "graph-theory")
    listed = client.session("list")
    assert [(s["sessionId"], s["kind"], s["cellCount"]) for s in listed] == [
        (first.id, "generic", 1),
        (second.id, "graph-theory", 6),
    ]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", listed[0]["createdAt"])
    assert client.call("session_list").structured_content is None
    assert client.call("session_get_cell", sessionId=first.id, cell="a").structured_content == {"value": None}
    assert first("close") == {"closed": True}
    with pytest.raises(Refused, match="not_found: Error: No such session"):
        first("close")


@pytest.mark.parametrize(
    "value", [None, "12", "null", 0.1, 2**63 - 1, -1e300, [[], {}], {"$cell": "x"}, "é\0\n'\"; --"]
)
def test_a_free_cell_holds_any_json(sheet, value):
    sheet["a'\0;"] = value
    assert sheet["a'\0;"] == value


def test_define_explain_list_set_and_delete(sheet):
    args = {"expr": "a*b + a", "vars": {"b": ref("y"), "a": ref("x"), "c": ref("y")}}
    sheet.define("z", "math_eval", **args)
    with pytest.raises(Refused, match='not_found.*"z" reads "y", which does not exist'):
        sheet["z"]
    sheet["x"], sheet["y"] = 3, 4
    dependencies = [{"cell": "y", "value": 4}, {"cell": "x", "value": 3}]
    z = {"cell": "z", "role": "computed", "op": "math_eval"}
    assert sheet("explain_cell", cell="z") == z | {"args": args, "dependencies": dependencies, "value": 15}
    assert sheet("explain_cell", cell="x") == {"cell": "x", "role": "free", "dependencies": [], "value": 3}
    assert sheet("list_cells") == [z, {"cell": "x", "role": "free"}, {"cell": "y", "role": "free"}]
    assert sheet("delete_cell", cell="x") == {"ok": True}
    with pytest.raises(Refused, match='reads "x"'):
        sheet["z"]
    sheet["z"] = 1
    assert sheet["z"] == 1 and sheet("list_cells")[0] == {"cell": "z", "role": "free"}


def test_errors_are_precise_and_a_refused_call_changes_nothing(sheet):
    sheet["a"] = 0
    sheet.define("b", "compute", expr="1/x", vars={"x": ref("a")}).define("c", "simplify", expr=ref("b"))
    with pytest.raises(Refused, match='undefined: Error: In cell "b": Division by zero'):
        sheet["c"]
    before = sheet("snapshot")
    for op, args, message in [
        ("expand", {"expr": [ref("c")]}, "a -> c -> b -> a"),
        ("integrat", {}, "Did you mean 'integrate'"),
        ("diff", {"exrp": "x"}, "Did you mean 'expr'"),
        ("compute", {"expr": json.loads("[" * 110 + "]" * 110)}, "too_large"),
    ]:
        with pytest.raises(Refused, match=message):
            sheet.define("a", op, **args)
    assert sheet("snapshot") == before


def test_the_graph_preset(client):
    sheet = Sheet(client, "graph-theory")
    edges = [{"from": a, "to": b, "weight": int(w)} for a, b, w in ["AB4", "AC2", "BC1", "BD5"]]
    assert sheet["parsed"] == {"$type": "graph", "directed": False, "vertices": list("ABCD"), "edges": edges}
    inf = "Infinity"
    assert sheet["analysis"] == {
        "hasCycle": True,
        "connectedComponents": [list("ABCD")],
        "stronglyConnectedComponents": [list("DCBA")],
        "topologicalOrder": None,
        "adjacencyMatrix": {
            "matrix": [[0, 4, 2, inf], [4, 0, 1, 5], [2, 1, 0, inf], [inf, 5, inf, 0]],
            "order": list("ABCD"),
        },
    }
    sheet.define("far", "graph_dijkstra", graph=ref("parsed"), start=ref("startVertex"))
    sheet["directed"], sheet["startVertex"] = True, "C"
    assert sheet["far"] == [{"vertex": v, "distance": d} for v, d in zip("ABCD", [inf, 1, 0, 6], strict=True)]
    assert sheet["analysis"]["topologicalOrder"] == list("ACBD")
    assert sheet["analysis"]["stronglyConnectedComponents"] == [["D"], ["B"], ["C"], ["A"]]
    sheet["edgeListText"] = "A C -1\nB C\nZ"
    assert sheet["analysis"]["connectedComponents"] == [list("ACB"), ["Z"]]
    with pytest.raises(Refused, match="negative weight"):
        sheet["far"]
    sheet["startVertex"] = "Q"
    with pytest.raises(Refused, match='no vertex "Q"'):
        sheet["bfsOrder"]


def test_walks_follow_the_order_in_which_neighbours_appeared(client):
    sheet = Sheet(client, "graph-theory", seed={"edgeListText": "A B\nC D\nA D\nC E", "startVertex": "D"})
    assert sheet["bfsOrder"] == list("DCAEB")
    assert sheet.define("deep", "graph_dfs", graph=ref("parsed"), start="D")["deep"] == list("DCEAB")


def test_graphs_flow_between_all_the_graph_ops(client):
    sheet = Sheet(client, "graph-theory").define("tree", "graph_spanning_tree", graph=ref("parsed"))
    assert sheet.define("walk", "graph_bfs", graph=ref("tree"), start="A")["walk"] == list("ACBD")
    path = sheet.define("path", "compute", expr="graph_shortest_path(G, A, D)", vars={"G": ref("parsed")})["path"]
    assert path["result"] == '[8, ["A", "C", "B", "D"]]'
    assert sheet.define("size", "graph_diameter", graph=[["e", "pi", "1/2"], ["pi", "i"]])["size"]["result"] == "3/2"


def test_exact_values_flow_and_a_picture_follows(client, sheet):
    sheet.define("F", "integrate", expr=ref("f"), var="x").define("roots", "solve", equations=ref("F"), unknowns="x")
    sheet.define("picture", "plot_data", xs=ref("roots"), title='`the` "roots", x)')
    images = set()
    for f, roots in [("3x^2 - 2", "[x = -sqrt(2), x = 0, x = sqrt(2)]"), (r"\frac{x}{2} - 1", "[x = 0, x = 4]")]:
        sheet["f"] = f
        assert sheet["roots"]["$type"] == "expr" and sheet["roots"]["result"] == roots
        result = client.call("session_get_cell", sessionId=sheet.id, cell="picture")
        assert result.structured_content is None and result.content[1].mime_type == "image/png"
        images.add(result.content[1].data)
    assert len(images) == 2
    sheet.define("y", "dsolve", equations=["y'' + y = 0", "y(0) = 0", "y'(0) = 2"], function="y(t)")
    assert sheet.define("speed", "diff", expr=ref("y"), var="t")["speed"]["result"] == "2*cos(t)"


def test_a_value_brings_its_conditions_assumptions_and_doubts_along(sheet):
    sheet.define("F", "integrate", expr="x^n", var="x").define("G", "simplify", expr=ref("F"))
    assert sheet["G"]["conditions"] == ["n != -1"]
    sheet.define("area", "integrate", expr="exp(-a*x)", var="x", lower=0, upper="inf")
    with pytest.raises(Refused, match="a = -1 is outside"):
        sheet.define("bad", "subs", expr=ref("area"), var="a", value=-1)["bad"]
    sheet.define("root", "simplify", expr="sqrt(x^2)", assume="x > 0").define("next", "diff", expr=ref("root"))
    assert (sheet["next"]["result"], sheet["next"]["assume"]) == ("1", "x > 0")
    sheet.define("p", "N", expr="pi", digits=6).define("square", "compute", expr="N(p^2, 30)", vars={"p": ref("p")})
    assert sheet["square"]["result"] in ("9.8696", "9.870", "9.87")
    assert sheet.define("same", "compute", expr="verify(p = pi)", vars={"p": ref("p")})["same"]["result"] == "likely"


def test_a_value_keeps_its_meaning_in_its_reader(client, sheet):
    def read(source, expr, **more):
        sheet.define("p", "compute", **source).define("q", "compute", expr=expr, vars={"p": ref("p"), **more})
        return sheet["q"]["result"]

    assert read({"expr": "sqrt(-4)"}, "sum(p*i, i, 1, 3)") == "12*i"
    assert read({"expr": "exp(1) - 1"}, "p*e", e=2) == "2*e - 2"
    assert read({"expr": "diff(i^3, i)"}, "p + 1") == "3*i^2 + 1"
    assert read({"expr": "simplify((x^2 - 1)/(x - 1))"}, "solve(p = 2, x)") == "[]"
    assert read({"expr": "N(1000*pi, 4)"}, "verify(p = 3142)") != "true"
    assert read({"expr": "1"}, "verify(3*t = p)", t=1 / 3) != "false"
    for use in ["integrate(p, x, -1, 1)", "subs(p, x, -2)"]:
        with pytest.raises(Refused, match="outside"):
            read({"expr": "sqrt(x^2)", "assume": "x > 0"}, use)
    assert read({"expr": "sqrt(x^2)", "assume": "x > 0"}, "integrate(p, x, 0, 1)") == "1/2"
    assert sheet.define("n", "math_eval", expr="4*q", vars={"q": ref("q")})["n"] == 2
    doubtful = Sheet(client, "graph-theory", seed={"edgeListText": "# edges\nA B"})
    assert "line 1" in doubtful("get_cell", cell="bfsOrder")["notes"][0]


def test_a_snapshot_of_math_grapher_resumes(client):
    snapshot = json.loads((ROOT / "tests/formats/snapshot-v1.json").read_text())
    sheet = Sheet(client, session_id=client.session("resume", snapshot=snapshot)["sessionId"])
    assert sheet("snapshot") == snapshot
    assert (sheet["bfsOrder"], sheet["y"]) == (["Q", "P", "R"], "Infinity")
    for change in [{"v": 2}, {"defines": [{"cell": "a"}]}, {"defines": [{"cell": "a", "op": "no_such", "args": {}}]}]:
        with pytest.raises(Refused, match="bad_input"):
            client.session("resume", snapshot=snapshot | change)
    with pytest.raises(Refused, match="denied"):
        client.session("resume", snapshot=snapshot, capabilities=["network"])
    assert len(client.session("list")) == 1


def test_every_op_of_the_catalog_is_a_cell_op(sheet):
    for op in re.findall(r"^### `(\w+)", (ROOT / "docs/ops.md").read_text(), re.MULTILINE) or pytest.fail("no ops"):
        with pytest.raises(Refused, match='bad_input: Error: In cell "a"'):
            sheet.define("a", op)["a"]


def test_the_limits_and_their_variables(tmp_path):
    (tmp_path / "reckon.toml").write_text("[cells]\nmax_sessions = 1\nmax_cells = 100\n")
    limits = {"MAX_CELLS": "3", "MAX_PAYLOAD_BYTES": "1e2", "EVAL_BUDGET_MS": "1500", "MAX_SESSIONS": "0"}
    with official(env={f"MATH_GRAPHER_{name}": value for name, value in limits.items()}) as client:
        with pytest.raises(Refused, match="MATH_GRAPHER_MAX_CELLS"):
            Sheet(client, "graph-theory")
        sheet = Sheet(client, seed={"a": "x" * 98, "b": 2})
        sheet.define("c", "math_eval", expr="sum(i, 1, 1e15, sin(i))")
        for call, message in [
            (lambda: Sheet(client), r"too_large.*session limit is reached \(1\)"),
            (lambda: sheet.__setitem__("d", 1), r"too_large.*cell limit is reached \(3\)"),
            (lambda: sheet.__setitem__("a", "x" * 99), "too_large.*100-byte"),
            (lambda: sheet["c"], 'out_of_time: Error: In cell "c".*1500ms'),
        ]:
            with pytest.raises(Refused, match=message):
                call()
        sheet["b"] = 3
        assert sheet["b"] == 3


def test_the_example_builds_against_an_installed_copy(tmp_path):
    def succeed(*command):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    succeed("cmake", "--install", BIN.parent, "--prefix", tmp_path / "first")
    (tmp_path / "first").rename(tmp_path / "moved")
    succeed("cp", "-r", ROOT / "examples", "source")
    flags = "-fsanitize=address,undefined" if "sanitizers" in BIN.parent.name else ""
    succeed(
        "cmake",
        "-S",
        "source",
        "-B",
        "out",
        "-G",
        "Ninja",
        f"-DCMAKE_PREFIX_PATH={tmp_path}/moved",
        f"-DCMAKE_CXX_FLAGS={flags}",
    )
    succeed("cmake", "--build", "out")
    assert succeed("out/loan") == "principal 2^6*5^5\n6%: 1199.1\n3%: 843.208\n"
    with official("--serve", command=tmp_path / "out/loan") as client:
        assert "payment: The payment" in client.tools()["session_define"].description
        sheet = Sheet(client, session_id=client.session("list")[0]["sessionId"])
        sheet["percent"] = 12
        assert sheet["monthly"] == pytest.approx(2057.23, abs=0.01)
