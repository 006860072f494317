"""`files` of compute and the cell op read_file: what may be read, how it is read, and that cells follow it."""

import csv
import json
import os
import random
import threading
import time
from fractions import Fraction
from pathlib import Path

import pytest
from engines import need
from oauth import Server, accounts, bearer
from official import Sheet, ref
from support import Refused, Stdio, configured, outcome, text_of

SETTLED = 0.05  # Seconds. A file that is younger than a tick of its clock is read again at each get.


def on_file(server, content, expr, name="data.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return server.call("compute", expr=expr, files={"d": name})


def kind_of(server, path):
    """The files of these tests are edge lists whose diameter is 1."""
    return outcome(server.call("compute", expr="graph_diameter(d)", files={"d": str(path)}))


def write(path, text="a b\n"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A workspace, with a file beside it that is not to be read."""
    write(tmp_path / "outside/secret.txt", "a b 777\n")
    write(tmp_path / "project/edges.txt")
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


def test_only_the_users_data_is_read(project, tmp_path):
    for name in [
        ".env",
        "sub/.hidden/edges.txt",
        "sub/reckon.toml",
        "sub/edges.txt",
        "keys.txt",
        "../shared/edges.txt",
    ]:
        write(name)
    write(tmp_path / "shared/.netrc")
    write(tmp_path / "state/reckon/files/local/mine.txt")
    write(tmp_path / "state/reckon/files/another/theirs.txt")
    links = {
        "in": "sub/edges.txt",
        "out": "../outside/secret.txt",
        "up": "..",
        "env": ".env",
        "dangling": "../outside/none",
        "loop": "loop",
        ".keys": "keys.txt",
    }
    for link, target in links.items():
        Path(link).symlink_to(target)
    os.mkfifo("pipe")
    allowed = ["edges.txt", "./sub/../in", project / "edges.txt", "up/project/in", "../shared/edges.txt", "~/mine.txt"]
    denied = "../outside/secret.txt ../outside/none out up/outside/secret.txt dangling loop ../outside/../project/in"
    closed = (
        ".env env sub/.hidden/edges.txt sub/reckon.toml given.toml keys.txt ../shared/.netrc ~/../another/theirs.txt"
    )
    with Stdio(*configured("[sandbox]\nread = ['../shared', '.env', 'given.toml']\n")) as server:
        assert {path: kind_of(server, path) for path in allowed} == dict.fromkeys(allowed, "1")
        refused = [*denied.split(), *closed.split(), "pipe", "sub", "/dev/null"]
        assert {path: kind_of(server, path) for path in refused} == dict.fromkeys(refused, "!denied")
        assert kind_of(server, "none.txt") == kind_of(server, "edges.txt\0") == "!not_found"


@pytest.mark.usefixtures("project")
def test_the_mode_decides_the_folders(tmp_path):
    write(tmp_path / "state/reckon/files/local/mine.txt")
    write(tmp_path / "outside/.hidden/edges.txt")
    with Stdio(*configured("[sandbox]\nmode = 'strict'\n")) as server:
        assert [kind_of(server, path) for path in ["mine.txt", Path("edges.txt").resolve()]] == ["1", "!denied"]
    with Stdio(*configured("[sandbox]\nmode = 'off'\n")) as server:
        assert kind_of(server, "../outside/secret.txt") == "777"
        for path in ["../outside/.hidden/edges.txt", "given.toml", "/proc/self/environ"]:
            assert kind_of(server, path) == "!denied"


@pytest.mark.parametrize("path", ["swapped", "swapped/secret.txt"])
def test_a_link_that_changes_during_the_call_leads_nowhere_else(project, path):
    write("inside/secret.txt")
    targets = [folder + ("" if "/" in path else "/secret.txt") for folder in ("inside", "../outside")]
    done = threading.Event()

    def swap():
        while not done.is_set():
            for target in targets:
                os.symlink(target, project / "next")
                os.replace(project / "next", project / "swapped")

    os.symlink(targets[0], "swapped")
    swapper = threading.Thread(target=swap)
    with Stdio() as server:
        swapper.start()
        try:
            seen = []
            while len(seen) < 200 or (len(set(seen)) < 2 and len(seen) < 5000):
                seen.append(kind_of(server, path))
        finally:
            done.set()
            swapper.join()
    assert set(seen) == {"1", "!denied"}


def test_on_http_a_caller_reads_no_more_than_its_code_could(project, web):
    assert kind_of(web, project / "edges.txt") == "!denied"
    with pytest.raises(Refused, match="may not be granted"):
        Sheet(web, capabilities=["files"])
    roles = "[auth.roles.data]\ntools = ['compute']\ncapabilities = ['files']\n[sandbox]\nread = ['../outside']\n"
    with Server(accounts(ann="all", bob="few", cat="data") + roles) as server:
        secret = {"d": str(project.parent / "outside/secret.txt")}
        replies = [
            server.call(bearer(name), "compute", expr="graph_diameter(d)", files=secret)
            for name in ("ann", "bob", "cat")
        ]
        assert [reply.startswith("777") for reply in replies] == [True, False, True] and "outside" in replies[1]


def test_limits_and_slips_are_named(server):
    with Path("large.csv").open("wb") as file:
        file.truncate(128 * 2**20 + 1)
    assert kind_of(server, "large.csv") == "!too_large"
    write("edges.txt")
    assert server.compute("1", files={f"d{i}": "edges.txt" for i in range(65)}) == "!too_large"
    for arguments in [
        {"files": {"d": 3}},
        {"files": {"1 +": "edges.txt"}},
        {"files": {"d": "edges.txt"}, "vars": {"d": 1}},
    ]:
        assert server.compute("1", **arguments) == "!bad_input"


@pytest.mark.parametrize(
    "content",
    [
        "time,größe\n1,2.5\n2,-1234.25\n",
        "\ufefftime,größe\r\n1,2.5\r\n\r\n2,-1234.25\r\n,\r\n",
        'time,gro\u0308ße,note\r1,2.5,"a ""b"",\nc"\r2,"-1,234.25",\r',
        "time;größe\n1;2,5\n2;-1.234,25\n",
        "sep=|\ntime|größe\n1|2,5\n2|−1\u202f234,25\n",
        "time\tgröße\t\n1\t 2.50 \t\n2\t-1.23425E+03\t\n",
        "Run 3,\n,\ntime,größe\n1,250%\n2,-123425%\n",
        "Made today\ntime,größe\n1,$2.50\n2,-$1234.25\nTotal,-$1231.75\n",
        "# time,größe\n1.0e+00,2.5e+00\n2.0e+00,-1.23425e+03\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(server, content):
    expr = '[d["time"], d["größe"], d[1], len(d)]'
    assert outcome(on_file(server, content, expr)) == "[[1, 2], [2.5, -1234.25], [2.5, -1234.25], 2]"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("x,y\n1,2\n3,\n5,6", 'line 3 has a blank in column "y"'),
        ("x,y\n1,2\n\n3,n/a", 'line 4 has "n/a"'),
        ("x,y\n1,2\n3,4 kg", 'line 3 has "4 kg"'),
        ('x,y\n1,"1,234"\n3,4', "1234 or 1.234"),
        ("x;y\n1;1.234\n3;4", "1.234 or 1234"),
        ("x;y\n1;1.5\n3;2,5", "decimal comma"),
        ("x,y\n1,$2\n3,€4", "currency"),
    ],
)
def test_a_bad_column_is_named_and_blocks_no_other(server, content, words):
    result = on_file(server, content, 'mean(d["y"])')
    assert outcome(result) == "!bad_input" and words in text_of(result)
    assert outcome(on_file(server, content, 'd["x"][1]')) == "3"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("x\n1,5\n2,7\n", "line 2 has 2 cells"),
        ('x,y\n1,"2\n3,4\n', "line 2 has a quote"),
        ("x,x\n1,2\n", "x (column 1)"),
        ("", "no rows"),
        ("x\n1\né".encode("cp1252"), "line 3, is not UTF-8"),
        ("x\n1\n".encode("utf-16"), "UTF-16"),
        (b"PK\x03\x04\x14\x00", "xlsx"),
        ('[{"x": 1}]', "JSON"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(server, content, words):
    result = on_file(server, content, 'd["x"]')
    assert result["isError"] and words in text_of(result)


def test_a_guess_at_the_layout_is_noted(server):
    for content, value, note in [
        ("1 2.5\n2   3.5\n", "[2.5, 3.5]", "no header"),
        ("x\n1\n\n2\n", "[1, 2]", "line 3"),
        ("year,2019\n1,5\n", "[5]", "header"),
        ("a,b\nx,7\ny,z\nw,v\n", '["7", "z", "v"]', None),
    ]:
        fields = on_file(server, content, "d[-1]", "data.txt")["structuredContent"]
        assert fields["result"] == value and (note in fields["notes"][0] if note else not fields["notes"])


def test_random_tables_come_back_as_they_were_written(server):
    for seed in range(40):
        source = random.Random(seed)
        separator, mark = source.choice([(",", "."), (";", ","), (";", "."), ("\t", ","), (",", ",")])
        cents = [source.randint(-(10**7), 10**7) for _ in range(source.randint(1, 60))]
        with Path("data.csv").open("w", newline="") as file:
            writer = csv.writer(file, delimiter=separator, quoting=source.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
            writer.writerow(["name", "value"])
            for amount in cents:
                number = f"{amount / 100:_.2f}".replace(".", mark).replace("_", source.choice(["", "'"]))
                writer.writerow(["a" + "".join(source.choices('b ,;"\n', k=4)), number])
        result = server.compute('d["value"]', files={"d": "data.csv"})
        assert [100 * Fraction(item) for item in result[1:-1].split(", ")] == cents, seed


def in_each_format(size, edges):
    lines = "".join(f"{a} {b} {w}\n" for a, b, w in edges)
    nodes = "".join(f'  node [\n    id {v + 50}\n    label "{v}"\n  ]\n' for v in range(1, size + 1))
    links = "".join(f"  edge [ source {a + 50} target {b + 50} weight {w} ]\n" for a, b, w in edges)
    return {
        "snap.txt": "# Directed graph: random\n# FromNodeId\tToNodeId\n" + lines.replace(" ", "\t"),
        "networkx.edgelist": "# directed\n" + "".join(f"{a} {b} { {'weight': w} }\n" for a, b, w in edges),
        "gephi.csv": "Source,Target,Type,Id,Label,Weight\n"
        + "".join(f"{a},{b},Directed,9,,{w}\n" for a, b, w in edges),
        "dimacs.gr": f"c random\nc\np sp {size} {len(edges)}\n" + "".join(f"a {a} {b} {w}\n" for a, b, w in edges),
        "matrix.mtx": f"%%MatrixMarket matrix coordinate integer general\n{size} {size} {len(edges)}\n{lines}",
        "graph.gml": f'Creator "a test"\ngraph\n[\n  directed 1\n{nodes}{links}]\n',
    }


def test_a_graph_is_the_same_in_each_format_from_a_file_or_pasted(server):
    for seed in range(10):
        source = random.Random(seed)
        size = source.randint(3, 9)
        pairs = {(v, v % size + 1) for v in range(1, size + 1)} | {(1, source.randint(2, size)) for _ in range(3)}
        edges = [[a, b, source.randint(1, 20)] for a, b in sorted(pairs)]
        question = "[graph_diameter({0}), graph_shortest_path({0}, 2, 1), graph_max_flow({0}, 1, 3)]"
        expected = server.compute(question.format(f"graph({edges}, true)"))
        for name, text in in_each_format(size, edges).items():
            saved = "\ufeff" + text.replace("\n", "\r\n")
            assert outcome(on_file(server, saved, question.format("d"), name)) == expected, (seed, name)
            assert server.compute(question.format(json.dumps(text))) == expected, (seed, name)


def test_a_table_is_an_edge_list_with_its_names_as_written(server):
    expected = '[["A", "1.10", "1.1"], 3]'
    for expr in ["[graph_bfs(d, A), graph_diameter(d)]", "g = d; [graph_bfs(g, A), graph_diameter(graph(g))]"]:
        assert outcome(on_file(server, "A,1.10,1\n1.10,1.1,2\n", expr)) == expected
        assert outcome(on_file(server, "A,1.10\n1.10,1.1,2\n", expr)) == expected
    assert outcome(on_file(server, "A,B\nB,C\n", "graph_bfs(graph(d, directed=true), B)")) == '["B", "C"]'
    assert on_file(server, "A,B\nB,C\n", "graph_diameter(d)")["structuredContent"]["notes"] == []


def test_two_spellings_of_a_name_are_one_vertex(server):
    composed, decomposed = "Z\u00fcrich", "Zu\u0308rich"
    assert outcome(on_file(server, f"a,{composed}\n{decomposed},b\n", "graph_diameter(d)")) == "2"
    assert server.compute(f'graph_diameter(graph([[a, "{composed}"], ["{decomposed}", b]]))') == "2"
    gml = 'graph [ node [ id 0 label "Z&#252;rich" ] node [ id 1 label "b" ] edge [ source 0 target 1 ] ]'
    assert outcome(on_file(server, gml, f'graph_bfs(d, "{decomposed}")', "g.gml")) == f'["{composed}", "b"]'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<?xml version="1.0"?>\n<graphml>\n</graphml>', "GraphML"),
        ("<gexf>\n</gexf>", "GEXF"),
        ("// roads\nstrict digraph G {\n a -> b\n}", "DOT"),
        ("graph\n{\n a -- b\n}", "DOT"),
        ("graph TD\nA --> B", "Mermaid"),
        ("*Vertices 2\n*Edges\n1 2", "Pajek"),
        ('{\n "nodes": []\n}', "JSON"),
        (":Fa@x^", "sparse6"),
        ("&DI?AO?", "digraph6"),
        ("Bg\nBw", "several graphs"),
        ("0 1 1\n1 0 1\n1 1 0", "adjacency matrix"),
        ("1: 2 3\n2: 3", "adjacency list"),
        ("1 A\n2 B\n#\n1 2", "Trivial Graph Format"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(server, text, name):
    pasted = server.call("compute", expr=f"graph_girth({json.dumps(text)})")
    for result in [pasted, on_file(server, text, "graph_girth(d)", "graph.txt")]:
        assert outcome(result) == "!bad_input" and name in text_of(result)


def test_read_file_needs_its_capability(server):
    with pytest.raises(Refused, match='capability "files"'):
        Sheet(server).define("d", "read_file", path="data.csv")
    with Stdio(*configured("[cells]\ncapabilities = ['code']\n")) as other, pytest.raises(Refused, match="granted"):
        Sheet(other, capabilities=["files"])
    with pytest.raises(Refused, match="hidden"):
        Sheet(server, capabilities=["files"]).define("d", "read_file", path=str(write(".env")))["d"]


def test_cells_follow_their_file():
    with Stdio() as server:
        sheet = Sheet(server, capabilities=["files"]).define("d", "read_file", path="data.csv")
        sheet.define("total", "compute", expr='sum(d["x"])', vars={"d": ref("d")})
        for content, words in [(None, "no file"), (b"x\n\xff", "UTF-8"), (b"x,y\n,1\n1,1", "blank")]:
            if content:
                Path("data.csv").write_bytes(content)
            with pytest.raises(Refused, match=words):
                sheet["total"]
        for digit in range(10):  # Of one size, and with one time of modification.
            os.utime(write("data.csv", f"x\n10\n{digit}\n"), (0, 0))
            time.sleep(SETTLED * (digit % 2))
            assert sheet["total"]["result"] == f"1{digit}"
        assert sheet["d"] == {"$type": "file", "path": "data.csv", "bytes": 7, "start": "x\n10\n9\n"}
        write("data.csv", "x\n5\n")
        assert sheet("explain_cell", cell="total")["value"]["result"] == "5"
    write("data.csv", "x\n6\n")
    with Stdio() as server:
        sheet = Sheet(server, session_id=sheet.id)
        assert sheet["total"]["result"] == "6"
        Path("data.csv").unlink()
        with pytest.raises(Refused, match="no file"):
            sheet["total"]


def test_a_file_feeds_each_kind_of_graph_cell(server):
    sheet = Sheet(server, "graph-theory", capabilities=["files"]).define("edgeListText", "read_file", path="edges.txt")
    sheet.define("walk", "graph_dfs", graph=ref("edgeListText"), start="A")
    sheet.define("size", "graph_diameter", graph=ref("edgeListText"))
    for text, order in [("A B\n", "AB"), ("A C\nC B\n", "ACB")]:
        write("edges.txt", text)
        assert sheet["bfsOrder"] == sheet["walk"] == list(order) and sheet["size"]["result"] == str(len(order) - 1)
    assert sheet["size"]["input"] == "graph_diameter(graph=<edges.txt>)"


SAGE_READS = [
    "int(open('da' + 'ta').read())",
    "import numpy; int(numpy.loadtxt(name))",
    "import glob; sum(int(open(f).read()) for f in glob.glob('dat?'))",
    "ZZ(pari('read(\"data\")'))",
    "import subprocess; int(subprocess.check_output('cat d*a', shell=True))",
    "import sys; sys.path.append('.'); import helper; helper.value",
]


@pytest.mark.parametrize("mode", ["workspace", "strict"])
def test_a_sage_cell_follows_what_its_code_read(mode, tmp_path):
    need("RECKON_SAGE", "sage")
    folder = tmp_path / ("" if mode == "workspace" else "state/reckon/files/local")
    with Stdio(*configured(f"[sandbox]\nmode = '{mode}'\n[cells]\neval_budget_ms = 40000\n")) as server:
        sheet = Sheet(server, capabilities=["code"]).define("twice", "compute", expr="2*a", vars={"a": ref("a")})
        for code in SAGE_READS:
            sheet.define("a", "sage_eval", code=code, vars={"name": "data"})
            for value in (3, 40):
                write(folder / "data", f"{value}\n")
                write(folder / "helper.py", f"value = {value}\n")
                time.sleep(SETTLED)
                assert sheet["twice"]["result"] == str(2 * value), code
        # While its file stays, it does not run again.
        code = "import os, networkx; save(1, 'out.sobj'); open('data').read() + os.urandom(9).hex()"
        first = sheet.define("a", "sage_eval", code=code)["a"]
        write(folder / "unrelated")
        assert sheet["a"] == first
        assert sheet.define("a", "sage_eval", code="import os; os.path.exists('flag.txt')")["a"]["result"] == "false"
        write(folder / "flag.txt")
        assert sheet["a"]["result"] == "true"


def test_a_wolfram_cell_that_may_read_a_file_runs_at_each_get(monkeypatch):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    with Stdio(*configured("[security]\nextra_allowed = ['Get']\n")) as server:
        sheet = Sheet(server, capabilities=["code"]).define("a", "wolfram_eval", code='Get["data.wl"]')
        for value in "34":
            write("data.wl", value)
            assert sheet["a"]["result"] == value
