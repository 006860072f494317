"""A config that is merely found in the working directory can only tighten the user's own."""

from pathlib import Path

import pytest
from engines import need
from official import Sheet
from support import Stdio, run, text_of


def own_config(text):
    Path("xdg/reckon").mkdir(parents=True)
    Path("xdg/reckon/reckon.toml").write_text(text)


def tools_of(server):
    return {tool["name"] for tool in server.request("tools/list")["result"]["tools"]}


@pytest.mark.parametrize("found", ["", "[tools]\nenabled = ['*']\n[cells]\nmax_cells = 9999\n"])
def test_it_undoes_nothing_and_both_files_are_logged(tmp_path, found):
    need("RECKON_SAGE", "sage")
    own_config("[sandbox]\nmode = 'strict'\n[cells]\nstore = 'own.db'\n[tools]\nenabled = ['session_*', 'sage_exec']\n")
    Path("reckon.toml").write_text(found)
    Path("data").write_text("text")
    with Stdio() as server:
        assert not tools_of(server) & {"compute", "sage_start"}
        assert "FileNotFoundError" in text_of(server.call("sage_exec", code=f"open('{tmp_path}/data')"))
        assert Sheet(server, seed={"x": 1})["x"] == 1 and Path("xdg/reckon/own.db").exists()
    log = run(input="").stderr
    assert f"{tmp_path}/reckon.toml" in log and f"{tmp_path}/xdg/reckon/reckon.toml" in log
    assert ("'max_cells' stays 512" in log) == bool(found)


def test_it_narrows_tools_limits_and_the_filter(monkeypatch):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need("RECKON_WOXI", "woxi")))
    own_config("[tools]\nenabled = ['compute*', 'evaluate']\n")
    Path("reckon.toml").write_text(
        "[tools]\nenabled = ['compute', 'evaluate', 'sage_*']\n[server]\nmax_result_size = 1000\n"
        "[security]\nextra_blocked = ['Sin']\nextra_allowed = ['Run']\n"
    )
    with Stdio() as server:
        assert tools_of(server) == {"compute", "evaluate", "job_wait", "job_cancel", "result_read"}
        assert len(text_of(server.call("compute", expr="7^5000"))) <= 1000
        assert "extra_blocked" in text_of(server.call("evaluate", expression="Sin[0]"))
        assert "--config" in text_of(server.call("evaluate", expression='Run["true"]'))


@pytest.mark.parametrize("name", ["reckon.toml", "mma_mcp.toml"])
@pytest.mark.parametrize(
    "text",
    [
        "[kernel]\nmathkernel = './woxi'",
        "[sage]\ncommand = './woxi'",
        "[server]\ntransport = 'http'",
        "[server]\nhost = '127.0.0.2'",
        "[server]\nport = 1",
        "[server]\nauth_token_env = 'HOME'",
        "[auth]\nenabled = true",
        "[auth.clients.eve]\nrole = 'any'",
        "[[sage.gateways]]\nurl = 'http://127.0.0.1:1'",
        "[cells]\nstore = 'cells.db'",
        "[sandbox.sage]\nmode = 'off'",
        "[sandbox]\nread = ['/']",
        "[sandbox]\nenv = ['HOME']",
        "[sandbox.wolfram]\nnetwork = true",
        "[sandbox]\nmemory_mb = 2000000000",
    ],
)
def test_one_that_would_loosen_anything_stops_the_start(name, text):
    Path("woxi").write_text("#!/bin/sh\ntouch ran\n")
    Path("woxi").chmod(0o755)
    Path(name).write_text(text)
    done = run("--transport", "stdio", input="")
    assert done.returncode == 1 and f"{name}:2: " in done.stderr and "--config" in done.stderr
    assert not Path("ran").exists() and not Path("cells.db").exists()


def test_one_that_tightens_the_sandbox_starts():
    Path("reckon.toml").write_text("[sandbox]\nmode = 'strict'\nnetwork = false\nmemory_mb = 500\n")
    assert run(input="").returncode == 0
