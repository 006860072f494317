"""The official clients and the official conformance suite."""

import asyncio
import json
import os
import subprocess
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from support import BIN, PATIENCE, RECKON, Http

HERE = Path(__file__).parent


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.parametrize("flavour", ["v1", "v2-legacy", "v2-stateless"])
def test_typescript_clients(flavour, transport, web):
    command = ["node", HERE / "client.mjs", flavour, web.url if transport == "http" else RECKON]
    seen = json.loads(subprocess.check_output(command, timeout=PATIENCE))
    assert seen["tools"][:2] == ["compute", "compute_help"]
    assert seen["answer"]["structuredContent"]["result"] == "(x - 1)*(x + 1)"
    assert seen["answer"]["content"][0]["text"].startswith("(x - 1)*(x + 1)\ncheck: proved")
    assert seen["failure"]["isError"] and seen["failure"]["structuredContent"]["error"]["kind"] == "undefined"
    assert seen["picture"] == ["text", "image"]
    assert seen["help"]["content"][0]["text"].startswith("limit(")
    assert "det(A, [modulus])" in seen["resource"]


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.parametrize(("mode", "revision"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_python_client(mode, revision, transport, web):
    async def talk():
        async with Client(
            web.url if transport == "http" else StdioServerParameters(command=RECKON), mode=mode
        ) as client:
            assert client.protocol_version == revision
            assert [tool.name for tool in (await client.list_tools()).tools][:2] == ["compute", "compute_help"]
            results = await asyncio.gather(*(client.call_tool("compute", {"expr": f"{n}^2"}) for n in range(30)))
            assert [result.structured_content["result"] for result in results] == [str(n * n) for n in range(30)]
            assert "Calculus" in (await client.call_tool("compute_help", {})).content[0].text

    asyncio.run(talk())


def conform(*options):
    suite = Path(os.environ["RECKON_NODE_MODULES"]) / "@modelcontextprotocol/conformance/dist/index.js"
    with Http(BIN / "conformance-fixture") as fixture:
        run = subprocess.run(
            ["node", suite, "server", "--url", fixture.url, *options], capture_output=True, text=True, timeout=600
        )
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-2000:]
    return run.stdout


@pytest.mark.parametrize("revision", ["2025-11-25", "2026-07-28"])
def test_conformance(revision):
    conform("--requirements", revision, "--expected-failures", HERE / f"conformance-{revision}.yml")


# Left out: tasks-mrtr-*, since no tool asks the client for input, and tasks-required-task-error, since any call can
# also be a job.
@pytest.mark.parametrize(
    "scenario",
    [
        "lifecycle",
        "capability-negotiation",
        "wire-fields",
        "request-state-removal",
        "request-headers",
        "dispatch-and-envelope",
    ],
)
def test_conformance_of_tasks(scenario):
    assert "SUCCESS" in conform("--scenario", f"tasks-{scenario}")
