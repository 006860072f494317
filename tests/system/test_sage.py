"""Real SageMath, through the official client."""

import base64
import os
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from engines import descendants, need
from official import official
from support import RECKON, Stdio, children_of, is_gone, run, until


class Session:
    def __init__(self, client, name):
        self.client, self.name = client, name

    def call(self, code, **options):
        return self.client.call("sage_exec", code=code, session_id=self.name, **options)

    def __call__(self, code, **options):
        return self.call(code, **options).content[0].text

    def failure(self, code, **options):
        result = self.call(code, **options)
        assert result.is_error, result
        return result.structured_content["error"]["kind"], result.content[0].text

    def copy(self, name):
        assert "started" in self.client.text("sage_start", session_id=name, copy_of=self.name)
        return Session(self.client, name)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    need("RECKON_SAGE", "sage")
    return tmp_path_factory.mktemp("sage")


@pytest.fixture(scope="module")
def client(folder):
    with official("--directory", folder, env={"XDG_CONFIG_HOME": str(folder / "xdg")}) as started:
        yield started


@pytest.fixture
def sage(client):
    yield Session(client, "a")
    for line in client.text("sage_list").splitlines()[1:]:
        client.text("sage_stop", session_id=line[4:])


def test_the_tools_answer_as_the_contract_says(client, sage):
    assert client.text("sage_list") == "No active sessions"
    assert client.text("sage_start") == "Session 'default' started. Sage is ready."
    assert client.text("sage_start") == "Session 'default' already exists"
    assert sage("y = 2^3") == "(no output)"
    result = sage.call("import sys\nprint('é'); print(1, file=sys.stderr)\ny/3", latex=True)
    assert result.content[0].text == "8/3\n[stdout]\né\n[stderr]\n1\n[latex]\n\\frac{8}{3}"
    assert result.structured_content == {
        "result": "8/3",
        "stdout": "é\n",
        "stderr": "1\n",
        "error": None,
        "latex": "\\frac{8}{3}",
    }
    assert sage("2^3", preparse=False) == "1"
    assert "NameError" in client.call("sage_exec", code="y").content[0].text
    assert client.text("sage_list") == "Active sessions: 2\n  - default\n  - a"
    assert client.text("sage_interrupt", session_id="a") == "Interrupted session 'a'" and sage("y") == "8"
    assert client.text("sage_stop") == "Session 'default' stopped"
    assert client.text("sage_stop") == client.text("sage_interrupt") == "No session 'default'"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("    R.<t> = QQ[]\n    (t^2 - 1).factor()", "(t - 1) * (t + 1)"),
        ("# a comment\r\nf(x) = x^2\r\nf.diff()", "x |--> 2*x"),
        ("sage: n = 2\nsage: for k in [1..2]:\n....:     n += k\nsage: n\n5", "5"),
        ("[matrix(2, 2, 1), 3];", "(no output)"),
        ("import ctypes; _ = ctypes.CDLL(None).puts(b'from C')", "[stdout]\nfrom C"),
        ("import os; os.system('echo child > /dev/stdout')", "0\n[stdout]\nchild"),
        ("def f(n): return n^2\nsorted(v for _, v in parallel(2)(f)([1, 2, 3]))", "[1, 4, 9]"),
        ("import os\nos.fork() and 1", "1"),
        ("!echo shell", "[stdout]\nshell"),
        ('load = 5\n"""a\nload b\n  \n""" # note;', "'a\\nload b\\n  \\n'"),
        ("k = 1; show_identifiers()", "['k']"),
    ],
)
def test_code_as_people_send_it(sage, code, text):
    assert sage(code).strip() == text


def test_help_and_magics(sage):
    assert "factorization of" in sage("factor?") and "def factor(" in sage("factor??")
    assert sage("%time 2^10").startswith("1024\n[stdout]\nCPU times")


def test_an_error_is_short_and_points_at_the_users_line(sage):
    sage("def f(n):\n    return 1/n")
    assert sage.failure("print('before')\nf(0)") == (
        "exception",
        "[stdout]\nbefore\n[error]\nZeroDivisionError: rational division by zero\n"
        "  line 2: f(0)\n  line 2 of an earlier call: return 1/n",
    )
    assert "SyntaxError" in (text := sage("1\n2 +* 3")) and text.endswith("line 2: 2 +* 3")
    assert "no standard input" in sage("input()")
    assert "assume(k>0)" in sage("k = var('k'); integrate(exp(-k*x), x, 0, oo)")
    assert "SystemExit" in sage("import sys; sys.exit(3)") and sage("f(2)") == "1/2"


@pytest.mark.parametrize(
    "code",
    [
        "plot(sin(x), 0, 6)",
        "graphs.PetersenGraph().show()",
        "plot3d(lambda u, v: u*v, (-1, 1), (-1, 1))",
        "import matplotlib.pyplot as plt; plt.plot([1, 4, 9]); plt.show()",
    ],
)
def test_plots_are_png(sage, code):
    result = sage.call(code)
    assert not result.is_error and result.structured_content is None and len(result.content) == 2, result.content[0]
    assert 500 < struct.unpack(">I", base64.b64decode(result.content[1].data)[16:20])[0] < 1100


def test_output_is_bounded_and_starves_nobody(client, sage):
    flood = client.start("sage_exec", code="while True: print('x' * 1000)", session_id="flood", timeout=3)
    assert sage("1 + 1") == "2"
    result = flood.result()
    assert result.structured_content["truncated"] and 19_000 < len(result.content[0].text) <= 20_000
    assert "bytes missing" in result.content[0].text and "TimeoutError" in result.content[0].text[-400:]
    many = sage.call("for k in range(12): matrix_plot(random_matrix(RDF, 200), cmap='hsv').show()")
    assert sum(len(part.data) for part in many.content[1:]) < 1_000_000 and "other image(s)" in many.content[0].text


def test_the_graphs_are_still_there(folder, sage):
    (folder / "some.g6").write_text("IheA@GUAo\nDhc\nC~\n")
    sage("Gs = [Graph(line.strip()) for line in open('some.g6')]; orders = []")
    for k in range(3):
        sage(f"orders.append(Gs[{k}].automorphism_group().order())")
    state = "len(Gs), orders"
    kind, text = sage.failure("print('so far'); orders.append(0)\nwhile True: pass", timeout=1)
    assert kind == "out_of_time" and "so far" in text and sage(state) == "(3, [120, 10, 24, 0])"
    assert sage.failure("orders.pop(); factor(2^2003 + 1)", timeout=1)[0] == "out_of_time"
    kind, text = sage.failure("print('so far'); orders.clear(); sum(range(10r**13r))", timeout=1)
    assert kind == "out_of_time" and "so far" in text and "restored" in text and sage(state) == "(3, [120, 10, 24])"
    for _ in range(2):
        kind, text = sage.failure("import os; orders.clear(); os.kill(os.getpid(), 9)")
        assert kind == "engine_lost" and "restored" in text
    assert sage(state) == "(3, [120, 10, 24])"


def test_a_restored_session_gives_the_same_results_or_raises(folder, sage):
    (folder / "lines").write_text("".join(f"{n}\n" for n in range(100_000)))
    sage("import os, random as r; f = open('lines'); next(f); g = graphs.nauty_geng('9'); next(g); n = gap(5)")
    sage("assume(x > 0); G = libgap.SymmetricGroup(4); set_random_seed(1)")
    draw = "print(r.random(), ZZ.random_element(10^9), sum(1 for _ in f))"
    text = sage(f"{draw}; os.kill(os.getpid(), 9)")
    assert "pipes" in text and "gap interface" in text
    assert sage(draw) in text and "99999" in text
    assert "OSError" in sage("sum(1 for _ in g)") and sage.call("n + 1").is_error
    assert sage("gap(2) + 3, G.Size(), bool(abs(x) == x), integrate(x, x)") == "(5, 24, True, 1/2*x^2)"


def test_an_interrupt_spares_a_generators_program_and_stops_a_shell_command(sage):
    sage("g = graphs.nauty_geng('8'); next(g)")
    for code in ["while True: pass", "import os; os.system('sleep 100')"]:
        assert "Variables are kept" in sage(code, timeout=0.5)
    assert sage("1 + sum(1 for _ in g)") == "12346"


def test_files_being_written_are_never_spoilt(folder, sage):
    sage("import os; log = open('log', 'a'); log.write('once'); table = open('table', 'w'); table.write('head')")
    assert "files open for writing" in sage(
        "log.flush(); table.write('long row'); table.flush(); os.kill(os.getpid(), 9)"
    )
    assert "OSError" in sage("log.close(); table.write('x'); table.flush()")
    assert ((folder / "log").read_text(), (folder / "table").read_text()) == ("once", "headlong row")


def test_a_copy_keeps_seeds_that_the_user_chose(sage):
    sage("import random; random.seed(1r)")
    assert sage.copy("b")("random.random()") == sage("random.random()")


def test_a_copy_has_the_state_and_goes_its_own_way(folder, sage):
    (folder / "few").write_text("a\nb\nc\n")
    sage("v = [1]; f = open('few', 'rb', buffering=0); square = lambda n: n^2")
    copy = sage.copy("b")
    assert copy("v.append(2); v, f.read(2), square(3)") == "([1, 2], b'a\\n', 9)"
    assert sage("v, f.read(2)") == "([1], b'a\\n')"
    sage.client.text("sage_stop", session_id="a")
    assert "restored" in copy("import os; os.kill(os.getpid(), 9)") and copy.copy("c")("v") == "[1, 2]"


def test_sessions_draw_different_random_numbers(client, sage):
    draws = (
        "random.random(), numpy.random.rand(), ZZ.random_element(10^15), pari('random(10^15)'), libgap.Random(1, 10^15)"
    )
    code = f"import random, numpy; print({draws})"
    first = sage(code)
    rows = [first, sage.copy("b")(code), sage(code), Session(client, "c")(code), Session(client, "d")(code)]
    assert all(len(set(column)) == len(rows) for column in zip(*(row.split()[1:] for row in rows), strict=True)), rows


def test_an_interrupt_does_not_wait_behind_the_call(client, folder, sage):
    running = client.start("sage_exec", code="k = 7; open('begun', 'w').close()\nwhile True: pass", session_id="a")
    until((folder / "begun").exists)
    assert "busy" in sage("1", timeout=0.2)
    client.text("sage_interrupt", session_id="a")
    assert running.result().structured_content["error"]["kind"] == "cancelled" and sage("k") == "7"


def started(tmp_path, config=""):
    need("RECKON_SAGE", "sage")
    (tmp_path / "given.toml").write_text(config)
    return Stdio("--config", "given.toml")


def text_of(server, code, **options):
    return server.call("sage_exec", code=code, **options)["content"][0]["text"]


def named(server, name):
    return [
        pid
        for pid in descendants(server.process.pid)
        if not is_gone(pid) and Path(f"/proc/{pid}/comm").read_text() == name + "\n"
    ]


def test_a_kernel_killed_between_calls_is_restored_and_a_stop_ends_the_whole_tree(tmp_path):
    with started(tmp_path) as server:
        assert "sage_exec" in str(server.request("tools/list")) and len(children_of(server.process.pid)) == 1
        text_of(server, "import os; os.system('setsid sleep 1000 &'); k = 5")
        kernel, _ = until(lambda: len(found := named(server, "sage-kernel")) == 2 and found)
        os.kill(kernel, signal.SIGKILL)
        until(lambda: not Path(f"/proc/{kernel}").exists())
        assert text_of(server, "k").startswith("5\n[notes]\nThe kernel ended between calls")
        assert named(server, "sleep")
        server.call("sage_stop")
        until(
            lambda: (
                not named(server, "sleep") and not named(server, "sage-kernel") and not named(server, "reckon-keeper")
            )
        )


def test_long_calls_become_jobs_and_cancelling_keeps_the_variables(tmp_path):
    with started(tmp_path, "[server]\ndetach_after = 1\n[tools]\nenabled = ['sage_*']\n") as server:
        notice = server.call("sage_exec", code="k = 1; print('begun')\nwhile True: pass")["structuredContent"]
        job = notice["job_id"]
        until(lambda: server.call("job_wait", job_id=job)["structuredContent"]["output"] == "begun\n")
        assert server.call("job_cancel", job_id=job)["structuredContent"]["status"] == "cancelled"
        assert server.call("job_wait", job_id=job)["structuredContent"]["error"]["kind"] == "cancelled"
        job = server.call("sage_exec", code="sleep(2); k + 1")["structuredContent"]["job_id"]
        until(lambda: server.call("job_wait", job_id=job)["structuredContent"].get("result") == "2")
        assert server.call("job_wait", job_id="other")["structuredContent"]["error"]["kind"] == "not_found"
        code = "k = 3; open('begun', 'w').close()\nwhile True: pass"
        server.send({"id": "x", "method": "tools/call", "params": {"name": "sage_exec", "arguments": {"code": code}}})
        until((tmp_path / "begun").exists)
        server.send({"method": "notifications/cancelled", "params": {"requestId": "x"}})
        assert text_of(server, "k") == "3"


def test_limits_on_sessions_and_idle_time(tmp_path):
    with started(tmp_path, "[sage]\nmax_sessions = 1\nidle_timeout = 2\n") as server:
        text_of(server, "k = 1")
        assert "limit" in text_of(server, "1", session_id="b")
        until(lambda: server.call("sage_list")["content"][0]["text"] == "No active sessions")
        assert "NameError" in (text := text_of(server, "k")) and "idle_timeout" in text


def test_the_stock_kernel(tmp_path):
    with started(tmp_path, "[sage]\nfork = false\n") as server:
        assert text_of(server, "k = 2^3; print('out'); k/3", latex=True) == "8/3\n[stdout]\nout\n[latex]\n\\frac{8}{3}"
        assert text_of(server, "type(get_ipython().kernel).__name__, 2^3", preparse=False) == "('SageKernel', 1)"
        assert text_of(server, "1\n1/0").startswith("[error]\nZeroDivisionError: rational division by zero\n  line 2")
        assert "TimeoutError" in text_of(server, "while True: pass", timeout=1) and text_of(server, "k^2") == "64"
        for plot in ["plot(x)", "sphere()"]:
            assert server.call("sage_exec", code=plot)["content"][1]["mimeType"] == "image/png"
        assert "no checkpoint" in text_of(server, "import os; os.kill(os.getpid(), 9)") and text_of(server, "1") == "1"


def test_nothing_outlives_kill_9_and_the_next_start_clears_the_files(tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", temporary := subprocess.check_output(["mktemp", "-d"], text=True).strip())
    with started(tmp_path) as server:
        for k in range(30):
            assert text_of(server, f"import os; os.system('setsid sleep 1000 &'); {k}", session_id=str(k)) == str(k)
        family = descendants(server.process.pid)
        assert len(family) > 90
    until(lambda: all(map(is_gone, family)))
    assert list(Path(temporary).glob("*/*"))
    run(input="")
    assert not list(Path(temporary).glob("*/*"))
    subprocess.run(["rm", "-r", temporary], check=True)


def test_it_is_found_with_a_bare_path_and_not_listed_when_missing(tmp_path):
    sage = need("RECKON_SAGE", "sage")
    (place := tmp_path / "home/miniforge3/envs/sage/bin").mkdir(parents=True)
    (place / "sage").symlink_to(sage)
    request = '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
    assert "sage_exec" not in run(input=request, env={"RECKON_SAGE": "/missing"}).stdout
    with official("-i", f"HOME={tmp_path}/home", RECKON, "--directory", "/", command="env") as client:
        assert client.text("sage_exec", code="open('f', 'w').write('private'); factor(12)") == "2^2 * 3"
        assert not Path("/f").exists()


def test_a_timeout_in_gap_keeps_its_variables_and_any_that_are_lost_are_named(sage):
    sage("v = gap('SymmetricGroup(5)'); w = singular(7)")
    assert "Variables are kept." in sage("gap.eval('while true do od;')", timeout=1)
    assert sage("v.Size()") == "120"
    assert "except those of the singular interface" in sage("singular.eval('while (1) {}')", timeout=1)
