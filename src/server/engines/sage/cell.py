"""Runs one cell of `sage_eval` in a new session. It is sent as text, so it works on a gateway's kernel too."""

import ast
import contextlib
import functools
import json
import operator
import textwrap
from typing import Any, NoReturn

import sage.all
from sage.repl.preparse import preparse
from sage.symbolic.operators import add_vararg, mul_vararg

OPERATORS = {
    "+": operator.add,
    "*": operator.mul,
    "^": operator.pow,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONSTANTS = {"pi": "pi", "e": "e", "i": "I", "inf": "oo", "euler_gamma": "euler_gamma", "catalan_constant": "catalan"}
# Those whose conventions Sage shares, by our name and its own.
SAME = (
    "log abs sign floor ceil heaviside factorial binomial gamma beta zeta polylog erf erfc erfi Ei li Si Ci Shi Chi arg"
)
RENAMED = {
    "re": "real_part",
    "im": "imag_part",
    "conj": "conjugate",
    "atan2": "arctan2",
    "loggamma": "log_gamma",
    "digamma": "psi",
    "polygamma": "psi",
    "uppergamma": "gamma",
    "lambertw": "lambert_w",
    "besselj": "bessel_J",
    "bessely": "bessel_Y",
    "besseli": "bessel_I",
    "besselk": "bessel_K",
    "airyai": "airy_ai",
    "airybi": "airy_bi",
    "min": "min_symbolic",
    "max": "max_symbolic",
}
CIRCULAR = [name + h for name in "sin cos tan cot sec csc".split() for h in ("", "h")]
FUNCTIONS = (
    {name: name for name in SAME.split() + CIRCULAR}
    | {"a" + name: "arc" + name for name in CIRCULAR}
    | RENAMED
    | {"abs": "abs_symbolic"}
)
SIGNS = {function: sign for sign, function in OPERATORS.items()} | {add_vararg: "+", mul_vararg: "*"}
# By the name that Sage prints. The reader knows the names in SPELLED, with their arguments in the same order.
SPELLED = (
    "exp sgn conjugate real_part imag_part arctan2 log_gamma log_integral sin_integral cos_integral sinh_integral "
    "cosh_integral bessel_J bessel_Y bessel_I bessel_K airy_ai airy_bi min max exp_integral_e elliptic_e elliptic_f"
)
FROM_SAGE = {
    name: name + "({all})" for name in (SAME + " " + SPELLED).split() + CIRCULAR + ["arc" + c for c in CIRCULAR]
} | {
    "gamma": "Gamma[{all}]",
    "psi": "PolyGamma[{all}]",
    "lambert_w": "lambertw({1}, {0})",
    "hurwitz_zeta": "zeta({all})",
    "unit_step": "piecewise({0} >= 0, 1, 0)",
    "dilog": "polylog(2, {0})",
    "exp_integral_e1": "expint(1, {0})",
    "fresnel_sin": "fresnels({0})",
    "fresnel_cos": "fresnelc({0})",
    "elliptic_kc": "elliptic_k({0})",
    "elliptic_ec": "elliptic_e({0})",
    "pi": "pi",
    "euler_gamma": "euler_gamma",
    "catalan": "catalan_constant",
    "golden_ratio": "golden_ratio",
    "+Infinity": "inf",
    "-Infinity": "-inf",
}
FLOATING = ("Real Field", "Complex Field", "Real Double", "Complex Double")
RESERVED = "e i pi inf oo infinity infty true false catalan golden_ratio euler_gamma degree degrees".split()


class Items(list[Any]):
    """Python would repeat or join a list where the built-in engine multiplies or adds."""

    def refuse(self, _: object) -> NoReturn:
        raise TypeError("A list has no arithmetic in Sage. Make it a matrix(...), a vector(...) or a list(...) first.")

    __add__ = __radd__ = __mul__ = __rmul__ = refuse


def from_tree(tree: list[Any]) -> Any:
    head, *parts = tree
    leaves = {
        "number": lambda text: sage.all.QQ(text) if "/" in text else sage.all.ZZ(text),
        "decimal": sage.all.RealNumber,
        "symbol": sage.all.SR.var,
        "text": str,
        "constant": lambda name: name == "true" if name in ("true", "false") else getattr(sage.all, CONSTANTS[name]),
    }
    if head in leaves:
        return leaves[head](parts[0])
    values = [from_tree(part) for part in parts]
    if head == "list":
        return Items(values)
    if head == "graph":
        kind = sage.all.DiGraph if values[1] else sage.all.Graph
        return kind(
            [values[2], [(*edge, 1)[:3] for edge in values[0]]],
            format="vertices_and_edges",
            loops=any(e[0] == e[1] for e in values[0]),
        )
    if head in OPERATORS:
        return functools.reduce(OPERATORS[head], values)
    if head not in FUNCTIONS or (head == "lambertw" and len(values) > 1):
        raise TypeError(f"{head} cannot be passed to Sage")
    return getattr(sage.all, FUNCTIONS[head])(*values)


def from_json(value: Any) -> Any:
    if isinstance(value, list):
        return [from_json(item) for item in value]
    if not isinstance(value, dict):
        return sage.all.ZZ(value) if type(value) is int else sage.all.RR(value) if type(value) is float else value
    if "$tree" in value:
        return from_tree(value["$tree"])
    if value.get("$type") != "graph":
        return {key: from_json(item) for key, item in value.items()}
    edges = [(edge["from"], edge["to"], from_json(edge["weight"])) for edge in value["edges"]]
    kind = sage.all.DiGraph if value["directed"] else sage.all.Graph
    return kind([value["vertices"], edges], format="vertices_and_edges", loops=any(a == b for a, b, _ in edges))


def symbolic_text(part: Any) -> str:
    """Raises for a function or a constant that has no counterpart of the same meaning."""
    head = part.operator()
    if head is None and part.is_symbol():
        if str(part).lower() in RESERVED:
            raise TypeError
        return str(part)
    if head is None:
        number = part.pyobject()
        return "(" + (formula(number) if is_decimal(number) else FROM_SAGE.get(str(part)) or exact_text(part)) + ")"
    operands = [symbolic_text(operand) for operand in part.operands()]
    if head in SIGNS:
        return "(" + SIGNS[head].join(operands) + ")"
    return FROM_SAGE[head.name()].format(*operands, all=", ".join(operands))


def exact_text(number: Any) -> str:
    return (
        f"{sage.all.QQ(number.real())} + {sage.all.QQ(number.imag())}*i" if number.imag() else str(sage.all.QQ(number))
    )


def is_decimal(value: Any) -> bool:
    return isinstance(value, (float, complex)) or str(sage.all.parent(value)).startswith(FLOATING)


def formula(value: Any) -> str:
    """Raises for whatever would mean something else outside its ring, such as a residue."""
    from sage.structure.element import Matrix, Vector

    if isinstance(value, (list, tuple, Vector, Matrix)):
        return "[" + ", ".join(formula(item) for item in value) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    if is_decimal(value):
        bits = 53 if isinstance(value, (float, complex)) else value.prec()
        number = sage.all.ComplexField(bits)(value)
        # With fewer digits, a float would pass for an exact decimal.
        if bits < 53 or number.is_NaN() or number.is_infinity():
            raise TypeError
        return str(number)
    ring = sage.all.parent(value)
    while (
        "Polynomial Ring" in str(ring)
        and "Quotient" not in str(ring)
        and ring.is_commutative()
        and ring.base_ring() is not ring
    ):
        ring = ring.base_ring()
    kinds = (*FLOATING, "Callable function", "The Infinity")
    if ring not in (int, sage.all.ZZ, sage.all.QQ, sage.all.SR, sage.all.parent(sage.all.I)) and not str(
        ring
    ).startswith(kinds):
        raise TypeError
    return symbolic_text(sage.all.SR(value))


def run(request: str, file_watch: Any, folder_reads: Any) -> None:
    code, variables, mark, folders = json.loads(request)
    names = vars(sage.all) | {"x": sage.all.SR.var("x")} | from_json(variables)
    tree = ast.parse(preparse("pass\n" + textwrap.dedent(code)))
    *statements, last = tree.body
    if not isinstance(last, ast.Expr):
        raise ValueError("The code must end in an expression, which gives the cell its value. Leave out any prompts.")
    watch = file_watch(tree, variables, functools.partial(folder_reads, folders))
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    reply: dict[str, Any] = {"text": str(value), "is_string": isinstance(value, str)}
    with contextlib.suppress(TypeError, ValueError, AttributeError, KeyError):
        reply["result"] = formula(value)
    reply |= watch.report()
    print("\n" + mark + json.dumps(reply))
