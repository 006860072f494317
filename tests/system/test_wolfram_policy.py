import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from engines import need
from support import BIN, ROOT, Stdio, configured, run


def mathics(*args, **options):
    python = need("RECKON_MATHICS", "mathics3").resolve().with_name("python")
    return json.loads(
        subprocess.check_output([python, Path(__file__).with_name("plain_mathics.py"), *args], text=True, **options)
    )


def serving(config, kernel=("RECKON_WOXI", "woxi")):
    return Stdio(*configured(config), env=os.environ | {"WOLFRAM_KERNEL": str(need(*kernel))})


def answer(server, code):
    return server.call("evaluate", expression=code, form="InputForm")["content"][0]["text"]


def is_refused(server, code):
    return server.call("evaluate", expression=code)["structuredContent"].get("error", {}).get("kind") == "denied"


def test_the_default_blacklist():
    with serving("") as server:
        assert answer(server, 'Run["true"]').startswith(
            "Error: The symbol Run (group system_exec) is refused by [security] deny_groups"
        )
        for code in [
            'System`Run@""',
            '2Run[""]',
            '(* " *) Run[""] (* " *)',
            '"(*" Run[""] "*)"',
            '"\\\\" Run[""]',
            "<<a",
            "1 >> a",
            "1 >>> a",
            r"\:0052un",
            "Ru\\\nn",
            "R\u200bun",
            r"\[RawGreater]",
            r"\!\(x\)",
            "Developer`x",
            r'"\:0022"',
            "$HomeDirectory",
            "CloudGet[1]",
        ]:
            assert is_refused(server, code), code
        for code in [
            '"Run[]" (* Run (* Get *) "*)',
            "Clear[x]; x = 1.5`20; Evaluate[x]",
            "Cases[{a}, _Symbol]",
            "<|a -> <|b -> 1|>|>",
            "f[x_?NumberQ] := x; FileCount + RunTotal",
            r"\[Alpha] + β",
            "16^^ff",
        ]:
            assert not is_refused(server, code), code


def test_a_whitelist_allows_the_users_names_and_no_unlisted_built_in():
    with serving(
        "[security]\nmode = 'whitelist'\nallow_groups = ['math_core']\nextra_allowed = ['D']\nextra_blocked = ['Cos']\n"
    ) as server:
        assert answer(server, "MyF[x_] := Sin[x]; D[MyF[y], {y, 2}]") == "-Sin[y]"
        assert "Det (group linear_algebra) is refused by [security] allow_groups" in answer(server, "Det[{{1}}]")
        assert "extra_blocked" in answer(server, "Cos[0]") and "in no group" in answer(server, "Beep[]")
    Path("reckon.toml").write_text("[security]\n\ndeny_groups = ['file_raed']\n")
    assert re.search(r"reckon.toml:3: .*Did you mean 'file_read'", run(input="").stderr)


def test_what_setup_stored_only_adds(tmp_path):
    (tmp_path / "state/reckon").mkdir(parents=True)
    (tmp_path / "state/reckon/wolfram-groups.json").write_text(
        (ROOT / "tests/formats/wolfram-groups-v1.json").read_text()
    )
    with serving("") as server:
        assert [is_refused(server, code) for code in ["Beep", "Run", "Evaluate[1]"]] == [True, True, False]
    assert "--force" in run("setup").stdout


def test_each_built_in_that_reaches_outside_is_dangerous():
    names = (Path(__file__).parent / "outward_symbols.txt").read_text().partition("\n")[2].split()
    with serving("") as server:
        answer(server, "1")
        assert not [name for name in names if not is_refused(server, name)]


def test_the_lexer_sees_every_symbol_that_mathics_sees():
    pieces = [
        "Run",
        "f",
        "x1",
        "$v",
        "α",
        "2",
        "1.5",
        "`",
        "^^",
        "*^",
        '"',
        '"a"',
        "\\",
        "\\\\",
        "(*",
        "*)",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "<<",
        ">>",
        "<|",
        "|>",
        "|",
        ">",
        "<",
        "-",
        "?",
        "%",
        "_",
        "#",
        "&",
        "::",
        ";",
        ",",
        "!",
        "=",
        ".",
        "'",
        "@",
        "*",
        "/",
        " ",
        " ",
        "\n",
        "System`",
        r"\[Alpha]",
        "→",
    ]
    codes = ["".join((draw := random.Random(seed)).choices(pieces, k=draw.randint(1, 7))) for seed in range(60_000)]
    lines = subprocess.check_output(
        BIN / "wolfram-symbols", input="".join(json.dumps(code) + "\n" for code in codes), text=True
    )
    accepted = [lexed for line in lines.splitlines() if (lexed := json.loads(line))]
    parsed = mathics("parse", input=json.dumps([lexed["code"] for lexed in accepted]))
    assert sum(map(bool, parsed)) > 2000
    # A name with other letters in it is no built-in's, and the lexer gives its ASCII parts.
    missed = [
        (lexed["code"], name)
        for lexed, names in zip(accepted, parsed, strict=True)
        for name in names
        if name.isascii() and "\\" not in name and name.removeprefix("System`") not in lexed["symbols"]
    ]
    assert not missed[:20]


@pytest.mark.parametrize("mode", ["blacklist", "whitelist"])
def test_mathics_own_examples_pass_and_give_the_same_results(mode):
    examples = random.Random(1).sample(mathics("examples"), 600)

    if mode == "whitelist":
        with serving(
            "[security]\nmode = 'whitelist'\n[kernel]\ntimeout = 1\n", ("RECKON_MATHICS", "mathics3")
        ) as server:
            texts = [
                server.call("evaluate", expression=f"Hold[{code}];", session_id="s")["content"][0]["text"]
                for code in examples
            ]
        assert not " ".join({text.split()[3] for text in texts if "is refused" in text})
        return
    show = (
        'WriteString["stdout", "\\n<<<" <> ToString[{%s}[[1]], InputForm] <> ">>>\\n"]\nWriteString["stdout", "@@@"]\n'
    )
    lines = "".join(show % code for code in examples)
    command = [need("RECKON_MATHICS", "mathics3"), "-q", "--no-readline", "--colors", "None"]
    alone = subprocess.run(
        command,
        input=lines,
        capture_output=True,
        text=True,
        env=os.environ | {"MATHICS_CHARACTER_ENCODING": "ASCII", "HOME": "."},
    )
    expected = [re.search(r"<<<(.*)>>>", part, re.DOTALL) for part in alone.stdout.split("@@@")[:-1]]
    with serving(
        "[kernel]\nmax_requests_per_worker = 0\nmax_result_size = 0\n", ("RECKON_MATHICS", "mathics3")
    ) as server:
        results = [server.call("evaluate", expression=code, form="InputForm")["structuredContent"] for code in examples]
    compared = [
        (code, got.get("result", got), want[1])
        for code, got, want in zip(examples, results, expected, strict=True)
        if want and "\\:" not in want[1]
    ]
    assert len(compared) >= 500 and not [row for row in compared if row[1] != row[2]]
