"""Real Mathics3 and real Woxi. A script stands in only for the real kernel's licence failures."""

import base64
import contextlib
import os
import shutil
import signal
import struct
import time
from pathlib import Path

import pytest
from engines import descendants, need
from official import official
from support import Stdio, configured, is_gone, run, text_of, until

KERNELS = {"Mathics3": ("RECKON_MATHICS", "mathics3"), "Woxi": ("RECKON_WOXI", "woxi")}


class Wolfram:
    def __init__(self, client, name):
        self.client, self.name = client, name

    def __call__(self, code, form="InputForm", **options):
        return self.client.call("evaluate", expression=code, form=form, **options).content[0].text

    def kind(self, code, **options):
        return self.client.call("evaluate", expression=code, **options).structured_content["error"]["kind"]


@contextlib.contextmanager
def serving(name, folder, config=""):
    (folder / "given.toml").write_text(f"[kernel]\nmathkernel = '{need(*KERNELS[name])}'\n{config}")
    with official("--config", folder / "given.toml", "--directory", folder) as client:
        yield Wolfram(client, name)


@pytest.fixture(scope="module", params=KERNELS)
def wl(request, tmp_path_factory):
    with serving(
        request.param, tmp_path_factory.mktemp("wolfram"), "pool_size = 2\nmax_result_size = 2000\n"
    ) as started:
        yield started


def test_algebra_calculus_and_each_form(wl):
    assert wl.name in wl.client.tools()["evaluate"].description
    assert wl("Factor[x^2 - 1]") == "(-1 + x)*(1 + x)"
    assert wl.client.text("evaluate", expression="Integrate[x^2, x]") == r"\frac{x^3}{3}"
    assert wl("a = 3; b = 4 (* four *)\nc = a b\n\nc + 1") == "13" and wl("a = 1;") == "Null"
    for form in ["OutputForm", "StandardForm", "TraditionalForm"]:
        assert {"x", "y", "2"} <= set(text := wl("x^2/y", form)) and "Box" not in text and "Reckon" not in text


def test_messages_print_unicode_and_truncation(wl):
    value, rest = wl('Print["é"]; 1/0').split("\n[messages]\n")
    assert value == "ComplexInfinity" and "Power::infy" in rest and rest.endswith("\n[stdout]\né")
    assert wl('{"中😀\\"\\\\", α -> \\[Beta], StringLength["中😀"]}') == '{"中😀\\"\\\\", α -> β, 2}'
    assert wl("FromCharacterCode[{62754, 63309}]", "OutputForm") == "->ⅇ"
    result = wl.client.call("evaluate", expression="Range[3000]", form="InputForm")
    assert (
        result.structured_content["truncated"]
        and len(text := result.content[0].text) <= 2000
        and "3000}\n[Cut." in text
    )


def test_no_form_loses_brackets_and_the_driver_survives_a_clearing(wl):
    assert wl("(-1)^n", "TeXForm").endswith("(-1)^n") and "(1 + n)" in wl("2^(n + 1)", "StandardForm")
    assert wl('ClearAll["Global`*"]; Head[x] === Symbol') == "True" and wl.kind("1\n% + 1") == "bad_input"
    wl('ClearAll["Global`*"]', session_id="cleared")
    assert wl("1 + 1", session_id="cleared", end_session=True) == "2"


def test_a_plot_is_a_png(wl):
    result = wl.client.call("evaluate_image", expression="Plot[Sin[x], {x, 0, 6}]")
    assert struct.unpack(">I", base64.b64decode(result.content[1].data)[16:20]) == (900,)


def test_whatever_the_code_does_it_gets_one_answer(wl):
    assert [wl.kind(code) for code in ["Throw[1]", "Throw[1, tag]", "Abort[]", "Break[]", "1 +", "f[1"]] == [
        *["exception"] * 4,
        *["bad_input"] * 2,
    ]
    assert wl("!True") == "False" and wl("Catch[Throw[2]]") == "2"


@pytest.mark.parametrize(
    ("change", "question"),
    [
        ("f[x_] := 1; g = 2", "{f[0], g}"),
        ("Subscript[u, 1] = 5", "Subscript[u, 1]"),
        ("$RecursionLimit = 50", "$RecursionLimit"),
        ("SetAttributes[h, Protected]", "Attributes[h]"),
    ],
)
def test_a_call_leaves_nothing_behind(wl, change, question):
    before = wl(question)
    wl(change)
    assert wl(question) == wl(question) == before


def test_a_session_keeps_its_definitions_and_leaves_a_kernel_free(wl):
    wl("f[x_] := x^2", session_id="s")
    assert (wl("f[3]", session_id="s"), wl("f[3]")) == ("9", "f[3]")
    assert wl.kind("1", session_id="t") == "too_large"
    assert wl("f[4]", session_id="s", end_session=True) == "16"
    assert wl("f[4]", session_id="s", end_session=True) == "f[4]"


def test_eight_calls_on_a_pool_of_two(wl):
    calls = [wl.client.start("evaluate", expression=f"v = {k}; Pause[0.2]; v^2", form="InputForm") for k in range(8)]
    assert [call.result().content[0].text for call in calls] == [str(k * k) for k in range(8)]


@pytest.mark.parametrize("name", KERNELS)
def test_both_timeouts_and_expiry(name, tmp_path):
    with serving(name, tmp_path, "timeout = 1\nhard_timeout = 3\nsession_timeout = 4\npool_min_idle = 0\n") as wl:
        assert wl.kind("While[True]") == "out_of_time"
        wl("k = 5", session_id="s")
        assert "$Aborted" in wl("Pause[1.5]; Do[k, {1}]", session_id="s") and wl("k", session_id="s") == "5"
        text = wl("2^(10^10) + 3^(10^9); While[True]" if name == "Mathics3" else "While[True]", session_id="s")
        assert "hard_timeout" in text and "definitions are lost" in text
        wl("k = 6", session_id="s")
        time.sleep(6)
        assert wl("k", session_id="s").startswith(
            "k\n[notes]\nThis session's earlier definitions were lost: it was idle"
        )


def kernels_of(server):
    return [
        pid for pid in descendants(server.process.pid) if Path(f"/proc/{pid}/exe").resolve().name.startswith("python")
    ]


@pytest.mark.parametrize("name", KERNELS)
def test_a_killed_kernel_is_named_and_none_outlives_the_server(name):
    with Stdio(env=os.environ | {"WOLFRAM_KERNEL": str(need(*KERNELS[name]))}) as server:
        server.request("tools/list")
        assert not kernels_of(server)
        server.call("evaluate", expression="k = 1", session_id="s")
        server.send(
            {
                "id": 0,
                "method": "tools/call",
                "params": {"name": "evaluate", "arguments": {"expression": "While[True]", "session_id": "s"}},
            }
        )
        server.request("ping")
        os.kill(kernels_of(server)[0], signal.SIGKILL)
        assert "ended" in str(server.receive())
        assert server.call("evaluate", expression="k")["content"][0]["text"] == "k"
        family = descendants(server.process.pid)
    until(lambda: all(map(is_gone, family)))


@pytest.mark.parametrize("name", KERNELS)
def test_with_the_filter_open_the_sandbox_still_stops_it(name, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "secret.wl").write_text("424242")
    with serving(name, tmp_path / "work", "[security]\ndeny_groups = ['fractal']\n") as wl:
        assert "424242" not in wl(f'{{Get["{tmp_path}/secret.wl"], Run["cat {tmp_path}/secret.wl"]}}')
        wl(f'Put[1, "{tmp_path}/outside"]; Put[1, "inside"]')
        assert (tmp_path / "work/inside").exists() and not (tmp_path / "outside").exists()


@pytest.mark.parametrize("name", KERNELS)
def test_doctor(name):
    done = run("doctor", "--wolfram", env=os.environ | {"WOLFRAM_KERNEL": str(need(*KERNELS[name]))})
    assert done.returncode == 0 and done.stdout.count("ok    wolfram") == 11, done.stdout


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo No valid password found.", "not activated"),
        ("exit 0", "every seat is in use"),
        ("echo Cannot reach the license server", "[sandbox.wolfram] network = true"),
        ("while printf 'Wolfram ID: '; read -r name; do :; done", "not activated"),
        ("while printf '? '; read -r name; do :; done", "not activated"),
    ],
)
def test_a_licence_failure_is_reported_by_name(tmp_path, monkeypatch, script, words):
    (kernel := tmp_path / "WolframKernel").write_text(f"#!/bin/sh\n{script}\n")
    kernel.chmod(0o755)
    monkeypatch.setenv("WOLFRAM_KERNEL", str(kernel))
    with Stdio() as server:
        text = server.call("evaluate", expression="1")["content"][0]["text"]
    assert text.startswith("Error: Licence failure") and words in text
    assert "It is the licence" in run("doctor", "--wolfram").stdout


@pytest.mark.parametrize("moved", [True, False])
def test_the_real_kernel_finds_its_licence_and_can_change_nothing_beside_it(tmp_path, monkeypatch, moved):
    base = tmp_path / ("elsewhere" if moved else ".Wolfram")
    (base / "Licensing").mkdir(parents=True)
    (base / "Licensing/mathpass").write_text("a licence\n")
    (kernel := tmp_path / "Engine/Executables/WolframKernel").parent.mkdir(parents=True)
    (tmp_path / "Engine/SystemFiles").mkdir()
    kernel.write_text(
        '#!/bin/sh\ncd "${WOLFRAM_USERBASE:-$HOME/.Wolfram}"\ncat Licensing/mathpass\necho "$NAMED$UNNAMED."\n'
        "touch Licensing/renewed init.m\n"
    )
    kernel.chmod(0o755)
    env = {"WOLFRAM_KERNEL": str(kernel), "HOME": str(tmp_path), "NAMED": "named", "UNNAMED": "leaked"}
    env |= {"WOLFRAM_USERBASE": str(base)} if moved else {}
    with Stdio(*configured("[sandbox]\nenv = ['NAMED']\n"), env=os.environ | env) as server:
        assert "a licence\nnamed." in text_of(server.call("evaluate", expression="1"))
    assert (base / "Licensing/renewed").exists() and not (base / "init.m").exists()


def test_a_fork_that_has_no_death_signal_yet_ends_with_the_server(tmp_path):
    """bubblewrap has such a fork for a moment at each start. The wrapper makes that moment last."""
    (wrapper := tmp_path / "bwrap").write_text(
        f'#!/bin/sh\ncase "$*" in *woxi*) sleep 200 & ;; esac\nexec {shutil.which("bwrap")} "$@"\n'
    )
    wrapper.chmod(0o755)
    with Stdio(env={"WOLFRAM_KERNEL": need(*KERNELS["Woxi"]), "PATH": f"{tmp_path}:/usr/bin"}) as server:
        assert server.call("evaluate", expression="1 + 1", session_id="held")["content"][0]["text"].startswith("2")
        family = descendants(server.process.pid)
        assert "sleep\n" in [Path(f"/proc/{pid}/comm").read_text() for pid in family]
    until(lambda: all(map(is_gone, family)))
