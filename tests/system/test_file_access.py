"""Which files `compute` may read, and how large they may be."""

import os
import threading
from pathlib import Path

import pytest
from data_files import write
from oauth import Server, accounts, bearer
from official import Sheet
from support import Refused, Stdio, configured, outcome


def kind_of(server, path):
    """The files of these tests are edge lists whose diameter is 1."""
    return outcome(server.call("compute", expr="graph_diameter(d)", files={"d": str(path)}))


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A workspace, with a file beside it that is not to be read."""
    write(tmp_path / "outside/secret.txt", "a b 777\n")
    write(tmp_path / "project/edges.txt")
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


def test_only_the_users_data_is_read(project, tmp_path):
    for name in [
        ".env",
        "sub/.hidden/edges.txt",
        "sub/reckon.toml",
        "sub/edges.txt",
        "keys.txt",
        "../shared/edges.txt",
    ]:
        write(name)
    write(tmp_path / "shared/.netrc")
    write(tmp_path / "state/reckon/files/local/mine.txt")
    write(tmp_path / "state/reckon/files/another/theirs.txt")
    links = {
        "in": "sub/edges.txt",
        "out": "../outside/secret.txt",
        "up": "..",
        "env": ".env",
        "dangling": "../outside/none",
        "loop": "loop",
        ".keys": "keys.txt",
    }
    for link, target in links.items():
        Path(link).symlink_to(target)
    os.mkfifo("pipe")
    allowed = ["edges.txt", "./sub/../in", project / "edges.txt", "up/project/in", "../shared/edges.txt", "~/mine.txt"]
    denied = "../outside/secret.txt ../outside/none out up/outside/secret.txt dangling loop ../outside/../project/in"
    closed = (
        ".env env sub/.hidden/edges.txt sub/reckon.toml given.toml keys.txt ../shared/.netrc ~/../another/theirs.txt"
    )
    with Stdio(*configured("[sandbox]\nread = ['../shared', '.env', 'given.toml']\n")) as server:
        assert {path: kind_of(server, path) for path in allowed} == dict.fromkeys(allowed, "1")
        refused = [*denied.split(), *closed.split(), "pipe", "sub", "/dev/null"]
        assert {path: kind_of(server, path) for path in refused} == dict.fromkeys(refused, "!denied")
        assert kind_of(server, "none.txt") == kind_of(server, "edges.txt\0") == "!not_found"


@pytest.mark.usefixtures("project")
def test_the_mode_decides_the_folders(tmp_path):
    write(tmp_path / "state/reckon/files/local/mine.txt")
    write(tmp_path / "outside/.hidden/edges.txt")
    with Stdio(*configured("[sandbox]\nmode = 'strict'\n")) as server:
        assert [kind_of(server, path) for path in ["mine.txt", Path("edges.txt").resolve()]] == ["1", "!denied"]
    with Stdio(*configured("[sandbox]\nmode = 'off'\n")) as server:
        assert kind_of(server, "../outside/secret.txt") == "777"
        for path in ["../outside/.hidden/edges.txt", "given.toml", "/proc/self/environ"]:
            assert kind_of(server, path) == "!denied"


@pytest.mark.parametrize("path", ["swapped", "swapped/secret.txt"])
def test_a_link_that_changes_during_the_call_leads_nowhere_else(project, path):
    write("inside/secret.txt")
    targets = [folder + ("" if "/" in path else "/secret.txt") for folder in ("inside", "../outside")]
    done = threading.Event()

    def swap():
        while not done.is_set():
            for target in targets:
                os.symlink(target, project / "next")
                os.replace(project / "next", project / "swapped")

    os.symlink(targets[0], "swapped")
    swapper = threading.Thread(target=swap)
    with Stdio() as server:
        swapper.start()
        try:
            seen = []
            while len(seen) < 200 or (len(set(seen)) < 2 and len(seen) < 5000):
                seen.append(kind_of(server, path))
        finally:
            done.set()
            swapper.join()
    assert set(seen) == {"1", "!denied"}


def test_on_http_a_caller_reads_no_more_than_its_code_could(project, web):
    assert kind_of(web, project / "edges.txt") == "!denied"
    with pytest.raises(Refused, match="may not be granted"):
        Sheet(web, capabilities=["files"])
    roles = "[auth.roles.data]\ntools = ['compute']\ncapabilities = ['files']\n[sandbox]\nread = ['../outside']\n"
    with Server(accounts(ann="all", bob="few", cat="data") + roles) as server:
        secret = {"d": str(project.parent / "outside/secret.txt")}
        replies = [
            server.call(bearer(name), "compute", expr="graph_diameter(d)", files=secret)
            for name in ("ann", "bob", "cat")
        ]
        assert [reply.startswith("777") for reply in replies] == [True, False, True] and "outside" in replies[1]


def test_limits_and_slips_are_named(server):
    with Path("large.csv").open("wb") as file:
        file.truncate(128 * 2**20 + 1)
    assert kind_of(server, "large.csv") == "!too_large"
    write("edges.txt")
    assert server.compute("1", files={f"d{i}": "edges.txt" for i in range(65)}) == "!too_large"
    for arguments in [
        {"files": {"d": 3}},
        {"files": {"1 +": "edges.txt"}},
        {"files": {"d": "edges.txt"}, "vars": {"d": 1}},
    ]:
        assert server.compute("1", **arguments) == "!bad_input"


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize("engines", [["sage"], ["wolfram"], ["sage", "wolfram"]])
def test_a_strict_engine_closes_the_workspace_unless_files_are_granted_by_name(engines):
    strict = "".join(f"[sandbox.{engine}]\nmode = 'strict'\n" for engine in engines)
    for config, expected in [(strict, "!denied"), (strict + "[cells]\ncapabilities = ['files']\n", "1")]:
        with Stdio(*configured(config)) as server:
            assert kind_of(server, Path("edges.txt").resolve()) == expected
