import base64
import http.server
import json
import re
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from oauth import CALLBACK, Server, accounts, answer_of, bearer, hashed, in_store
from support import BIN, ROOT, configured, run, until

CONFIG = accounts(ann="all", bob="few")


@pytest.fixture
def server():
    with Server(CONFIG) as started:
        yield started


def error_of(response):
    return response.status, response.json["error"]


def test_discovery(server):
    refused = server.send("POST", "/mcp/", headers={"Origin": "https://example.org"})
    assert refused.status == 401 and refused.headers["Access-Control-Allow-Origin"] == "*"
    path = re.fullmatch(f'Bearer resource_metadata="{server.base}(.+)"', refused.headers["WWW-Authenticate"])[1]
    for place in [path, path.removesuffix("/mcp")]:
        document = server.send("GET", place).json
        assert (document["resource"], document["authorization_servers"]) == (server.url, [server.base])
    for suffix in ["", "/mcp"]:
        response = server.send("GET", "/.well-known/oauth-authorization-server" + suffix)
        assert (
            response.json["client_id_metadata_document_supported"] and response.headers["Access-Control-Allow-Origin"]
        )
        assert "none" in response.json["token_endpoint_auth_methods_supported"]
    assert error_of(server.send("GET", "/.well-known/openid-configuration")) == (404, "not_found")
    assert server.send("OPTIONS", "/oauth/token").status == 204 and server.send("GET", "/healthz").status == 200
    assert server.send("POST", "/oauth/register", "x" * 40_000).status == 413


def test_the_code_flow_leaves_no_secret_in_the_store_or_the_log(server):
    client_id = server.register().json["client_id"]
    answer = answer_of(server.submit(server.page(client_id, resource=server.url + "/"), "ann"))
    assert (answer["state"], answer["iss"]) == ("a b&c", server.base)
    tokens = server.exchange(client_id, answer["code"], resource=server.base + "/").json
    assert server.call(tokens["access_token"], "compute", expr="6*7").startswith("42")
    assert server.rpc(tokens["refresh_token"]).status == server.rpc(answer["code"]).status == 401
    until(lambda: re.search(r"call caller=client:ann tool=compute ms=[\d.]+ outcome=ok", "".join(server.log)))
    kept = b"".join(file.read_bytes() for file in Path("state/reckon").iterdir()).decode("latin-1") + "".join(
        server.log
    )
    assert not any(
        secret in kept for secret in [answer["code"], tokens["access_token"], tokens["refresh_token"], "6*7"]
    )
    assert {file.stat().st_mode & 0o777 for file in Path("state/reckon").iterdir()} == {0o600}


def test_a_code_needs_its_client_verifier_redirect_and_resource_and_works_once(server):
    client_id, other = (server.register().json["client_id"] for _ in "ab")
    code = server.code(client_id)
    for change in [{"code_verifier": "w" * 50}, {"code_verifier": ""}, {"redirect_uri": CALLBACK + "2"}]:
        assert error_of(server.exchange(client_id, code, **change)) == (400, "invalid_grant")
    assert error_of(server.exchange(other, code)) == (400, "invalid_grant")
    assert error_of(server.exchange("nobody", code)) == (401, "invalid_client")
    assert error_of(server.exchange(client_id, code, resource="https://example.org/mcp")) == (400, "invalid_target")
    assert error_of(server.exchange(client_id, code, grant_type="password")) == (400, "unsupported_grant_type")
    token = server.exchange(client_id, code).json["access_token"]
    assert server.rpc(token).status == 200 and server.rpc(token, headers={"Host": "localhost:1"}).status == 401
    assert error_of(server.exchange(client_id, code)) == (400, "invalid_grant") and server.rpc(token).status == 401


def test_bad_authorization_requests(server):
    client_id = server.register().json["client_id"]
    for page in [server.page("nobody"), server.page(client_id, redirect_uri="https://example.org/callback")]:
        assert page.status == 400 and "Location" not in page.headers
    for change, error in [
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
        ({"resource": "https://example.org"}, "invalid_target"),
        ({"response_type": "token"}, "unsupported_response_type"),
    ]:
        assert answer_of(server.page(client_id, **change))["error"] == error
    assert answer_of(server.submit(server.page(client_id), "ann", decision="deny"))["error"] == "access_denied"


def test_the_redirects_of_real_clients(server):
    for uri in [
        "https://claude.ai/api/mcp/auth_callback",
        "https://chatgpt.com/connector/oauth/x?y=1",
        "cursor://anysphere.cursor-mcp/oauth/callback",
    ]:
        page = server.page(server.register(redirect_uris=[uri]).json["client_id"], redirect_uri=uri)
        assert server.submit(page, "ann").headers["Location"].startswith(uri)
    client_id = server.register(redirect_uris=["http://localhost/callback"]).json["client_id"]
    assert [
        server.page(client_id, redirect_uri=f"http://localhost:{end}").status for end in ["5123/callback", "5123/other"]
    ] == [200, 400]
    for uri in [
        "javascript:alert(1)",
        "http://example.org/",
        "https://a.example/#b",
        "https://a.example/\r\nX: y",
        "relative",
    ]:
        assert error_of(server.register(redirect_uris=[uri])) == (400, "invalid_redirect_uri")


def test_a_client_with_a_secret_must_show_it_and_idle_clients_are_pruned(server):
    client = server.register(token_endpoint_auth_method="client_secret_basic").json
    code = server.code(client["client_id"])
    assert server.exchange(client["client_id"], code).status == 401
    tokens = server.exchange(client["client_id"], code, client_secret=client["client_secret"]).json
    idle = [server.register().json["client_id"] for _ in range(101)]
    assert (server.page(idle[0]).status, server.page(idle[1]).status) == (400, 200)
    basic = base64.b64encode(f"{client['client_id']}:{client['client_secret']}".encode()).decode()
    form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
    assert server.post("/oauth/token", form, {"Authorization": f"Basic {basic}"}).status == 200


def test_the_page_keeps_text_as_text_and_resists_other_sites(server):
    page = server.page(server.register(client_name='<script>"x"</script>{{content}}').json["client_id"], state='"><b>')
    assert "<script" not in page.text and '"><b>' not in page.text and "&#60;script" in page.text
    assert "127.0.0.1:3000" in page.text and "With the role few, it may</dt><dd>Calculate and plot.</dd>" in page.text
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"] and "form-action" not in str(
        page.headers
    )
    for headers in [{"Cookie": ""}, {"Origin": "https://example.org"}, {"Sec-Fetch-Site": "cross-site"}]:
        assert server.submit(page, "ann", headers=headers).status == 403


def test_refresh_tokens_rotate_with_a_grace_and_tokens_expire(server):
    client_id, first = server.sign_in()
    with ThreadPoolExecutor() as pool:
        later = [response.json for response in pool.map(lambda _: server.refresh(client_id, first), range(4))]
    assert [server.rpc(tokens["access_token"]).status for tokens in later] == [200] * 4
    in_store(
        "UPDATE tokens SET expires = expires - 3601 WHERE kind = 'access'; UPDATE tokens SET used = used - 121 WHERE used > 0"
    )
    expired = server.rpc(later[0]["access_token"])
    assert expired.status == 401 and 'error="invalid_token"' in expired.headers["WWW-Authenticate"]
    newest = server.refresh(client_id, later[0]).json
    assert error_of(server.refresh(client_id, first)) == (400, "invalid_grant")
    assert server.rpc(newest["access_token"]).status == 401 and server.refresh(client_id, newest).status == 400


def test_grants_survive_a_restart_and_end_with_a_password_or_a_revocation():
    with Server(CONFIG) as server:
        (client_id, ann), (_, again), (_, bob) = server.sign_in(), server.sign_in(), server.sign_in("bob")
    with Server(CONFIG.replace(hashed("bob"), hashed("new")), port=server.port) as server:
        assert [server.rpc(tokens["access_token"]).status for tokens in (ann, again, bob)] == [200, 200, 401]
        assert server.post("/oauth/revoke", {"client_id": client_id, "token": ann["refresh_token"]}).status == 200
        (line,) = run("tokens", "list").stdout.splitlines()
        assert "ann" in line and run("tokens", "revoke", line.split()[0]).returncode == 0
        assert [server.rpc(tokens["access_token"]).status for tokens in (ann, again)] == [401, 401]


def test_a_store_of_version_1_opens_whole():
    Path("state/reckon").mkdir(parents=True)
    in_store((ROOT / "tests/formats/grants-v1.sql").read_text())
    with Server("[server]\npublic_url = 'https://math.example.org'\n" + CONFIG) as server:
        assert server.rpc("reckon_access_sample").status == 200 and server.page("sample").status == 200


def test_wrong_passwords_slow_down_only_their_own_address(server):
    stranger = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    assert [server.rpc(bearer("ann", f"guess{k}"), headers=stranger).status for k in range(5)] == [401] * 5
    for _ in range(2):  # So that the wait is four seconds.
        until(lambda: server.rpc(bearer("ann", "guess"), headers=stranger).status == 401)
    assert (server.rpc(bearer("ann")).status, server.rpc(bearer("ann"), headers=stranger).status) == (200, 429)
    assert {server.rpc("a-stale-token").status for _ in range(8)} == {401}
    until(lambda: "reckon: authentication failure from 203.0.113.9 for ann\n" in server.log)
    assert "guess" not in "".join(server.log)
    with ThreadPoolExecutor(50) as pool:
        assert set(pool.map(lambda _: server.rpc(bearer("bob")).status, range(200))) == {200}


def test_one_token_from_the_environment_is_also_the_pages_password(monkeypatch):
    config = "[server]\nauth_token_env = 'TOKEN'\n"
    assert "TOKEN is not set" in run("--http", "0", *configured(config)).stderr
    monkeypatch.setenv("TOKEN", "a long token")
    with Server(config) as server:
        assert (server.rpc("a long token").status, server.rpc("another").status) == (200, 401)
        assert server.rpc(server.sign_in("", "a long token")[1]["access_token"]).status == 200


@pytest.mark.parametrize(
    "config", ["[server]\npublic_url = 'https://a.example'", "[tls]\nenabled = true\ndomain = 'a.example'"]
)
def test_being_public_needs_authentication_or_the_flag(config):
    assert "--allow-unauthenticated" in run("--http", "0", *configured(config)).stderr
    with Server(config, "--allow-unauthenticated") as server:
        assert [server.rpc("", headers={"Host": host}).status for host in ["a.example", "b.example"]] == [200, 403]


def test_metadata_documents_come_only_from_public_addresses_within_limits(monkeypatch):
    subprocess.run(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=app.example -addext subjectAltName=DNS:app.example".split(),
        check=True,
        capture_output=True,
    )
    asked = []

    class Documents(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            own = base + ("/good" if self.path == "/borrowed" else self.path)
            body = json.dumps(
                {
                    "client_id": own,
                    "client_name": "App",
                    "redirect_uris": [CALLBACK],
                    "pad": "x" * 20_000 * (self.path == "/large"),
                }
            )
            if self.path == "/slow":
                return self.rfile.read(1)
            self.send_response(302 if self.path == "/moved" else 200)
            self.send_header("Location", "/good")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())

    def fetch(url, guard="open"):
        return subprocess.run([BIN / "client-document", url, guard], capture_output=True, text=True).stdout.strip()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Documents) as site:
        (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain("cert", "key")
        site.socket = context.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, daemon=True).start()
        base = f"https://app.example:{site.server_port}"
        assert "could not be fetched" in fetch(base + "/good")
        monkeypatch.setenv("SSL_CERT_FILE", str(Path("cert").resolve()))
        assert "could not be fetched" in fetch(base + "/good", "guarded") + fetch(
            base.replace("app.", "other.") + "/good"
        )
        with Server(CONFIG) as server:
            assert server.page(f"https://127.0.0.1:{site.server_port}/good").status == 400
        assert not asked and fetch(base + "/good") == "App"
        assert not [
            path for path in ["/large", "/moved", "/slow", "/borrowed", "/a/../good"] if fetch(base + path) == "App"
        ]
        site.shutdown()
