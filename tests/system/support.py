"""Drives the real binaries with no client library in between."""

import contextlib
import http.client
import itertools
import json
import os
import queue
import re
import socket
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("RECKON_BIN", ROOT / "build/bin"))
RECKON = str(BIN / "reckon")
PATIENCE = 120  # Only so that a broken build fails instead of hanging.
SLOW = "factor((10^44 + 31)*(10^44 + 4*10^43 + 31)*nth_prime(4*10^9))"
META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}


def run(*args, **options):
    return subprocess.run([RECKON, *args], capture_output=True, text=True, timeout=PATIENCE, **options)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def children_of(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def state_of(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return ["Z"] + ["0"] * 20


def is_gone(pid):
    return state_of(pid)[0] == "Z"


def busy_worker(server):
    """The worker that has computed for a third of a second."""
    return until(lambda: next((pid for pid in children_of(server) if int(state_of(pid)[11]) > 30), None))


class Refused(Exception):
    pass


class Cells:
    """Lets a Sheet use one of these servers."""

    def session(self, verb, **arguments):
        result = self.call(f"session_{verb}", **arguments)
        if result.get("isError"):
            raise Refused(text_of(result))
        return json.loads(text_of(result))


class Stdio(Cells):
    def __init__(self, *args, program=(RECKON,), **options):
        self.process = subprocess.Popen([*program, *args], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.messages = queue.Queue()
        self.ids = itertools.count(1)
        threading.Thread(target=self.read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def read(self):
        for line in self.process.stdout:
            self.messages.put(json.loads(line))

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def receive(self):
        return self.messages.get(timeout=PATIENCE)

    def request(self, method, **params):
        self.send({"id": (sent := next(self.ids)), "method": method, "params": params})
        reply = self.receive()
        assert reply["id"] == sent
        return reply

    def start(self, name, expr, meta=None, **arguments):
        params = {"name": "compute", "arguments": {"expr": expr, **arguments}, "_meta": meta or {}}
        self.send({"id": name, "method": "tools/call", "params": params})

    def call(self, tool, **arguments):
        return self.request("tools/call", name=tool, arguments=arguments)["result"]

    def compute(self, expr, **arguments):
        return outcome(self.call("compute", expr=expr, **arguments))


def outcome(result):
    body = result["structuredContent"]
    return "!" + body["error"]["kind"] if result.get("isError") else body["result"]


def text_of(result):
    return result["content"][0]["text"]


def configured(text):
    """The flags for a config that is trusted."""
    Path("given.toml").write_text(text)
    return "--config", Path("given.toml").resolve()


class Http(Cells):
    def __init__(self, *command, **options):
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)
        self.log = []
        threading.Thread(target=lambda: [self.log.append(line) for line in self.process.stderr], daemon=True).start()
        found = until(lambda: re.search(r"listening on (\S+)", "".join(self.log)) or self.process.poll())
        assert isinstance(found, re.Match), self.log
        self.url = found[1]
        self.port = int(re.search(r":(\d+)/", self.url)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def open(self, body, headers=None, method="POST", path="/mcp"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        data = json.dumps({"jsonrpc": "2.0", **body}) if isinstance(body, dict) else body
        connection.request(method, path, data, usual | (headers or {}))
        return connection

    def call(self, tool, **arguments):
        body = {"id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        with contextlib.closing(self.open(body)) as connection:
            return json.load(connection.getresponse())["result"]

    def paused_upload(self, size, headers=""):
        """A connection that has sent all but the last byte of a message, or as much as the server will take."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=0.2)
        head = f"POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{headers}"
        with contextlib.suppress(OSError):
            connection.sendall(f"{head}Content-Length: {size}\r\n\r\n".encode() + b" " * (size - 1))
        return connection

    def status(self, *args, **options):
        with contextlib.closing(self.open(*args, **options)) as connection:
            return connection.getresponse().status


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
