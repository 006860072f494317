"""A result fits a model, and what is cut can still be had."""

import json
import re

import pytest
from engines import need
from oauth import Server, accounts, bearer
from official import Sheet
from support import Stdio, configured, outcome, text_of


def whole_of(server, result):
    """As a model would get it, from the marker."""
    assert len(text_of(result).encode()) <= 20_000
    name, parts, offset = re.search(r'result_read with id "(\S+)"', text_of(result))[1], [], 0
    while offset is not None:
        page = server.call("result_read", id=name, offset=offset)
        assert len(text_of(page).encode()) <= 20_000
        parts.append(page["structuredContent"]["text"])
        offset = page["structuredContent"].get("next_offset")
    return "".join(parts)


def test_a_long_number_and_a_long_cell(server):
    assert whole_of(server, server.call("compute", expr="10^200000 + 7")).startswith("1" + "0" * 199_999 + "7\n")
    sheet = Sheet(server, seed={"x": ["é中😀" * 7000, 1.5]})
    result = server.call("session_get_cell", sessionId=sheet.id, cell="x")
    assert (
        json.loads(whole_of(server, result))
        == {"value": ["é中😀" * 7000, 1.5]}
        == {"value": sheet("snapshot")["free"]["x"]}
    )
    assert "value" not in result["structuredContent"]
    assert (
        outcome(server.call("result_read", id=result["structuredContent"]["result_id"], offset=10**9)) == "!bad_input"
    )


def test_with_no_limit_nothing_is_cut():
    with Stdio(*configured("[server]\nmax_result_size = 0\n")) as server:
        assert len(server.compute("10^200000")) == 200_001


def test_only_its_caller_can_read_a_result():
    with Server(accounts(ann="few", bob="few")) as server:
        name = re.search(r'id "(\S+)"', server.call(bearer("ann"), "compute", expr="7^50000"))[1]
        assert server.call(bearer("ann"), "result_read", id=name)[0].isdigit()
        assert "There is no result" in server.call(bearer("bob"), "result_read", id=name)


def test_sages_output_names_and_pictures(server):
    need("RECKON_SAGE", "sage")
    result = server.call("sage_exec", code="print('before'); [g.graph6_string() for g in graphs.nauty_geng('8 -c')]")
    whole = whole_of(server, result)
    assert whole.count("'G") == 11117 and whole.endswith("[stdout]\nbefore") and "[stdout]\nbefore" in text_of(result)
    assert text_of(server.call("sage_exec", code="mine = 1\n%who")).split() == ["[stdout]", "mine"]
    result = server.call("sage_exec", code="for k in range(8): show(point((k, k)), figsize=2)")
    assert [item["type"] for item in result["content"]] == ["text"] + ["image"] * 6
    rest = [server.call("result_read", id=re.search(r'id "(\S+)"', text_of(result))[1], image=k) for k in (1, 2)]
    assert len({item["data"] for item in result["content"][1:] + [page["content"][0] for page in rest]}) == 8


@pytest.mark.parametrize("kernel", [("RECKON_MATHICS", "mathics3"), ("RECKON_WOXI", "woxi")])
def test_a_plot_through_evaluate_is_named_and_not_spelt_out(monkeypatch, kernel):
    monkeypatch.setenv("WOLFRAM_KERNEL", str(need(*kernel)))
    with Stdio() as server:
        for code in ["Plot[Sin[x], {x, 0, 6}]", "{1, Plot[Sin[x], {x, 0, 6}]}"]:
            text = text_of(server.call("evaluate", expression=code))
            assert "-Graphics-" in text and "evaluate_image" in text and len(text) < 200
