import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engines import need
from oauth import Server, accounts, bearer
from support import ROOT, SLOW, children_of, configured, run, until

ANN, BOB, CAT = map(bearer, ["ann", "bob", "cat"])


def names(server, token):
    return [tool["name"] for tool in server.rpc(token, "tools/list").json["result"]["tools"]]


def test_a_role_decides_the_tools_by_every_route(monkeypatch):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    roles = """[auth.roles.cells]\ntools = ['session_*', 'evaluate']\ncapabilities = ['code']\nmax_sessions = 1
               security = 'blacklist'\nextra_blocked = ['Sin']\n"""
    with Server(accounts(ann="all", bob="few", cat="cells") + roles) as server:
        assert names(server, BOB) == [
            "compute",
            "job_wait",
            "job_cancel",
            "result_read",
        ] and "Unknown tool" in server.call(BOB, "session_list")
        assert len(json.dumps(server.rpc(ANN, "tools/list").json, separators=",:")) < 16_000
        assert "may not be granted" in server.call(ANN, "session_open", kind="generic", capabilities=["files"])
        session = json.loads(server.call(CAT, "session_open", kind="generic", capabilities=["code"]))
        assert "limit" in server.call(CAT, "session_open", kind="generic")
        for op, words in [
            ("sage_eval", "sage_exec, which you may not call"),
            ("wolfram_eval", "[auth.roles.cells] extra_blocked"),
        ]:
            server.call(CAT, "session_define", **session, cell="a", op=op, args={"code": "Sin[0]"})
            assert words in server.call(CAT, "session_get_cell", **session, cell="a")
        assert server.call(ANN, "evaluate", expression="Sin[0]") == "0"


def test_nothing_of_one_client_is_anothers(monkeypatch):
    need("RECKON_SAGE", "sage")
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    with Server(accounts(ann="all", bob="all") + "[kernel]\npool_size = 3\n") as server:
        session = json.loads(server.call(ANN, "session_open", kind="generic"))
        assert (
            "No such session" in server.call(BOB, "session_snapshot", **session)
            and server.call(BOB, "session_list") == "[]"
        )
        folder = server.call(ANN, "sage_exec", code="import os; k = open('mine', 'w').close(); os.getcwd()")
        assert server.call(BOB, "sage_list") == "No active sessions"
        assert (
            server.call(
                BOB, "sage_exec", code=f"import os; os.path.exists({folder}), os.path.exists('mine'), 'k' in dir()"
            )
            == "(False, False, False)"
        )
        assert "ConnectionRefused" in server.call(
            BOB, "sage_exec", code=f"import socket; socket.create_connection(('127.0.0.1', {server.port}r))"
        )
        assert [
            server.call(who, "evaluate", expression=code, session_id="s")
            for who, code in [(ANN, "k = 5"), (BOB, "k"), (ANN, "k")]
        ] == ["5", "k", "5"]


def test_one_client_cannot_starve_another_or_see_its_jobs():
    with (
        Server("[server]\ndetach_after = 1\n" + accounts(ann="few", bob="few")) as server,
        ThreadPoolExecutor(40) as pool,
    ):
        notices = list(pool.map(lambda _: server.call(ANN, "compute", expr=SLOW), range(40)))
        assert len(children_of(server.process.pid)) <= 9
        job = notices[0].split('"')[1]
        assert "no job" in server.call(BOB, "job_cancel", job_id=job)
        until(lambda: server.call(BOB, "compute", expr="1 + 1").startswith("2"))


def test_a_config_of_mma_mcp_works_and_gains_no_sage(monkeypatch):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    with Server((ROOT / "tests/formats/mma_mcp.toml").read_text(), name="mma_mcp.toml") as server:
        listed = names(server, token := bearer("claude", "correct horse"))
        assert "evaluate_image" in listed and "sage_exec" not in listed
        assert server.call(token, "evaluate", expression='ToExpression["1 + 1"]') == "2"


def test_what_add_client_prints_is_a_working_config():
    printed = run("add-client", "my phone", "--role", "new", input="päss word\n").stdout
    assert (
        run("hash-password", input="x").stdout.startswith("scrypt:") and run("hash-password", input="").returncode == 1
    )
    with Server("[auth]\nenabled = true\n" + printed) as server:
        assert "compute" in names(server, bearer("my phone", "päss word"))
    assert "enabled = true" in run("--http", "0", *configured(printed)).stderr


def test_the_caddyfile_is_one_that_caddy_reads_and_never_replaces_anothers():
    need("RECKON_CADDY", "caddy")
    for provider in ["alidns", "cloudflare", "dnspod", "godaddy", "namecheap", ""]:
        Path("reckon.toml").write_text(f"[tls]\nenabled = true\ndomain = 'a.example'\ndns_provider = '{provider}'\n")
        assert run("caddyfile").returncode == 0
        done = subprocess.run(["caddy", "adapt"], capture_output=True, text=True, env=os.environ | {"HOME": "."})
        assert f"dns.providers.{provider}" in done.stderr if provider else '"flush_interval":-1' in done.stdout
    Path("Caddyfile").write_text("mine")
    assert run("caddyfile").returncode == 1 and Path("Caddyfile").read_text() == "mine"
