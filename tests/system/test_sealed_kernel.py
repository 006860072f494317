"""Code outside the kernel cannot make a Theorem, nor give an answer the status `proved` without one."""

import re
import subprocess
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "src"
HONEST = """#include "math/language/judgement.h"
using namespace reckon;
Warrant honest(const Expr& claim) { return {prove(claim, {}).value(), "by the kernel"}; }
"""
FORGERIES = [
    "Theorem made(const Expr& claim) { return Theorem(claim, {}, {}); }",
    "Theorem listed(const Expr& claim) { return {claim, {}, {}}; }",
    "Theorem empty() { return {}; }",
    "struct Heir : Theorem { Heir(const Expr& claim) : Theorem(claim, {}, {}) {} };",
    "void changed(Theorem& real, const Expr& claim) { real.statement_ = claim; }",
    "void assigned(Theorem& real, const Expr& claim) { real.statement() = claim; }",
    "void freed(Theorem& real) { real.hypotheses().clear(); }",
    'Warrant named() { return {Status::proved, "by my word"}; }',
    "void raised(Warrant& warrant) { warrant.status_ = Status::proved; }",
    'Check agreed() { return {Agreement::proved, "by samples"}; }',
]


def test_each_forgery_fails_to_compile():
    source = HONEST + "\n".join(FORGERIES)
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{SOURCES}", "-xc++", "-"]
    run = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    refused = {source.splitlines()[int(line) - 1] for line in re.findall(r"<stdin>:(\d+):\d+: error", run.stderr)}
    assert refused == set(FORGERIES), run.stderr
