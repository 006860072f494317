"""Real Caddy, a real browser, the official client and the official conformance suite."""

import json
import os
import re
import subprocess
import urllib.request
from pathlib import Path

from engines import need
from oauth import Server, accounts, in_store
from support import PATIENCE, free_port, is_listening, run, running, until


def test_from_a_401_to_a_revocation_through_caddy(tmp_path):
    outer, inner = free_port(), free_port()
    config = f"[server]\nport = {inner}\n[tls]\nenabled = true\ndomain = 'localhost:{outer}'\n" + accounts(ann="all")
    with Server(config, port=inner) as server:
        run("caddyfile", "--config", "given.toml")
        Path("local").write_text(
            "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\nimport Caddyfile\n"
        )
        caddy = [need("RECKON_CADDY", "caddy"), "run", "--config", "local", "--adapter", "caddyfile"]
        phone = [
            "node",
            Path(__file__).with_name("phone.mjs"),
            f"https://localhost:{outer}/mcp",
            need("RECKON_CHROMIUM", "chromium"),
        ]
        with running(caddy, env={"HOME": str(tmp_path)}):
            until(lambda: is_listening(outer) and list(tmp_path.glob(".local/share/caddy/certificates/*/*/*.json")))
            trust = {"NODE_EXTRA_CA_CERTS": str(next(tmp_path.rglob("root.crt")))}
            with running(
                phone, env=os.environ | trust, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            ) as client:
                assert client.stdout.readline() == "restart\n"
                server.__exit__()
                in_store("UPDATE tokens SET expires = 0 WHERE kind = 'access'")
                with Server(config, port=inner):
                    seen = json.loads(client.communicate("\n", timeout=PATIENCE)[0])
    assert seen == {
        "before": "unauthorized",
        "width": 390,
        "alert": "The name or password is wrong.",
        "signedIn": "42",
        "restarted": "5",
        "refreshed": True,
        "revoked": "unauthorized",
    }


def test_conformance_of_the_authorization_server():
    suite = Path(os.environ["RECKON_NODE_MODULES"]) / "@modelcontextprotocol/conformance/dist/index.js"
    with Server(accounts(ann="all")) as server:
        options = [
            "--url",
            server.base,
            "--client-id",
            server.register().json["client_id"],
            "--resource",
            server.url,
            "-p",
            str(free_port()),
        ]
        with running(
            ["node", suite, "authorization", *options], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as checker:
            path = next(found[0] for line in checker.stdout if (found := re.search(r"/oauth/authorize\?\S+", line)))
            callback = server.submit(server.send("GET", path), "ann").headers["Location"]
            until(lambda: is_listening(int(options[-1])))
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(callback).close()
            report = checker.communicate(timeout=PATIENCE)[0]
    assert checker.returncode == 0 and re.search(r"authorization-code-grant: [1-9]\d* passed, 0 failed", report), report
