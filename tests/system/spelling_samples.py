"""The arguments that are tried for each name of a parameter in the table of spellings, in Python's notation."""

REALS = ["-5/2", "-2", "-1", "-1/2", "0", "1/2", "1", "3/2", "7/3", "5/2", "4"]
COMPLEX = [*REALS, "1/2 + 2*I", "-3/2 - I/2"]
INTEGERS = ["-7", "-4", "-2", "-1", "0", "1", "2", "3", "6", "13"]
SMALL = ["-3", "1/2", "2"]
VECTORS = ["[3, -1, 1/2]", "[-2, 5, 4, 4]", "[7, 2]"]
MATRICES = [
    "[[4, 1], [2, 3]]",
    "[[1, 2], [2, -7/2]]",
    "[[1, -2], [2, 1]]",
    "[[4, 2], [2, 10]]",
    "[[2, I], [1, 3]]",
    "[[1, 2, 3], [2, 4, 6]]",
    "[[2, 0, 1], [0, -5, 0], [1, 0, 2]]",
]
CONDITIONS = ["1 < 2", "-3 > 1/2", "2 >= 2"]
ITEMS = ["[3, -1]", "[2, 1 + I]", *MATRICES[:2], MATRICES[4], MATRICES[5]]

# Tried in the place of a number, a flat list or a matrix, whose meaning may not carry over.
OTHER_SHAPES = ["[-1/2, 5/2]", "[[1, 2], [3, 4]]"]

# The symbols that stay in a result are given these values.
POINT = {"t": 0.37, "s": 1.9, "u": 0.6}

SAMPLES = {
    **{name: [name] for name in POINT},
    **dict.fromkeys(["x", "y", "number"], REALS),
    **dict.fromkeys(["z", "w"], COMPLEX),
    **dict.fromkeys(["n", "m"], INTEGERS),
    "k": [*INTEGERS, "1/2"],
    "j": ["-1", "0", "1", "2", "3"],
    "a": ["-1", "0", "1/2", "1"],
    "b": ["2", "5/2"],
    "p": ["1/2", "2", "7/2"],
    "q": ["1/4", "1/2", "9/10"],
    "r": ["-1/2", "1/3"],
    **dict.fromkeys(["left", "right", "real", "imaginary"], SMALL),
    **dict.fromkeys(["numerator", "denominator", "mean"], ["-4", "3"]),
    **dict.fromkeys(["start", "first"], ["-2", "1", "5"]),
    **dict.fromkeys(["stop", "last"], ["0", "3", "4"]),
    "step": ["-1", "1/2", "2"],
    "size": ["1", "2", "3"],
    "radix": ["7", "16"],
    "exponent": ["-1", "0", "3"],
    "order": ["1", "2", "3"],
    "prime": ["2", "7", "13"],
    "natural": ["360", "97", "1001"],
    "precision": ["20"],
    "spread": ["1/2", "3"],
    "chance": ["1/4", "1/2"],
    "value": ["-7/3", "sqrt(2)"],
    "irrational": ["sqrt(2) + 1", "-sqrt(7)"],
    "guess": ["7/2"],
    "point": ["0", "oo"],
    "centre": ["0", "1"],
    "lower": ["0", "-t"],
    "upper": ["t", "3"],
    **dict.fromkeys(["condition", "other_condition", "third_condition"], CONDITIONS),
    "last_condition": ["True"],
    "conditions": ["[1 < 2, 2 < 3]", "[1 < 2, 3 < 2, 0 < 1]", "[2 < 1, 3 < 2]"],
    "xs": VECTORS,
    "zs": [*VECTORS, "[1 + I, -2, 3*I]"],
    "ys": ["[1, -2]", "[1, 0, 3]"],
    "ns": ["[12, -18, 30]", "[4, 6]", "[5, 3, 5, 0]"],
    "rs": ["[2, 3, 2]", "[1, 5]", "[4, 0, 6]"],
    "ms": ["[3, 5, 7]", "[4, 6]"],
    "vs": ["[1, -2, 4]", "[1/2, 3, 2]"],
    "ws": ["[2, 1, 5]", "[3, 7/2, 1]"],
    "cs": ["[1/2, 1]", "[-2]"],
    "bs": ["[3/2]", "[2, 3]"],
    **dict.fromkeys(["A", "rows"], MATRICES),
    "B": [matrix for matrix in MATRICES if "I" not in matrix],  # Woxi misorders a complex one's eigenvalues.
    **dict.fromkeys(["items", "other_items"], ITEMS),
    "f": ["t*exp(t)", "cos(2*t)", "3*t**2"],
    "polynomial": ["t**3 - t - 1", "2*t**2 - 8", "(t + 2)**2*(t - 3)"],
    "divisor": ["t + 2", "t**2 + 1"],
    "multiple": ["(t + 2)*(t**2 + 1)*(t - 3)", "(t + 2)**2*(t**2 + 1)"],
    "fraction": ["(t + 3)/(t**2 - 1)", "1/t + 2/(t - 1)**2"],
    "surface": ["t**2*s + s**3", "t + 2*s"],
    "jump": ["sin(t)/t", "abs(t)/t", "1/t", "(2*t + 1)/(t + 3)"],
    "bowl": ["t**2 - 4*t"],
    "cap": ["3*t - t**2"],
    "signal": ["t*exp(-t)", "sin(2*t)"],
    "transform": ["1/(s + 3)**2", "s/(s**2 + 4)"],
    "field": ["[t**2*s, t + s**3]"],
    "flow": ["[s*u, t**2, t*s**2]"],
    "unknowns": ["[t, s]"],
    "space": ["[t, s, u]"],
    "equation": ["t**2 - 5*t == -6", "t**3 == 8"],
    "equations": ["[t + s == 3, t - 2*s == 1]"],
    "rules": ["t -> 2", "[t -> -1/2, s -> 1]"],
    "motion": ["[y'(t) == 2*y(t), y(0) == 3]"],
    "recurrence": ["[y(t + 1) == 2*y(t), y(0) == 3]"],
    "unknown": ["y(t)"],
    "distribution": ["NormalDistribution(1, 2)", "BinomialDistribution(4, 1/3)", "ExponentialDistribution(2)"],
}
