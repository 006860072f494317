"""Asks each real system for many values at once. A value is a bool, a complex, a list of values, or None."""

import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

from engines import need
from spelling_samples import POINT

PATIENCE = 900
SCRIPT = Path(__file__).with_name("plain_python.py")
NOT_REAL = "nan"  # What a system of real numbers gives where the value would be complex.


def numbers_in(text):
    """The value of plain arithmetic, as Reckon or Wolfram prints it, or None if there is more to it."""
    words = {"i": 1j, "I": 1j, "inf": math.inf, "Infinity": math.inf, "true": True, "false": False}
    code = re.sub(r"`[\d.`]*", "", text).replace("*^", "e").replace("^", "**").replace(" = ", " == ")
    if re.search(r"\w\[", code):
        return None
    try:
        value = eval(code.translate(str.maketrans("{}", "[]")), {"__builtins__": {}}, words)
    except (NameError, SyntaxError, TypeError, ArithmeticError):
        return None

    def typed(part):
        return list(map(typed, part)) if isinstance(part, list) else part if isinstance(part, bool) else complex(part)

    return typed(value)


def ask_python(command, asked, folder, **options):
    folder.mkdir()
    (folder / "asked.json").write_text(json.dumps({"point": POINT, "asked": asked}))
    subprocess.run(command, cwd=folder, check=True, timeout=PATIENCE, **options)
    return json.loads((folder / "values.json").read_text(), object_hook=lambda z: complex(z["re"], z["im"]))


def python_values(asked, folder):
    return ask_python([sys.executable, SCRIPT], asked, folder)


def sage_values(asked, folder):
    sage = need("RECKON_SAGE", "sage").resolve()
    env = {"PATH": f"{sage.parent}:{os.environ['PATH']}", "HOME": str(folder), "LANG": "C.UTF-8"}
    return ask_python([sage, "-c", f"__import__('runpy').run_path('{SCRIPT}')"], asked, folder, env=env)


def javascript_values(asked, _):
    script = "".join(f"console.log(String({code}));" for _, code in asked)
    lines = subprocess.run(["node"], input=script, capture_output=True, text=True, check=True).stdout.split()
    return [NOT_REAL if line == "NaN" else complex(float(line)) for line in lines]


def wolfram_script(asked, start):
    """A solution counts as its value, and a series as its terms."""
    point = ", ".join(f"{name} -> {at}" for name, at in POINT.items())
    lines = [
        "solved[x_] := If[Head[x] === Or, Map[Solve[#, t] &, Apply[List, x]], x] /. Rule[_, v_] :> v;",
        "span[g_] := With[{xs = Cases[Cases[g, (Line | Point | Polygon)[p_] :> p, Infinity],"
        " {x_?NumberQ, __?NumberQ} :> x, Infinity]}, If[xs === {}, Null, {Min[xs], Max[xs]}]];",
        f'say[k_, x_] := Print["@", k, " ", ToString[N[solved[Normal[x]] /. {{{point}}}], InputForm]];',
        *(f'Print["@", {place}, " "]; say[{place}, {asked[place][1]}];' for place in range(start, len(asked))),
    ]
    return "\n".join(lines) + "\n"


def wolfram_values(command, asked):
    """Each interpreter crashes on a few arguments, and is then started again after the last value that it began."""
    values = []
    while len(values) < len(asked):
        script = wolfram_script(asked, len(values))
        output = subprocess.run(command, input=script, capture_output=True, text=True, timeout=PATIENCE).stdout
        said = {int(place): numbers_in(text) for place, text in re.findall(r"@(\d+) (.*)", output)}
        values += [said.get(place) for place in range(len(values), max(said) + 1)]
    return values


def woxi_values(asked, _):
    return wolfram_values([need("RECKON_WOXI", "woxi"), "repl"], asked)


def mathics_values(asked, _):
    return wolfram_values([need("RECKON_MATHICS", "mathics3"), "-q", "-f", "/dev/stdin"], asked)
