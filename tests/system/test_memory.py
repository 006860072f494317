"""The server and its children stay within [server] memory_mb, whatever callers send."""

import contextlib
import json
import os
from pathlib import Path

import pytest
from engines import need
from memory import TreePeak, own_peak
from oauth import Server, accounts, bearer
from official import Sheet, ref
from support import RECKON, SLOW, Refused, Stdio, children_of, configured, outcome, text_of, until

PATH_GRAPH = "\n".join(f"{k} {k + 1}" for k in range(999))


def snapshot_of(cells):
    return {"v": 1, "kind": "generic", "free": {f"c{k}": [k % 10] * 130_000 for k in range(cells)}, "defines": []}


def test_a_snapshot_is_measured_before_it_is_built(server):
    sheet, line = Sheet(server), json.dumps([0] * 130_000, separators=",:")
    for k in range(512):
        call = {"name": "session_set_cell", "arguments": {"sessionId": sheet.id, "cell": f"c{k}", "value": "VALUE"}}
        message = json.dumps({"jsonrpc": "2.0", "id": k, "method": "tools/call", "params": call})
        server.send(message.replace('"VALUE"', line).encode())
        assert "isError" not in server.receive()["result"]
    with pytest.raises(Refused, match="snapshot is over"):
        sheet("snapshot")
    assert own_peak(server.process.pid) < 2 * 512 * len(line) / 2**20


def test_a_large_value_is_kept_once_however_often_it_is_read_as_a_job():
    with Stdio(*configured("[server]\ndetach_after = 1\n")) as server:
        sheet = Sheet(server, "graph-theory", seed={"edgeListText": PATH_GRAPH}).define("slow", "compute", expr=SLOW)
        for k, cell in enumerate(["slow"] + ["analysis"] * 40):  # They wait their turn, and so become jobs.
            call = {"name": "session_get_cell", "arguments": {"sessionId": sheet.id, "cell": cell}}
            server.send({"id": k, "method": "tools/call", "params": call})
        jobs = {
            reply["id"]: reply["result"]["structuredContent"]["job_id"]
            for reply in [server.receive() for _ in range(41)]
        }
        server.call("job_cancel", job_id=jobs.pop(0))
        for job in jobs.values():
            result = until(lambda job=job: "Still" not in text_of(got := server.call("job_wait", job_id=job)) and got)
            assert text_of(result).startswith('{"value":{"hasCycle"') and len(json.dumps(result)) < 60_000
        whole = server.request("resources/read", uri="reckon://results/" + result["structuredContent"]["result_id"])
        assert len(json.loads(whole["result"]["contents"][0]["text"])["value"]["adjacencyMatrix"]["matrix"]) == 1000
        assert own_peak(server.process.pid) < 400


def test_workers_share_the_budget_and_small_calls_still_get_through():
    with Stdio(*configured("[server]\nmemory_mb = 1024\n")) as server, TreePeak(server.process.pid) as peak:
        for k in range(6):
            server.start(
                k, f"inverse(identity(200) + {k + 1}*hilbert(200))" if k % 2 else "expand((a+b+c+d+1)^40)", timeout=15
            )
        server.start("small", "1 + 1")
        outcomes = {reply["id"]: outcome(reply["result"]) for reply in [server.receive() for _ in range(7)]}
    assert outcomes["small"] == "2" and not {"!engine_lost", "!internal"} & set(outcomes.values())
    assert 300 < peak.megabytes <= 1024


def test_paused_uploads_take_only_a_callers_share():
    config = "[server]\nmemory_mb = 4096\n" + accounts(ann="all", bob="all")
    with Server(config) as web, contextlib.ExitStack() as uploads:
        for _ in range(60):
            uploads.enter_context(web.paused_upload(16_000_000, f"Authorization: Bearer {bearer('ann')}\r\n"))
        assert web.rpc(bearer("bob"), padding="x" * 15_000_000).json["result"] == {}
        assert web.rpc(bearer("ann")).json["result"] == {} and own_peak(web.process.pid) < 4096 / 16


def test_paused_uploads_are_bounded_by_default(web):
    machine_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20
    with contextlib.ExitStack() as uploads:
        for _ in range(60):
            uploads.enter_context(web.paused_upload(16_000_000))
        assert outcome(web.call("compute", expr="1 + 1")) == "2"
        assert own_peak(web.process.pid) < machine_mb * 3 / 4 / 32


def test_cells_past_their_memory_are_loaded_again_from_the_store():
    with Stdio(*configured("[server]\nmemory_mb = 1024\n")) as server:
        value = "x" * 250_000
        sheets = [Sheet(server, seed={f"c{k}": value for k in range(60)} | {"n": n}) for n in range(16)]
        assert [sheet["n"] for sheet in sheets] == list(range(16)) and own_peak(server.process.pid) < 16 * 15


def test_a_message_that_could_never_fit_is_refused_by_its_id():
    with Stdio(*configured("[server]\nmemory_mb = 1024\n")) as server:
        assert "memory_mb" in server.request("ping", padding=[[]] * 3_000_000)["error"]["message"]
        assert server.compute("1 + 1") == "2"


def test_large_messages_are_read_and_written_off_the_event_loop():
    def ticks(path):
        return sum(map(int, Path(path).read_text().rpartition(") ")[2].split()[11:13]))

    with Stdio() as server:
        message = {"name": "session_resume", "arguments": {"snapshot": snapshot_of(58)}}
        line = json.dumps({"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": message}, separators=",:")
        server.send(line.encode())
        sheet = Sheet(server, session_id=json.loads(text_of(server.receive()["result"]))["sessionId"])
        assert sheet("snapshot") == snapshot_of(58)
        sheet.define("all", "math_eval", expr="1", vars={f"v{k}": ref(f"c{k}") for k in range(58)})
        with pytest.raises(Refused):
            sheet["all"]
        pid = server.process.pid
        assert ticks(f"/proc/{pid}/task/{pid}/stat") < ticks(f"/proc/{pid}/stat") / 2


def test_idle_workers_end_with_no_further_call(server):
    for k in range(4):
        server.start(k, SLOW, timeout=1)
        server.start(f"quick {k}", f"N(pi, {50_000 + k})")
    assert len([server.receive() for _ in range(8)]) == 8 and len(children_of(server.process.pid)) > 1
    until(lambda: len(children_of(server.process.pid)) <= 1)


def test_a_worker_has_one_thread_beside_a_threaded_blas():
    openblas = need("RECKON_SAGE", "sage").resolve().parents[1] / "lib/libopenblas.so.0"
    # Where Sage is Debian's, the system's BLAS is OpenBLAS already.
    swap = ["--ro-bind", openblas, next(Path("/usr/lib").glob("*/libblas.so.3")).resolve()] if openblas.exists() else []
    with Stdio(program=["bwrap", "--die-with-parent", "--dev-bind", "/", "/", *swap, RECKON]) as server:
        assert "cos" in server.compute("integrate(x^2*sin(x), x)")
        (worker,) = children_of(children_of(server.process.pid)[0])
        assert len(os.listdir(f"/proc/{worker}/task")) == 1
