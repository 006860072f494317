"""Cells follow the files that they read."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from data_files import write
from engines import need
from official import Sheet, ref
from support import Refused, Stdio, configured

SETTLED = 0.05  # Seconds. A file that is younger than a tick of its clock is read again at each get.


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
    "load('script.sage'); value",
    "f = parallel(2)(lambda i: int(open('da' + 'ta').read())); list(f([1]))[0][1]",
    "import os; 3 if os.path.getsize('da' + 'ta') == 2 else 40",
    "import os; 3 if sum(e.stat().st_size for e in os.scandir() if e.name == 'da' + 'ta') == 2 else 40",
    'ZZ(pari(\'read(concat("deep/er/da", "ta"))\'))',
    "ZZ(libgap.StringFile('da' + 'ta').sage())",
]


@pytest.mark.parametrize("mode", ["workspace", "strict"])
def test_a_sage_cell_follows_what_its_code_read(mode, tmp_path):
    need("RECKON_SAGE", "sage")
    folder = tmp_path / ("" if mode == "workspace" else "state/reckon/files/local")
    with Stdio(*configured(f"[sandbox]\nmode = '{mode}'\n[cells]\neval_budget_ms = 40000\n")) as server:
        sheet = Sheet(server, capabilities=["code"]).define("twice", "compute", expr="2*a", vars={"a": ref("a")})
        write(folder / "script.sage", "import subprocess\nvalue = int(subprocess.check_output(['cat', 'data']))\n")
        for code in SAGE_READS:
            sheet.define("a", "sage_eval", code=code, vars={"name": "data"})
            for value in (3, 40):
                write(folder / "data", f"{value}\n")
                write(folder / "deep/er/data", f"{value}\n")
                write(folder / "helper.py", f"value = {value}\n")
                time.sleep(SETTLED)
                assert sheet["twice"]["result"] == str(2 * value), code
        # While its file stays, it does not run again.
        code = "import os, networkx; integrate(sin(x), x); libgap(1); save(1, 'out.sobj'); open('data').read() + os.urandom(9).hex()"
        first = sheet.define("a", "sage_eval", code=code)["a"]
        write(folder / "unrelated")
        assert sheet["a"] == first
        assert sheet.define("a", "sage_eval", code="import os; os.path.exists('flag.txt')")["a"]["result"] == "false"
        write(folder / "flag.txt")
        assert sheet["a"]["result"] == "true"


def test_a_sage_cell_follows_the_log_of_a_database():
    need("RECKON_SAGE", "sage")
    code = (
        "import sqlite3; sqlite3.connect('file:d.db?mode=ro', uri=True).execute('select sum(x) from t').fetchone()[0]"
    )
    with Stdio(*configured("[cells]\neval_budget_ms = 40000\n")) as server, closing(sqlite3.connect("d.db")) as writer:
        writer.executescript("pragma journal_mode = wal; create table t(x)")
        sheet = Sheet(server, capabilities=["code"]).define("a", "sage_eval", code=code)
        for total in ("5", "10"):
            writer.executescript("insert into t values (5)")
            time.sleep(SETTLED)
            assert sheet["a"]["result"] == total


def test_a_sage_cell_says_when_there_are_too_many_folders_to_watch():
    need("RECKON_SAGE", "sage")
    for number in range(2000):
        Path(f"many/{number}").mkdir(parents=True)
    with Stdio(*configured("[cells]\neval_budget_ms = 40000\n")) as server:
        sheet = Sheet(server, capabilities=["code"]).define("a", "sage_eval", code="1")
        assert "could not be watched" in " ".join(sheet("get_cell", cell="a")["notes"])


def test_a_wolfram_cell_that_may_read_a_file_runs_at_each_get(monkeypatch):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    with Stdio(*configured("[security]\nextra_allowed = ['Get']\n")) as server:
        sheet = Sheet(server, capabilities=["code"]).define("a", "wolfram_eval", code='Get["data.wl"]')
        for value in "34":
            write("data.wl", value)
            assert sheet["a"]["result"] == value
