"""Under the defaults, work outlives the server."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

import pytest
from engines import need
from official import Sheet, ref
from support import PATIENCE, RECKON, Http, Refused, Stdio, configured, text_of, until

FINALLY = """
try:
    print("begun")
    while True: sleep(0.1r)
finally:
    sleep(2.5r)
    save(43, "~/last".replace("~", os.environ["HOME"]))
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for folder in ["home", "home/project", "home/other"]:
        (tmp_path / folder).mkdir()
    monkeypatch.setenv("RECKON_SAGE", str(need("RECKON_SAGE", "sage")))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_STATE_HOME")
    return tmp_path / "home"


def start(place, home):
    flags = configured("[server]\ndetach_after = 1\n")
    if place == "http":
        return Http(RECKON, "--http", "0", *flags, cwd=home / "project")
    return Stdio(*flags, cwd={"home": home, "root": "/", "project": home / "project"}[place])


def sage(server, code, wanted=None):
    """The text at the end, or as soon as a notice shows what is wanted."""
    result = server.call("sage_exec", code=code)
    while result["structuredContent"].get("status") == "running" and not (wanted and wanted in text_of(result)):
        result = server.call("job_wait", job_id=result["structuredContent"]["job_id"])
    return text_of(result)


@pytest.mark.parametrize(
    ("place", "stop"), [("home", "stdin"), ("root", "SIGTERM"), ("project", "stdin"), ("http", "SIGTERM")]
)
def test_a_saved_file_a_cell_and_a_finally_block_survive(home, place, stop):
    with start(place, home) as server:
        sheet = Sheet(server, seed={"x": 20}).define("y", "compute", expr="2*x + 2", vars={"x": ref("x")})
        assert sage(server, "import os; save(41, 'answer')") == "(no output)"
        assert "begun" in sage(server, FINALLY, wanted="begun")
        server.process.stdin.close() if stop == "stdin" else server.process.terminate()
        assert server.process.wait(PATIENCE) == (0 if stop == "stdin" else -signal.SIGTERM)
    with start(place, home) as sheet.client:
        assert sage(sheet.client, "import os; load('answer'), load(os.path.expanduser('~/last'))") == "(41, 43)"
        assert sheet["y"]["result"] == "42"
    assert (home / "project/answer.sobj").exists() == (place == "project")


def test_a_file_that_code_left_open_is_written_and_code_that_will_not_stop_is_ended(home):
    with start("project", home) as server:
        assert sage(server, "f = open('notes', 'w'); f.write('kept')") == "4"
        stubborn = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); print('begun'); sleep(1000)"
        assert "begun" in sage(server, stubborn, wanted="begun")
        server.process.stdin.close()
        assert server.process.wait(PATIENCE) == 0
    assert (home / "project/notes").read_text() == "kept"


def test_two_servers_run_at_once_and_cells_belong_to_their_folder(home):
    with start("project", home) as one, start("project", home) as two, Stdio(cwd=home / "other") as elsewhere:
        sheet = Sheet(one, seed={"x": 1})
        Sheet(two, session_id=sheet.id)["x"] = 2
        assert sheet["x"] == 2 and elsewhere.session("list") == []
        with pytest.raises(Refused, match="No such session"):
            Sheet(elsewhere, session_id=sheet.id)["x"]
        assert sage(one, "import os; save(5, os.path.expanduser('~/five'))") == "(no output)"
        assert sage(elsewhere, "import os; load(os.path.expanduser('~/five'))") == "5"


def test_sessions_of_earlier_runs_count_only_once_they_are_used(monkeypatch):
    monkeypatch.setenv("MATH_GRAPHER_MAX_SESSIONS", "2")
    with Stdio() as server:
        earlier = [Sheet(server, seed={"x": k}).id for k in range(2)]
    with Stdio() as server:
        Sheet(server)
        assert len(server.session("list")) == 3 and Sheet(server, session_id=earlier[1])["x"] == 1
        with pytest.raises(Refused, match="session limit"):
            Sheet(server)


def test_a_store_in_memory_leaves_no_file(home):
    with Stdio(*configured("[cells]\nstore = ':memory:'\n")) as server:
        assert Sheet(server, seed={"x": 1})["x"] == 1
    assert not list(home.rglob("*.db")) and not Path(":memory:").exists()


@contextlib.contextmanager
def on_a_small_disk(home):
    """A server whose state folder is a file system of 8 MB, which outlives it."""
    (state := home / ".local/state").mkdir(parents=True)
    disk = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", "8000000", "--tmpfs", state]
    twice = ["sh", "-c", 'sed -u "/^restart$/Q" | "$0"; exec "$0"', RECKON]
    with Stdio(program=[*disk, *twice], cwd=home, stderr=subprocess.DEVNULL) as server:
        yield server


def test_a_full_disk_is_an_error_and_loses_nothing(home):
    with on_a_small_disk(home) as server:
        sheet, acknowledged = Sheet(server), []
        assert sage(server, "save(41, 'answer')") == "(no output)"
        with pytest.raises(Refused, match="disk is full. Nothing was changed"):
            for k in range(100):
                sheet[f"c{k}"] = str(k) * 100_000
                acknowledged.append(k)
        assert "No space left" in sage(server, "import os; save(os.urandom(10^6), 'more')")
        server.send(b"restart")
        assert len(acknowledged) > 10
        assert sheet("snapshot")["free"] == {f"c{k}": str(k) * 100_000 for k in acknowledged}


def test_the_private_folder_has_a_limit_and_code_can_still_clear_it(home):
    with Stdio(*configured("[sandbox]\ndisk_mb = 100\n"), cwd=home) as server:
        text = sage(server, "f = open('big', 'wb')\nfor _ in range(300): f.write(b'x' * 10^7); sleep(0.02r)")
        assert "disk_mb" in text and "restored" not in sage(server, "import os; os.remove('big')")
        assert sage(server, "save(1, 'one'); load('one')") == "1"
    until(lambda: not list(home.rglob("big")))
    assert os.stat(home / ".local/state/reckon/files").st_mode & 0o077 == 0
