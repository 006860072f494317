import json
import os
import re
import subprocess

import pytest
from support import ROOT, run

PLACES = ["given.toml", "named.toml", "reckon.toml", "mma_mcp.toml", "pyproject.toml", "xdg/reckon/reckon.toml"]


@pytest.fixture(autouse=True)
def no_other_engines(monkeypatch):
    monkeypatch.setenv("RECKON_SAGE", "/missing")
    monkeypatch.setenv("WOLFRAM_KERNEL", "/missing")


def test_compute_prints_the_answer_and_its_check():
    assert run("compute", "diff(x^3, x)").stdout.startswith("3*x^2\ncheck: proved (")
    assert run("compute", "-x/2", "--latex").stdout == "-\\frac{x}{2}\n"
    assert json.loads(run("compute", "abs(x)", "--assume", "x < 0", "--json").stdout)["result"] == "-x"
    assert "approx: 3.1416\n" in run("compute", "--digits", "5", "pi").stdout


def test_a_failure_exits_with_1():
    done = run("compute", "1/0")
    assert (done.returncode, done.stdout) == (1, "") and done.stderr.startswith("Error: Division by zero")
    assert json.loads(run("compute", "1/0", "--json").stdout)["error"]["kind"] == "undefined"


def test_the_run_script_keeps_stdout_for_the_program():
    done = subprocess.run([ROOT / "scripts/run", "compute", "6*7", "--latex"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "42\n")


def test_the_first_config_in_the_lookup_order_wins(tmp_path):
    (tmp_path / "xdg/reckon").mkdir(parents=True)
    for place in PLACES:
        (tmp_path / place).write_text("[tool.mma-mcp.server]\n" if place == "pyproject.toml" else "[server]\n")
    named = os.environ | {"RECKON_CONFIG": "named.toml"}
    assert "given.toml;" in run("doctor", "--config", "given.toml", env=named).stdout
    assert "named.toml;" in run("doctor", env=named).stdout
    for place in PLACES[2:]:
        assert f"config: {tmp_path / place}" in run("doctor").stdout
        (tmp_path / place).unlink()
    (tmp_path / "pyproject.toml").write_text("[project]\nname = 'other'\n")
    assert "no file" in run("doctor").stdout


@pytest.mark.parametrize("saved_as", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# note\n[server]\nprot = 1\n", r":3: unknown key 'prot'.*Did you mean 'port'"),
        ("\n[sever]\n", r":2: 'sever' is not a section.*Did you mean 'server'"),
        ("port = 1\n", r":1: .*belongs under \[server\]"),
        ('[server]\nport = "80"\n', r":2: 'port' must be a whole number"),
        ('[server]\ntransport = "htpp"\n', r":2: .*Did you mean 'http'"),
        ('[tools]\n\nenabled = ["comptue"]\n', r":3: .*Did you mean 'compute'"),
        ("[server]\n\nport = = 1\n", r":3: "),
    ],
)
def test_a_bad_config_stops_the_start_and_names_its_line(tmp_path, saved_as, text, message):
    (tmp_path / "reckon.toml").write_bytes(saved_as(text))
    done = run(input="")
    assert done.returncode == 1 and re.search("reckon.toml" + message, done.stderr), done.stderr
    assert run("doctor").returncode == 1


def test_flags_beat_the_file_and_directory_finds_one(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/reckon.toml").write_text('[server]\ntransport = "http"\nhost = "0.0.0.0"\n')
    assert "project/reckon.toml:2" in run("--directory", "project").stderr
    assert "Refusing to listen" in run("--config", "project/reckon.toml").stderr
    assert run("--config", "project/reckon.toml", "--transport", "stdio", input="").returncode == 0


def test_init_writes_valid_defaults_and_never_overwrites(tmp_path):
    assert run("init").returncode == 0
    file = tmp_path / "reckon.toml"
    file.write_text(switched_on := re.sub(r"^# (\w+ = )", r"\1", file.read_text(), flags=re.MULTILINE))
    assert "\nport = 8000\n" in switched_on and run("doctor").returncode == 0
    assert run("init").returncode == 1 and file.read_text() == switched_on
