import contextlib
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from official import Sheet, ref
from support import ROOT, Refused, Stdio, run


class Server(Stdio):
    def __init__(self):
        super().__init__("--config", "stored.toml")


@pytest.fixture(autouse=True)
def store(tmp_path):
    (tmp_path / "stored.toml").write_text('[cells]\nstore = "cells.db"\n')
    return tmp_path / "cells.db"


def sql(store, script):
    with contextlib.closing(sqlite3.connect(store)) as database:
        database.executescript(script)
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_every_acknowledged_change_survives_kill_9(store):
    with Server() as server:
        sheet, closed = Sheet(server, "graph-theory"), Sheet(server)
        sheet["x\0'"] = 0.1
        sheet.define("y", "math_eval", expr="3*x", vars={"x": ref("x\0'")})("delete_cell", cell="analysis")
        closed("close")
        before = server.session("list"), sheet("list_cells"), sheet("snapshot")
    assert store.stat().st_mode & 0o777 == 0o600
    with Server() as sheet.client:
        assert (sheet.client.session("list"), sheet("list_cells"), sheet("snapshot")) == before
        assert sheet["y"] == 3 * 0.1


def test_two_servers_see_each_other_and_lose_nothing(store):
    with Server() as one, Server() as two:
        first = Sheet(one, seed={"x": 1}).define("y", "math_eval", expr="x + 1", vars={"x": ref("x")})
        second = Sheet(two, session_id=first.id)
        assert first["y"] == second["y"] == 2
        second["x"] = 5
        assert first["y"] == 6
        first.define("z", "math_eval", expr=ref("w"))
        with pytest.raises(Refused, match="w -> z -> w"):
            second.define("w", "math_eval", expr=ref("z"))
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda s, name: [s.__setitem__(f"{name}{i}", i) for i in range(100)], [first, second], "ab"))
        assert first("snapshot") == second("snapshot") and len(first("list_cells")) == 203
        second("close")
        with pytest.raises(Refused, match="No such session"):
            first["x"] = 2
    sql(store, "")


def test_a_write_that_does_not_fit_is_an_error_and_no_loss():
    with Server() as server:
        sheet = Sheet(server, seed={"a": 1})
        _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, most))
        with pytest.raises(Refused, match="Nothing was changed"):
            sheet["a"] = "x" * 200_000
        assert sheet["a"] == 1
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        sheet["b"] = 2
    with Server() as sheet.client:
        assert sheet("snapshot")["free"] == {"a": 1, "b": 2}


def test_a_store_of_version_1_opens_whole_and_only_for_its_owner(store):
    sql(store, (ROOT / "tests/formats/cells-v1.sql").read_text())
    with Server() as server:
        assert server.session("list") == [
            {"sessionId": "mine", "kind": "generic", "cellCount": 2, "createdAt": "2026-12-25T12:00:00.000Z"}
        ]
        assert Sheet(server, session_id="mine")["square"]["result"] == "x^2 + 2*x + 1"
        with pytest.raises(Refused, match="No such session"):
            Sheet(server, session_id="theirs")("snapshot")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("CREATE TABLE notes (a)", "holds other data"),
        ("PRAGMA application_id = 1382761317; PRAGMA user_version = 99", "Upgrade"),
    ],
)
def test_a_file_that_is_not_ours_to_read_is_left_alone(store, script, message):
    sql(store, script)
    before = store.read_bytes()
    assert message in run("--config", "stored.toml", input="").stderr and store.read_bytes() == before
