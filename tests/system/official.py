"""The official Python client, behind plain calls."""

import contextlib
import json
import os

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from support import RECKON, Refused


class Official:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        return self.start(tool, **arguments).result()

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def text(self, tool, **arguments):
        result = self.call(tool, **arguments)
        if result.is_error:
            raise Refused(f"{result.structured_content['error']['kind']}: {result.content[0].text}")
        return result.content[0].text

    def session(self, verb, **arguments):
        return json.loads(self.text(f"session_{verb}", **arguments))


@contextlib.contextmanager
def official(*args, command=RECKON, env=None, target=None):
    target = target or StdioServerParameters(
        command=str(command), args=list(map(str, args)), env=os.environ | (env or {})
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(target)) as client:
        yield Official(portal, client)


class Sheet:
    """One session of cells."""

    def __init__(self, client, kind="generic", session_id=None, **options):
        self.client = client
        self.id = session_id or client.session("open", kind=kind, **options)["sessionId"]

    def __call__(self, verb, **arguments):
        return self.client.session(verb, sessionId=self.id, **arguments)

    def __getitem__(self, cell):
        return self("get_cell", cell=cell)["value"]

    def __setitem__(self, cell, value):
        assert self("set_cell", cell=cell, value=value) == {"ok": True}

    def define(self, cell, op, **args):
        assert self("define", cell=cell, op=op, args=args) == {"ok": True}
        return self


def ref(cell):
    return {"$cell": cell}
