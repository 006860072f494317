"""Two real Jupyter Servers with Sage's kernel: one over TLS, and one behind a relay that can drop connections."""

import contextlib
import json
import socket
import ssl
import subprocess
import threading
import urllib.request
from pathlib import Path

import pytest
from engines import need
from oauth import Server, accounts, bearer
from support import Stdio, free_port, is_listening, run, running, until


class Relay:
    def __init__(self, port):
        self.listener, self.open = socket.create_server(("127.0.0.1", 0)), []
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                self.open += [near, far := socket.create_connection(("127.0.0.1", port))]
                for ends in [(near, far), (far, near)]:
                    threading.Thread(target=self.carry, args=ends, daemon=True).start()

    def carry(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def drop(self):
        while self.open:
            with contextlib.suppress(OSError):
                self.open.pop().shutdown(socket.SHUT_RDWR)


@pytest.fixture
def gateways(tmp_path, monkeypatch):
    folder = need("RECKON_SAGE", "sage").resolve().parent
    subprocess.run(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=a -addext subjectAltName=IP:127.0.0.1".split(),
        check=True,
        capture_output=True,
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    monkeypatch.setenv("GATEWAY_TOKEN", "secret")
    env = {"PATH": f"{folder}:/usr/bin:/bin", "HOME": str(tmp_path), "JUPYTER_TOKEN": "secret"}
    ports = [free_port(), free_port()]
    command = [folder / "jupyter-server", "--allow-root", "--ip=127.0.0.1", "--log-level=ERROR"]
    with (
        running([*command, f"--port={ports[0]}"], env=env),
        running([*command, f"--port={ports[1]}", "--certfile=cert", "--keyfile=key"], env=env) as second,
    ):
        until(lambda: all(map(is_listening, ports)))
        relay = Relay(ports[0])
        urls = [f"http://127.0.0.1:{relay.port}", f"https://127.0.0.1:{ports[1]}/"]
        Path("given.toml").write_text(
            "".join(f"[[sage.gateways]]\nurl = '{url}'\ntoken_env = 'GATEWAY_TOKEN'\n" for url in urls)
        )
        yield urls, relay, second
        relay.listener.close()


def kernels_at(url):
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile="cert"))
    )
    return len(json.load(opener.open(url.rstrip("/") + "/api/kernels?token=secret")))


def test_sessions_spread_and_outlast_a_drop_and_a_dead_gateway(gateways):
    urls, relay, second = gateways
    with Stdio("--config", "given.toml") as server:

        def sage(session, code, **options):
            return server.call("sage_exec", code=code, session_id=session, **options)["content"][0]["text"]

        def begin(session, code):
            arguments = {"code": f"open('{session}', 'w').close(); {code}", "session_id": session}
            server.send(
                {"id": session, "method": "tools/call", "params": {"name": "sage_exec", "arguments": arguments}}
            )
            until(Path(session).exists)

        assert "none of Reckon's sandbox" in sage("a", "k = 2^3") and "gateway" in sage("b", "k = 5")
        assert list(map(kernels_at, urls)) == [1, 1]
        assert "\\frac{1}{2}" in sage("a", "_ = 7; 1/2", latex=True)
        assert server.call("sage_exec", code="plot(x^2)", session_id="b")["content"][1]["mimeType"] == "image/png"
        begin("b", "sleep(100)")
        server.call("sage_interrupt", session_id="b")
        assert "Variables are kept" in str(server.receive()) and sage("b", "k") == "5"
        begin("a", "sleep(2); k + 1")
        relay.drop()
        assert server.receive()["result"]["structuredContent"]["result"] == "9"

        second.terminate()
        second.wait()
        assert "starts anew" in (text := sage("b", "k")) and "gateway" in text and sage("a", "k") == "8"
        assert sage("b", "1").startswith("1") and kernels_at(urls[0]) == 2
        server.process.terminate()
        server.process.wait()
    assert kernels_at(urls[0]) == 0


def test_doctor_tries_each_gateway(gateways):
    _, _, second = gateways
    second.terminate()
    second.wait()
    done = run("doctor", "--config", "given.toml")
    assert done.returncode == 1 and "ok    sage gateway 1" in done.stdout and "FAIL  sage gateway 2" in done.stdout


def test_a_role_that_demands_the_sandbox_stays_on_this_machine():
    config = (
        f"[[sage.gateways]]\nurl = 'http://127.0.0.1:{free_port()}'\n"
        + accounts(ann="all", bob="safe")
        + "[auth.roles.safe]\nsandbox = 'strict'\n"
    )
    need("RECKON_SAGE", "sage")
    with Server(config) as server:
        assert "No gateway" in server.call(bearer("ann"), "sage_exec", code="1")
        assert server.call(bearer("bob"), "sage_exec", code="import os; os.getppid() < 100") == "True"
