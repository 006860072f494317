"""What Sage code can reach, run by an ordinary user. Everything that it tries is the test's own."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

import pytest
from engines import as_ordinary_user, need
from official import official
from support import RECKON, Http, Stdio, configured, outcome, text_of


@contextlib.contextmanager
def confined(folder, config):
    sage = need("RECKON_SAGE", "sage").resolve()
    for name in ["home/.ssh/key", "home/project/state/reckon/grants", "home/project/data", "home/shared/table"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("text")
    version = next(sage.parents[1].glob("lib/python3.*/os.py")).parent.resolve().name
    (packages := folder / f"home/.local/lib/{version}/site-packages").mkdir(parents=True)
    (packages / "my_package.py").write_text("answer = 42\n")
    (folder / "home/project/given.toml").write_text(config)
    command, *args = as_ordinary_user(folder, sage.parents[1])
    env = {"HOME": str(folder / "home"), "XDG_STATE_HOME": str(folder / "home/project/state"), "SECRET": "hunter2"}
    project = folder / "home/project"
    with official(
        *args, "--directory", project, "--config", project / "given.toml", command=command, env=env
    ) as client:
        yield lambda code, **options: client.call("sage_exec", code="import os\n" + code, **options).content[0].text


def test_workspace_mode(tmp_path):
    with (
        confined(tmp_path, "[sandbox]\nread = ['~/shared']\n[sandbox.sage]\nmemory_mb = 1500\n") as sage,
        socket.socket(socket.AF_UNIX) as door,
    ):
        assert sage("os.getuid() != 0") == "True"
        assert sage("import my_package; open('new', 'w').write(open('data').read()), my_package.answer") == "(4, 42)"
        assert (tmp_path / "home/project/new").read_text() == "text"
        assert sage("open('../shared/table').read()") == "'text'"
        assert "[sandbox] write" in sage("open('../shared/table', 'w')") and "Error" in sage(
            "os.chmod('../shared/table', 0)"
        )
        assert "[sandbox] read" in sage(f"open('{tmp_path}/home/.ssh/key')")
        for code in ["os.listdir('state/reckon')", "open('state/reckon/grants')", "open('given.toml').read()"]:
            assert sage(code).startswith("[error]")

        everything = "os.popen('cat /proc/*/environ /proc/*/comm 2>/dev/null').buffer.read()"
        assert (
            sage(f"seen = {everything}; b'hunter2' in seen, b'reckon-worker' in seen, b'sage' in seen")
            == "(False, False, True)"
        )
        assert "ProcessLookupError" in sage(f"os.kill({max(os.getpid(), 30_000)}, 0)")
        door.bind(path := str(tmp_path / "home/door"))
        door.listen()
        assert "FileNotFoundError" in sage(f"import socket; socket.socket(socket.AF_UNIX).connect('{path}')")
        with socket.create_server(("127.0.0.1", 0)) as port:
            assert "[sandbox] network" in sage(f"socket.create_connection(('127.0.0.1', {port.getsockname()[1]}r))")

        text = sage("hoard = []\nfor _ in range(40): hoard.append(b'x' * 10^8); sleep(0.05r)")
        assert "memory_mb" in text and "restored" in text
        assert "512 processes" in sage("os.system('for i in $(seq 700); do sleep 30 & done'); sleep(30)")
        assert sage("my_package.answer") == "42"


def test_strict_mode_has_only_a_private_folder_and_network_can_be_allowed(tmp_path):
    with (
        confined(tmp_path, "[sandbox]\nmode = 'strict'\nnetwork = true\n") as sage,
        socket.create_server(("127.0.0.1", 0)) as port,
    ):
        assert "private folder" in sage(f"open('{tmp_path}/home/project/data')")
        assert sage("save(7, 'seven')") == "(no output)" and sage("load('seven')", session_id="other") == "7"
        assert (
            sage(f"import socket; socket.create_connection(('127.0.0.1', {port.getsockname()[1]}r)).close()")
            == "(no output)"
        )


def test_the_hidden_entries_of_the_workspace_are_closed(tmp_path):
    project = tmp_path / "home/project"
    before = {".git/hooks/sample": "hook", ".env": "KEY=hunter2", "deep/.env": "KEY=hunter2", ".data/table": "open"}
    before |= {"pyproject.toml": "[project]", "nested/reckon.toml": "# hunter2"}
    for name, text in before.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    (project / ".cache").mkdir()
    with confined(tmp_path, "[sandbox]\nread = ['.data']\nwrite = ['.cache']\nenv = ['SECRET']\n") as sage:
        assert sage("open('.data/table').read(), open('.cache/new', 'w').write('1')") == "('open', 1)"
        assert sage("os.environ['SECRET'], open('pyproject.toml').read()") == "('hunter2', '[project]')"
        (project / ".later").write_text("hunter2")
        (project / ".later").chmod(0o666)
        for code in [
            *(f"open('{name}').read()" for name in [".env", "deep/.env", ".later", "nested/reckon.toml"]),
            *(f"open('{name}', 'w')" for name in [".git/hooks/pre-commit", ".mcp.json", "reckon.toml", ".data/table"]),
            "open('pyproject.toml', 'a')",
            "os.mkdir('.vscode')",
            "os.rename('data', '.envrc')",
            "os.rename('.git', 'git')",
            "os.link('.env', 'copy')",
            "os.symlink('data', '.mcp.json')",
            "os.symlink('.env', 'link'); open('link').read()",
            "open('/proc/self/cwd/.env').read()",
            "os.remove('.env')",
            "os.truncate('.env', 0r)",
            "os.chmod('.git/hooks/sample', 0o777r)",
            "assert os.system('cat .env || touch .new') == 0",
        ]:
            assert "Error" in (text := sage(code)) and "hunter2" not in text, code
        assert "[sandbox] read or write" in sage("open('.env')")
        assert sage("os.makedirs('a/b'); save(3, 'a/b/c'); os.rename('a', 'd'); load('d/b/c')") == "3"
    assert {name: (project / name).read_text() for name in before} == before
    assert {path.name for path in project.rglob(".*") if "state" not in path.parts} == {
        ".git",
        ".env",
        ".data",
        ".cache",
        ".later",
    }


def test_code_cannot_move_the_workspace_or_plant_a_program_that_the_server_runs(tmp_path, monkeypatch):
    project = tmp_path / "home/project"
    for name in ["venv/bin/activate", "shared.json", "pyproject.toml"]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("")
    (project / ".mcp.json").symlink_to("shared.json")
    monkeypatch.setenv("PATH", f"{project}/venv/bin:{os.environ['PATH']}")
    with confined(tmp_path, "") as sage:
        for code in [
            f"os.rename('{tmp_path}', '{tmp_path}.moved')",
            "open('venv/bin/bwrap', 'w')",
            "os.rename('venv', 'old')",
            "open('.mcp.json', 'w')",
            "open('shared.json', 'w')",
            "os.fchmod(os.open('pyproject.toml', os.O_RDONLY), 0o777r)",
        ]:
            assert "PermissionError" in sage(code), code


def test_a_listed_path_cannot_be_pointed_elsewhere(tmp_path):
    with confined(tmp_path, "[sandbox]\nwrite = ['.cache']\n") as sage:
        assert sage("os.symlink('../.ssh', '.cache')") == "(no output)"
        assert "which code could change" in sage("open('.cache/key').read()", session_id="next")


def test_pipes_still_behave_and_no_memory_or_file_goes_uncounted(tmp_path):
    with confined(tmp_path, "[sandbox]\ndisk_mb = 100\n") as sage:
        assert "Variables are kept" in sage("os.mkfifo('pipe'); open('pipe')", timeout=1)
        shell = "timeout 0.2 cat pipe; sleep 0.2; echo hello > pipe & cat pipe"
        assert sage(f"os.popen('{shell}').read()") == "'hello\\n'"
        full = "import subprocess; f = open('log', 'w'); p = subprocess.Popen(['sleep', '60'], stdin=subprocess.PIPE)"
        assert sage(f"{full}; p.stdin.write(b'x' * 65536); p.stdin.write(b'y')", timeout=20) == "1"
        assert sage("import ctypes; ctypes.CDLL(None).memfd_create(b'', 0r)") == "-1"
        fill = "for _ in range(200): f.write(b'x' * 10^7); sleep(0.02r)"
        assert "disk_mb" in sage(f"import tempfile; f = tempfile.TemporaryFile()\n{fill}")


@pytest.fixture
def broken_bubblewrap(tmp_path, monkeypatch):
    (broken := tmp_path / "bin/bwrap").parent.mkdir()
    broken.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
    broken.chmod(0o755)
    sage, woxi = need("RECKON_SAGE", "sage").resolve(), need("RECKON_WOXI", "woxi")
    monkeypatch.setenv("WOLFRAM_KERNEL", str(woxi))
    monkeypatch.setenv("HOME", str(tmp_path))
    # Only the server gets it, since as_ordinary_user needs the real one.
    *prefix, reckon = as_ordinary_user(tmp_path, sage.parents[1], woxi.parents[1])
    return [*prefix, "env", f"PATH={broken.parent}:{os.environ['PATH']}", reckon]


@pytest.mark.parametrize("config", ["", "[sandbox]\nmode = 'strict'\n"])
def test_with_no_sandbox_code_is_refused_with_the_cause_and_the_remedy(broken_bubblewrap, config):
    with Stdio(*configured(config), program=broken_bubblewrap) as server:
        assert "sandboxed" not in str(server.request("tools/list"))
        for result in [server.call("sage_exec", code="open('ran', 'w')"), server.call("evaluate", expression="1")]:
            assert outcome(result) == "!denied"
            assert all(words in text_of(result) for words in ["setting up uid map", "AppArmor", 'mode = "off"'])
        assert server.compute("1 + 1") == "2" and not Path("ran").exists()


def test_with_no_sandbox_http_lists_no_code_and_doctor_has_the_profile(broken_bubblewrap):
    with Http(*broken_bubblewrap, "--http", "0", "--allow-unauthenticated") as web, official(target=web.url) as client:
        assert not any(name.startswith(("sage_", "evaluate")) for name in client.tools())
    done = subprocess.run([*broken_bubblewrap, "doctor"], capture_output=True, text=True)
    assert (
        done.returncode == 1
        and f'profile reckon "{Path(RECKON).resolve()}"' in done.stdout
        and "userns," in done.stdout
    )


def test_the_users_own_config_can_do_without_it_and_the_description_says_so(broken_bubblewrap):
    with Stdio(*configured("[sandbox]\nmode = 'off'\n"), program=broken_bubblewrap) as server:
        listing = str(server.request("tools/list"))
        assert "unconfined" in listing and "sandboxed" not in listing
        assert text_of(server.call("sage_exec", code="2^3")) == "8"


@pytest.mark.parametrize(
    ("variable", "name", "tool", "arguments"),
    [
        ("RECKON_SAGE", "sage", "sage_exec", {"code": "import os; print(os.path.exists('SECRET'))"}),
        ("RECKON_WOXI", "woxi", "evaluate", {"expression": 'FileExistsQ["SECRET"]', "form": "InputForm"}),
    ],
)
def test_a_wrapper_is_run_and_not_read(tmp_path, monkeypatch, variable, name, tool, arguments):
    program = need(variable, name).resolve()
    python = program.with_name("python3").resolve()
    for file, text in {
        "private/tool": "#!/bin/sh\n",
        f"bin/{name}": f'#!/bin/sh\n# See {tmp_path}/private/tool\nplace={program.parent}\nexec $place/{name} "$@"\n',
    }.items():
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).write_text(text)
        (tmp_path / file).chmod(0o755)
    monkeypatch.setenv("RECKON_SAGE" if name == "sage" else "WOLFRAM_KERNEL", str(tmp_path / "bin" / name))
    monkeypatch.setenv("HOME", str(tmp_path))
    flags = configured("[security]\ndeny_groups = ['fractal']\n")
    with Stdio(*flags, program=as_ordinary_user(tmp_path, program.parents[1], python.parents[1])) as server:
        asked = {key: value.replace("SECRET", f"{tmp_path}/private/tool") for key, value in arguments.items()}
        assert text_of(server.call(tool, **asked)).endswith("False")


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
@pytest.mark.parametrize("flags", [[], ["--allow-unauthenticated"]])
def test_loopback_http_serves_only_its_own_user(tmp_path, host, flags):
    if os.geteuid() != 0:
        pytest.skip("only root can be a second user")
    with Http(*as_ordinary_user(tmp_path), "--http", "0", "--host", host, *flags) as web:
        ping = ["curl", "-s", "--noproxy", "*", "--json", '{"jsonrpc": "2.0", "id": 1, "method": "ping"}', web.url]
        assert b'"result"' in subprocess.check_output(ping, user=65534)
        assert (b'"result"' if flags else b"--allow-unauthenticated") in subprocess.check_output(ping, user=65533)
