"""Tries each row of the table of spellings against the system whose name it is."""

import cmath
import functools
import itertools
import random
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
import spelling_peers as peers
from spelling_samples import OTHER_SHAPES, POINT, SAMPLES
from support import ROOT, Stdio

MOST_SAMPLES = 24  # For each row. One with a condition gets all, since its cases are narrow.
MOST_NAMED_SAMPLES = 8  # Rows with a signature are many, and differ from ours only in the order and the defaults.
TOLERANCE = 1e-9  # The peers compute in doubles.
SYSTEMS_OF_BARE_NAMES = ["sympy", "sage.all", "mpmath", "numpy", "scipy.special", "math"]
JUDGES = {"own": "sympy", "spreadsheet": "scipy", "R": "scipy", "calculator": "scipy"}  # Of rows with `like`.
CONSTRUCTORS = {  # Of a matrix and a flat list, in each system that has methods.
    "sympy": ("Matrix", "Matrix"),
    "sage.all": ("matrix", "vector"),
    "numpy": ("numpy.array", "numpy.array"),
}
PARAMETER = re.compile(r'"[^"]*"|\*?\b[A-Za-z_]+\b(?![=(\[])')


class Row(NamedTuple):
    module: str
    name: str
    is_bare: bool
    brackets: str
    clauses: tuple

    @property
    def system(self):
        package = self.module.lstrip(".").partition(".")[0]
        return (JUDGES | {"sage": "sage.all"}).get(package, package)

    @property
    def is_method(self):
        return self.module.startswith(".")

    @property
    def full_name(self):
        return self.name if self.module in ("Wolfram", *JUDGES) else f"{self.module}.{self.name}"

    def has(self, word):
        return self.clause(word) is not None

    def clause(self, word):
        return next((own[len(word) + 1 :] for own in self.clauses if own.split()[0] == word), None)


def table():
    for path in sorted((ROOT / "src/math/syntax/spellings").glob("*.words")):
        for line in path.read_text().splitlines():
            form, *clauses = line.split(" ; ")
            if line.startswith("["):
                module = line.strip("[]").split()[0]
            elif line and not line.startswith("#") and " => !" not in form:
                names, brackets = re.match(r"([^(\[]*)(.*)", form.partition(" => ")[0]).groups()
                for entry in names.split():
                    yield Row(module, entry.lstrip("+").partition(":")[0], entry[0] == "+", brackets, tuple(clauses))


def samples_of(row):
    """Each maps the parameters to arguments."""
    words = dict.fromkeys(word.lstrip("*") for word in PARAMETER.findall(row.brackets))
    names = [word for word in words if word in SAMPLES or word[0].islower()]
    samples = [dict(zip(names, each, strict=True)) for each in itertools.product(*(SAMPLES[name] for name in names))]
    chance = random.Random(row.brackets)
    most = MOST_NAMED_SAMPLES if row.has("named") else MOST_SAMPLES
    if len(samples) > most and (row.has("named") or not row.has("if")):
        samples = chance.sample(samples, most)
    is_shaped = re.fullmatch(r"[(\[]([A-Zj-rv-z]|.s)(,.*)?.", row.brackets)
    if is_shaped and row.system not in ("Math", "math", "cmath", "mpmath", "fractions", "builtins", "statistics"):
        samples += [chance.choice(samples) | {is_shaped[1]: shape} for shape in OTHER_SHAPES]
    return samples


def in_notation(system, name, sample):
    if system == "Wolfram":
        sample = sample.replace("**", "^").replace("oo", "Infinity").translate(str.maketrans("[]", "{}"))
        while (inner := re.sub(r"([\w']+)\(([^()]*)\)", r"\1[\2]", sample)) != sample:
            sample = inner
        return re.sub(r"\b[a-z]{3,}", lambda word: word[0].capitalize(), sample)
    if name == "A" and system in ("sympy", "sage.all"):
        return f"{'Matrix' if system == 'sympy' else 'matrix'}({sample})"
    return re.sub(r"([^,\[]+) == ([^,\]]+)", r"Eq(\1, \2)", sample) if system == "sympy" else sample


def filled(text, arguments, grouped=False):
    def argument(word):
        if word[0].startswith("*") and not grouped:
            return arguments[word[0][1:]][1:-1]
        star, name = re.match(r"(\*?)(.*)", word[0]).groups()
        return star + (f"({arguments[name]})" if grouped else arguments[name]) if name in arguments else word[0]

    return PARAMETER.sub(argument, text)


class Trial(NamedTuple):
    row: Row
    system: str  # Another than the row's, where a bare name is looked up in the rest.
    code: str  # For that system.
    expr: str  # For Reckon, with these vars.
    given: tuple = ()


def as_object(system, name, sample):
    text = in_notation(system, "", sample)
    if not text.startswith("[") or name in ("unknowns", "equalities"):
        return text
    return f"{CONSTRUCTORS[system][not text.startswith('[[')]}({text})"


@functools.cache
def listed_methods():
    return {(row.system, row.name, row.brackets) for row in table() if row.is_method}


def method_trials(row, sample):
    """With the owner made in each system, and with one that does not show its system, which must then suit all."""
    owner, rest = re.fullmatch(r"\((\w+(?:\(\w+\))?),? ?(.*)\)", row.brackets).groups()
    form = f"({owner})" + (row.name if row.name.startswith(".") else f".{row.name}({rest})")
    for system in CONSTRUCTORS:
        if system != row.system and (system, row.name, row.brackets) in listed_methods():
            continue  # Its own row tries it.
        arguments = {name: as_object(system, name, text) for name, text in sample.items()}
        expr = filled(form, arguments)
        is_alike = row.has("like") and system == row.system
        code = filled(row.clause("like"), arguments, grouped=True) if is_alike else expr
        yield Trial(row, system, code, expr)
        if sample.get(owner, "").startswith("["):
            yield Trial(row, system, code, f"M = {arguments[owner]}; " + filled(form, arguments | {owner: "M"}))
            has_flat_list = any(re.match(r"\[[^\[]", text) for text in sample.values())
            if system != "sympy" or not has_flat_list:  # Its vectors are columns.
                yield Trial(row, system, code, filled(form, sample))
        elif system == row.system:
            yield Trial(row, system, code, f"shown = {CONSTRUCTORS[system][1]}([1]); {expr}")


def ways_to_call(row):
    """Each is the brackets, and the defaults that stand for what they leave out. The first names the fewest."""
    if not row.has("named"):
        return [(row.brackets, {})]
    words = row.clause("named").split()
    free = words.index("*") if "*" in words else len(words)
    keys = [word.partition("=") for word in words if word != "*"]
    parameters = row.brackets[1:-1].split(", ")
    named = [f"{key}={name}" for (key, _, _), name in zip(keys, parameters, strict=True)]
    defaults = {name: default for (_, _, default), name in zip(keys, parameters, strict=True) if default}
    needed = [each for each, name in zip(named, parameters, strict=True) if name not in defaults]
    ways = [(parameters[:free] + named[free:], {}), (named[::-1], {}), (needed, defaults)]
    return [(f"({', '.join(parts)})", left_out) for parts, left_out in ways]


def form_of(row, name, brackets):
    whole = "{PDF[@, 1], CDF[@, 1/2], CDF[@, 2]}" if row.has("distribution") else row.clause("within") or "@"
    if not row.is_method:
        return whole.replace("@", name + brackets)
    owner, _, rest = brackets[1:-1].partition(", ")
    return owner + (row.name if row.name.startswith(".") else f".{row.name}({rest})")


def code_of(row, expr, arguments):
    code = filled(row.clause("like"), arguments, grouped=row.system != "Wolfram") if row.has("like") else expr
    if row.has("picture"):
        return f"Head[{code}] === Graphics" if row.has("woxi") else f"span[{code}]"
    return code


def trials_of(row):
    (brackets, _), *other_ways = ways_to_call(row)
    form = form_of(row, row.full_name, brackets)
    for place, sample in enumerate(samples_of(row)):
        if row.is_method and row.system in CONSTRUCTORS:
            yield from method_trials(row, sample)
            continue
        arguments = {name: in_notation(row.system, name, text) for name, text in sample.items()}
        expr = filled(form, arguments)
        code = code_of(row, expr, arguments)
        yield Trial(row, row.system, code, expr)
        if other_ways:
            way, defaults = other_ways[place % len(other_ways)]
            other = filled(form_of(row, row.full_name, way), arguments)
            yield Trial(row, row.system, code_of(row, other, arguments | defaults), other)

        # The reader cannot see the shape or the sign of a value that has a name.
        hidden = {name: text for name, text in arguments.items() if not re.search(r'\b[tsu]\b|"', text)}
        has_list = any(re.match(r"[\[{]|.atrix", text) for text in hidden.values())
        if (has_list or row.has("if")) and not re.search(r"\*|groups|payments", row.brackets) and not row.is_method:
            named = filled(form, arguments | {name: f"given{name}" for name in hidden})
            yield Trial(row, row.system, code, named, tuple((f"given{name}", text) for name, text in hidden.items()))

        if row.is_bare and row.module not in ("Wolfram", *JUDGES):
            bare = filled(form_of(row, row.name, brackets), arguments)
            for system in dict.fromkeys([row.system, *([] if row.has("alone") else SYSTEMS_OF_BARE_NAMES)]):
                yield Trial(row, system, bare, bare)


def their_values(trials, folder):
    """Woxi answers for Wolfram. Mathics3 does where Woxi has no value, or the row says that Woxi is wrong."""
    values = {}

    def ask(peer, chosen):
        asked = list(dict.fromkeys((trial.system, trial.code) for trial in chosen))
        values.update(zip(asked, peer(asked, folder / peer.__name__), strict=True))

    by_system = {"Wolfram": peers.woxi_values, "Math": peers.javascript_values, "sage.all": peers.sage_values}
    by_peer = defaultdict(list)
    for trial in trials:
        if not trial.row.has("mathics"):
            by_peer[by_system.get(trial.system, peers.python_values)].append(trial)
    ask(peers.woxi_values, by_peer.pop(peers.woxi_values, []))
    wolframs = [trial for trial in trials if trial.system == "Wolfram" and not trial.row.has("woxi")]
    by_peer[peers.mathics_values] = [trial for trial in wolframs if values.get((trial.system, trial.code)) is None]
    with ThreadPoolExecutor() as pool:
        list(pool.map(ask, by_peer, by_peer.values()))
    return values


def our_value(server, row, expr, given):
    """None if it is refused."""
    answer = server.call("compute", expr=expr, vars=dict(given))
    if row.has("picture") and not answer.get("isError"):
        text = next(part["text"] for part in answer["content"] if part["type"] == "text")
        span = re.search(r"from (\S+) to (\S+?)[.,;]?(?:\s|$)", text)
        return span is not None if row.has("woxi") else [complex(end) for end in span.groups()]  # Woxi hides points.
    reply = answer["structuredContent"]
    if "error" in reply:
        assert reply["error"]["kind"] != "internal", expr
        return None
    if row.has("factors"):
        return [peers.numbers_in(f"[{power.replace('^', ', ')}, 1]")[:2] for power in reply["result"].split("*")]
    text = re.sub(r"\b([a-zF]|chi2|df)(\(t\))? = | \+ O\(.*\)", "", reply.get("approx", reply["result"]))
    if (value := peers.numbers_in(text)) is not None:
        return value
    return peers.numbers_in(server.compute(f"N({text})", vars=POINT))


def leaves_of(value):
    return [leaf for item in value for leaf in leaves_of(item)] if isinstance(value, list) else [value]


def agree(ours, theirs):
    if isinstance(ours, list) or isinstance(theirs, list):
        return type(ours) is type(theirs) and len(ours) == len(theirs) and all(map(agree, ours, theirs))
    if theirs == peers.NOT_REAL:
        return ours.imag == 0
    return type(ours) is type(theirs) and cmath.isclose(ours, theirs, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def in_order(value):
    return sorted(leaves_of(value), key=lambda z: (round(z.real, 6), round(z.imag, 6)))


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    """The rows that were compared with their own system, and the values that differ."""
    with Stdio() as server:
        value_of = functools.cache(functools.partial(our_value, server))
        tried = {trial: value_of(row, trial.expr, trial.given) for row in table() for trial in trials_of(row)}
    guarded = {trial.expr for trial, ours in tried.items() if ours is None and trial.row.has("unless")}
    answered = {trial: ours for trial, ours in tried.items() if ours is not None and trial.code not in guarded}
    values = their_values(answered, tmp_path_factory.mktemp("peers"))
    compared, different = set(), []
    for trial, ours in answered.items():
        theirs = values[trial.system, trial.code]
        is_own = trial.system == trial.row.system
        is_nan = peers.NOT_REAL in leaves_of(theirs)
        if theirs is None or (is_nan and (trial.given or not is_own)):
            continue
        if not (agree(in_order(ours), in_order(theirs)) if trial.row.has("unordered") else agree(ours, theirs)):
            different.append(f"{trial.expr} {trial.given or ''}: {ours}, but {trial.system} gives {theirs}")
        elif is_own and not is_nan:
            compared.add(trial.row)
    return compared, different


def test_each_spelling_has_the_value_that_its_system_gives(findings):
    assert not findings[1], "\n".join(findings[1])


def test_each_row_was_compared(findings):
    missed = [row.full_name + row.brackets for row in table() if row not in findings[0]]
    assert not missed, "\n".join(missed)


OBJECTS = {
    "sympy": [
        use.replace("M", f"Matrix({rows})")
        for rows in ["[[1, 2], [3, 5]]", "[4, -1, 2]"]
        for use in [
            *["M[1]", "M[-1]", "M[1:3]", "M[1, 0]", "M[:, 0]", "M[1, :]", "M[:, 0][1]", "M.T[1]", "M.rref()[0][1]"],
            *["len(M)", "sum(M)", "max(M)", "list(M)", "sorted(M)", "(2*M + M)[1]", "(M.T*M).inv()[0]"],
            "[2*v for v in M]",
        ]
    ],
    "sage.all": [
        use.replace("V", "vector([1, 2])").replace("W", "vector([3, -4])").replace("M", "matrix([[1, 2], [3, 5]])")
        for use in ["V*W", "V*M*W", "2*V*W*V", "(M*V)*(V + W)", "abs(W)", "abs(V - W)", "(V*W)*V*W", "M[1]"]
    ],
}


@pytest.mark.parametrize("system", OBJECTS)
def test_operators_on_a_foreign_object_mean_what_they_do_there(system, tmp_path):
    peer = peers.python_values if system == "sympy" else peers.sage_values
    theirs = peer([(system, code) for code in OBJECTS[system]], tmp_path / "peer")
    with Stdio() as server:
        for code, value in zip(OBJECTS[system], theirs, strict=True):
            assert agree(our_value(server, Row(system, "", False, "", ()), code, ()), value), code


def test_no_bare_spelling_hides_one_of_our_names():
    reference = (ROOT / "docs/ops.md").read_text()
    ours = {*re.findall(r"^### `(\w+)", reference, re.MULTILINE), *reference.splitlines()[-1].strip("`").split()}
    assert {"sum", "sin"} <= ours
    assert not ours & {row.name for row in table() if row.is_bare}
