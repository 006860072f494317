"""A warm Python process that answers one JSON line with another. Usage: peer.py sympy|sage|scipy"""

import json
import signal
import sys
from collections.abc import Callable
from typing import Any


def load_sympy() -> tuple[Callable[[str], Any], Callable[[], None]]:
    import sympy
    from sympy.core.cache import clear_cache

    names = {name: sympy.Symbol(name, real=True) for name in "xykn"}
    return lambda text: sympy.sympify(text, names), clear_cache


def load_sage() -> tuple[Callable[[str], Any], Callable[[], None]]:
    from sage.all import sage_eval, var

    names = {name: var(name) for name in "xykn"}
    return lambda text: sage_eval(text, names), lambda: None


def load_scipy() -> tuple[Callable[[str], Any], Callable[[], None]]:
    """SymPy's names and real symbols stand bare, beside the modules of the applied fields."""
    import numpy
    import numpy_financial
    import pint
    import scipy
    import sympy.stats
    from sympy.core.cache import clear_cache

    names = vars(sympy) | {name: sympy.Symbol(name, real=True) for name in "abcknrstwxyz"}
    names |= {"np": numpy, "npf": numpy_financial, "scipy": scipy, "sympy": sympy, "units": pint.UnitRegistry()}
    return lambda text: eval(text, names), clear_cache


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    evaluate, forget = {"sympy": load_sympy, "scipy": load_scipy}.get(sys.argv[-1], load_sage)()
    signal.signal(signal.SIGALRM, give_up)
    for line in sys.stdin:
        expr = json.loads(line)["expr"]
        signal.alarm(10)
        try:
            result = str(evaluate(expr) if expr else forget())
        except Exception:
            result = ""
        signal.alarm(0)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
