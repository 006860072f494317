"""Run by Python with SymPy, or by Sage: gives the value of each [system, code] in asked.json, in values.json.

A value is a truth value, {"re", "im"}, a list of values, "nan" out of a real domain, or null if there is none.
"""

import cmath
import contextlib
import functools
import importlib
import json
import signal
import warnings
from collections.abc import Generator
from pathlib import Path

PATIENCE = 20  # Seconds for one value; only so that an endless search ends.
request = json.loads(Path("asked.json").read_text())
POINT = request["point"]


@functools.cache
def names_of(system):
    """With the names of its own module bare, and those of its package in full."""
    package = system.partition(".")[0]
    if package == "sage":
        sage = importlib.import_module("sage.all")
        return vars(sage) | {"sage": __import__("sage")} | {name: sage.SR.var(name) for name in POINT}
    for inner in {"scipy": ["special", "linalg", "stats", "fft"]}.get(package, []):
        importlib.import_module(f"{package}.{inner}")
    names = {"I": 1j, "oo": cmath.inf, "sqrt": cmath.sqrt} | vars(importlib.import_module(system))
    if package == "sympy":
        names |= {name: names["Symbol"](name) for name in POINT}
    if package == "scipy":
        names |= {"numpy": importlib.import_module("numpy"), "npf": importlib.import_module("numpy_financial")}
    return names | {package: __import__(package)}


def evaluate(system, code):
    names = dict(names_of(system))
    if system == "sage.all":
        return eval(importlib.import_module("sage.repl.preparse").preparse(code), names)
    if system == "sympy":
        parser = importlib.import_module("sympy.parsing.sympy_parser")
        return eval(parser.stringify_expr(code, {}, names, (parser.auto_number,)), names)
    return eval(code, names)


def from_sympy(value):
    import sympy

    if isinstance(value, sympy.MatrixBase):
        return value.tolist()
    if isinstance(value, (sympy.Tuple, sympy.FiniteSet)):
        return list(value)
    value = value.doit()
    value = value.removeO() if isinstance(value, sympy.Expr) else value
    value = value.subs({sympy.Symbol(name): at for name, at in POINT.items()})
    return complex(sympy.N(value)) if isinstance(value, sympy.Expr) else bool(value)


def from_sage(value):
    import sage.all

    if hasattr(value, "rows") or hasattr(value, "dot_product"):
        return list(value)
    return complex(sage.all.CC(sage.all.SR(value).subs(**POINT).n()))


def plain(value):
    package = type(value).__module__.partition(".")[0]
    if isinstance(value, bool):
        return value
    if isinstance(value, dict):
        return plain([item if str(key) in POINT else [key, item] for key, item in value.items()])
    if isinstance(value, (list, tuple, range, Generator)):
        return [plain(item) for item in value]
    if package in ("numpy", "sympy", "sage"):
        return plain({"sympy": from_sympy, "sage": from_sage}.get(package, lambda array: array.tolist())(value))
    number = complex(value)
    return "nan" if cmath.isnan(number) else {"re": number.real, "im": number.imag}


def value_of(system, code):
    signal.alarm(PATIENCE)
    with contextlib.suppress(Exception):
        try:
            return plain(evaluate(system, code))
        except ValueError as error:
            return "nan" if system == "math" and "domain" in str(error) else None
    return None


def give_up(*_):
    raise TimeoutError


signal.signal(signal.SIGALRM, give_up)
warnings.simplefilter("ignore")
Path("values.json").write_text(json.dumps([value_of(*asked) for asked in request["asked"]]))
signal.alarm(0)
