import contextlib
import json
import os
import pty
import select
import signal
import subprocess
import tomllib
from pathlib import Path

import pytest
from engines import need
from official import official
from support import BIN, PATIENCE, RECKON, busy_worker, run, running

FILES = {
    "claude-code": ".claude.json",
    "claude-desktop": "xdg/Claude/claude_desktop_config.json",
    "cursor": ".cursor/mcp.json",
    "vscode": "xdg/Code/User/mcp.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
}
PROGRAM = str(Path(RECKON).resolve())


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ["CODEX_HOME", "CLAUDE_CONFIG_DIR"]:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("client", FILES)
def test_a_new_file(client):
    file = Path(FILES[client])
    printed = run("install", client, "--print").stdout
    assert run("install", client, "--remove").returncode == 0 and not file.exists()
    assert run("install", client).returncode == 0 and file.read_text() == printed
    section = {"vscode": "servers", "codex": "mcp_servers"}.get(client, "mcpServers")
    assert (tomllib if client == "codex" else json).loads(printed) == {section: {"reckon": {"command": PROGRAM}}}


@pytest.mark.parametrize("saved_as", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
@pytest.mark.parametrize(
    ("client", "text"),
    [
        (
            "vscode",
            '// top\n{\n\t"inputs": [{"a": "}//"}], /* é */\n\t"servers": {\n\t\t"other": {"url": 1.50}, // mine\n\t},\n}\n',
        ),
        ("codex", "# top\nnote = '''\n[mcp_servers.reckon]\n'''\n[mcp_servers.other] # mine\nargs = [\n  'é',\n]\n"),
    ],
)
def test_everything_else_is_kept(client, text, saved_as):
    (file := Path(FILES[client])).parent.mkdir(parents=True)
    (real := Path("dotfile")).write_bytes(before := saved_as(text))
    real.chmod(0o640)
    file.symlink_to(real.resolve())
    assert "Registered" in run("install", client).stdout and PROGRAM.encode() in (once := real.read_bytes())
    assert "Nothing to change" in run("install", client).stdout and real.read_bytes() == once
    assert "Removed" in run("install", client, "--remove").stdout and real.read_bytes() == before
    assert real.stat().st_mode & 0o777 == 0o640


def test_an_entry_keeps_its_other_keys_and_a_broken_file_is_left_alone():
    Path(".claude.json").write_text('{"mcpServers": {"reckon": {"command": "old", "args": ["-a"]}}}')
    Path(".codex").mkdir()
    Path(FILES["codex"]).write_text("[mcp_servers.reckon]\ncommand = 'old'\n[mcp_servers.reckon.env]\nA = 'b'\n")
    assert run("install", "claude-code").returncode == run("install", "codex").returncode == 0
    assert json.loads(Path(".claude.json").read_text())["mcpServers"]["reckon"] == {"command": PROGRAM, "args": ["-a"]}
    assert tomllib.loads(Path(FILES["codex"]).read_text())["mcp_servers"]["reckon"] == {
        "command": PROGRAM,
        "env": {"A": "b"},
    }
    for client, text in [
        ("claude-code", '{"a": '),
        ("claude-code", '{"mcpServers": []}'),
        ("codex", "mcp_servers = {a = {}}"),
        ("claude-code", '{"mcpServers": {"reckon": {"url": "https://example.org/mcp"}}}'),
        ("codex", "[mcp_servers.reckon]\nurl = 'https://example.org/mcp'\n"),
    ]:
        Path(FILES[client]).write_text(text)
        assert "left as it is" in run("install", client).stderr and Path(FILES[client]).read_text() == text


def test_a_dangling_link_a_comment_and_a_cut_string_are_kept():
    Path(".codex").mkdir()
    (link := Path(FILES["codex"])).symlink_to("../real.toml")
    assert run("install", "codex").returncode == 0 and link.is_symlink() and PROGRAM in Path("real.toml").read_text()
    link.write_text("[mcp_servers.reckon]\ncommand = 'é' # mine\n")
    assert run("install", "codex").returncode == 0 and link.read_text().endswith(f'command = "{PROGRAM}" # mine\n')
    (file := Path(".claude.json")).write_text('{"history": "cut \\ud83d"}')
    assert run("install", "claude-code").returncode == 0 and '"cut \\ud83d"' in file.read_text()


def test_piped_lines_are_evaluated_in_turn():
    done = run("compute", "--latex", input="1/2\n\n1/0\n2^3\n")
    assert done.returncode == 1 and done.stdout.split("\n")[::2] == ["\\frac{1}{2}", "8"]
    assert json.loads(run("compute", "--json", input="1/0\n").stdout)["error"]["kind"] == "undefined"


@contextlib.contextmanager
def prompt():
    """Gives the process, and a function that types and then reads up to the awaited text."""
    ours, theirs = pty.openpty()

    def converse(typed, awaited):
        os.write(ours, typed)
        seen = b""
        while awaited not in seen:
            assert select.select([ours], [], [], PATIENCE)[0], seen
            seen += os.read(ours, 1)

    # In a session of its own, since libedit passes a signal on to its whole process group.
    with running(
        [RECKON, "compute"], start_new_session=True, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"}
    ) as process:
        converse(b"", b"> ")
        yield process, converse


def test_the_prompt_has_a_history():
    for keys in [b"6*7\n", b"\x1b[A\n"]:
        with prompt() as (_, converse):
            converse(keys, b"42")


def test_an_interrupt_stops_the_calculation_and_not_the_prompt():
    with prompt() as (process, converse):
        converse(b"factor(nextprime(10^42)*nextprime(10^44))\n", b"\n")
        busy_worker(process.pid)
        process.send_signal(signal.SIGINT)
        converse(b"", b"ancelled")
        converse(b"", b"> ")
        converse(b"6*7\n", b"42")


def test_the_package_works_with_an_empty_environment(tmp_path):
    sage = need("RECKON_SAGE", "sage")
    subprocess.run(
        ["cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", tmp_path], check=True, capture_output=True
    )
    package = next(tmp_path.glob("reckon_*.deb"))
    depends = subprocess.check_output(["dpkg-deb", "-f", package, "Depends"], text=True)
    assert all(name in depends for name in ["libntl", "libflint", "libzmq", "gnuplot", "bubblewrap"])
    subprocess.run(["dpkg-deb", "-x", package, "root"], check=True)
    assert (
        Path("root/usr/share/man/man1/reckon.1").exists() and Path("root/usr/lib/systemd/user/reckon.service").exists()
    )
    with official("-i", f"RECKON_SAGE={sage}", f"HOME={tmp_path}", "root/usr/bin/reckon", command="env") as client:
        assert client.call("compute", expr="plot(x^2)").content[1].mime_type == "image/png"
        assert client.text("sage_exec", code="2^5") == "32"
    done = subprocess.run(
        ["root/usr/bin/reckon", "doctor"], env={"RECKON_SAGE": sage, "HOME": tmp_path}, capture_output=True, text=True
    )
    assert done.returncode == 0 and "ok    sage: SageMath" in done.stdout and "ok    sandbox" in done.stdout, (
        done.stdout
    )
