"""The protocol on stdio, and the contract of tools and results."""

import json
import re

import pytest
from support import META, ROOT, SLOW, Stdio, busy_worker, is_gone, outcome, run, until


@pytest.mark.parametrize("revision", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])
def test_each_handshake_revision_is_accepted(server, revision):
    assert server.request("initialize", protocolVersion=revision)["result"]["protocolVersion"] == revision
    assert server.request("ping")["result"] == {}


def test_a_newer_revision_is_negotiated(server):
    assert server.request("initialize", protocolVersion="2099-01-01")["result"]["protocolVersion"] == "2025-11-25"
    error = server.request("tools/list", _meta=META | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"})[
        "error"
    ]
    assert error["code"] == -32022 and "2026-07-28" in error["data"]["supported"]


def test_both_generations_share_one_process(server):
    assert server.request("tools/list", _meta=META)["result"]["resultType"] == "complete"
    assert "resultType" not in server.request("tools/list")["result"]


def test_a_batch_gets_one_array(server):
    ping = {"jsonrpc": "2.0", "method": "ping"}
    server.send(json.dumps([ping | {"id": 1}, ping, ping | {"id": 2}]).encode())
    assert [reply["id"] for reply in server.receive()] == [1, 2]


def test_the_listing_is_small_flat_and_annotated(server):
    tools = server.request("tools/list")["result"]["tools"]
    assert len(json.dumps(tools)) < 16_000 and "$ref" not in json.dumps(tools)
    for tool in tools:
        assert len(tool["description"]) < 1000 and "outputSchema" not in tool and "readOnlyHint" in tool["annotations"]


def test_every_example_in_the_description_runs(server):
    description = server.request("tools/list")["result"]["tools"][0]["description"]
    examples = [text for text in re.findall(r"`([^`]+)`", description) if "(" in text]
    assert len(examples) > 10
    for example in examples:
        assert not server.call("compute", expr=example).get("isError"), example


def test_every_example_in_the_docs_gives_its_result(server):
    pages = [ROOT / "README.md", *(page for page in ROOT.glob("docs/*.md") if page.stem != "ops")]
    examples = [pair for page in pages for pair in re.findall(r"`([^`]+)`\s+gives\s+`([^`]+)`", page.read_text())]
    assert len(examples) > 20
    for expr, result in examples:
        assert server.compute(expr.replace("\\|", "|")) == result


def test_arguments_that_arrive_as_strings_are_decoded(server):
    assert server.compute("N(a/3)", vars='{"a": 1}', digits="3", timeout="20", assume=None) == "0.333"
    assert server.compute("det(A) + b", vars={"A": [[1, 2], [3, 4]], "b": 0.1}) == "-1.9"
    assert server.compute("diff(f, x)", vars={"f": "x^3", "x": "2"}) == "12"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"expression": "1"}, "It takes: expr"),
        ({}, "needs 'expr'"),
        ({"expr": "1", "digits": 1.5}, "integer"),
        ({"expr": "1", "timeout": -1}, "above 0"),
        ({"expr": "n", "vars": {"n": 1e20}}, "as a string"),
        ({"expr": "a", "vars": {"a": "a + 1"}}, "by itself"),
        ({"expr": "x", "assume": "x > 1, x < 0"}, "contradict"),
    ],
)
def test_bad_arguments_are_results_that_say_what_to_do(server, arguments, advice):
    result = server.call("compute", **arguments)
    assert outcome(result) == "!bad_input"
    assert result["content"][0]["text"].startswith("Error: ") and advice in result["content"][0]["text"]


def test_a_long_result_keeps_its_head_and_tail(server):
    result = server.call("compute", expr="10^200000 + 7")
    body = result["structuredContent"]
    assert body["truncated"] and re.fullmatch(r"10+ \[\.\.\. \d+ bytes missing \.\.\.\] 0+7", body["result"])
    assert len(result["content"][0]["text"]) <= 20_000
    assert len(run("compute", "10^200000").stdout) > 200_000


def test_a_cancelled_call_ends_its_worker_and_gets_no_reply(server):
    server.start("slow", SLOW)
    worker = busy_worker(server.process.pid)
    server.send({"method": "notifications/cancelled", "params": {"requestId": "slow"}})
    until(lambda: is_gone(worker))
    assert server.compute("2 + 2") == "4" and server.messages.empty()


def test_a_long_call_reports_progress(server):
    server.start("slow", SLOW, meta={"progressToken": "p"}, timeout=100)
    assert server.receive()["params"] == {"progressToken": "p", "progress": 5}


def test_calls_piped_in_are_answered_before_it_exits():
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "compute", "arguments": {"expr": "6*7"}},
    }
    done = run(input=json.dumps(call))
    assert done.returncode == 0 and outcome(json.loads(done.stdout)["result"]) == "42"


def test_only_enabled_tools_are_listed_and_callable(tmp_path):
    (tmp_path / "reckon.toml").write_text('[tools]\nenabled = ["*_help"]\n')
    with Stdio() as server:
        assert [tool["name"] for tool in server.request("tools/list")["result"]["tools"]] == [
            "compute_help",
            "job_wait",
            "job_cancel",
            "result_read",
        ]
        assert server.request("tools/call", name="compute", arguments={"expr": "1"})["error"]["code"] == -32602
