import base64
import json
import random
import struct
import zlib

import numpy
import pytest
from support import run


def draw(server, expr):
    result = server.call("compute", expr=expr)
    assert "structuredContent" not in result, result
    text, image = result["content"]
    png = base64.b64decode(image["data"])
    assert image["mimeType"] == "image/png" and struct.unpack(">II", png[16:24]) == (900, 600)
    assert len(image["data"]) < 1_000_000
    return text["text"], png


def pixels(png):
    """Rows of red, green and blue. Each line of a PNG is stored as its difference from a prediction."""
    data, at = b"", 8
    while at < len(png):
        size, kind = struct.unpack(">I4s", png[at : at + 8])
        data += png[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    lines = numpy.frombuffer(zlib.decompress(data), numpy.uint8).reshape(600, -1).astype(int)
    kinds, stored = lines[:, :1], lines[:, 1:].reshape(600, 900, -1)
    image = numpy.zeros((601, 901, stored.shape[2]), int)
    for diagonal in range(600 + 900 - 1):  # A pixel depends only on earlier diagonals.
        i = numpy.arange(max(0, diagonal - 899), min(600, diagonal + 1))
        j = diagonal - i
        left, up, corner = near = numpy.array([image[i + 1, j], image[i, j + 1], image[i, j]])
        paeth = numpy.choose(abs(left + up - corner - near).argmin(axis=0), near)
        image[i + 1, j + 1] = (stored[i, j] + numpy.choose(kinds[i], [0, left, up, (left + up) // 2, paeth])) % 256
    return image[1:, 1:, :3]


@pytest.mark.parametrize(
    ("expr", "words"),
    [
        ("plot(x^3 - 3x, x, -3, 3)", "zeros at -1.7321, 0, 1.7321; local maxima (-1, 2); local minima (1, -2)"),
        ("plot(tan(x), x, 0, 5)", "poles at 1.5708, 4.7124"),
        ("plot(exp(x), x, 0, 1000)", "too large to draw from 623"),
        ("plot(log(x), x, 0, 2)", "unbounded; zeros at 1; poles at 0\n"),
        ("plot(1/(1 + 10^8*x^2), x, -1, 1)", "to 1; local maxima (0, 1)\n"),
        ("plot(log(abs(x)), x, -2, 2)", "unbounded; zeros at -1, 1; poles at 0\n"),
        ("plot(sin(1/x), x, -1, 1)", "values from -1 to 1;"),
        ("plot(sin(x)^2 + cos(x)^2 - 1, x, -1, 1)", "values from 0 to 0\n"),
        ("plot(x^2 + 10^-14, x, -1, 1)", "to 1; local minima (0, 1e-14)"),
        ("plot(gamma(x), x, -2, 2)", "maxima (-0.50408, -3.5446); local minima (-1.5735, 2.3024), (1.4616, 0.8856)"),
        ("plot(abs(x - 1/3), x, -1, 1)", "values from 0 to 1.3333; zeros at 0.33333; local minima (0.33333, 0)"),
        ("plot(sin(x)^2 + cos(x)^2, x, -1, 1)", "values from 1 to 1\n"),
        ("plot(1/x^2, x, -1, 1)", "poles at 0"),
        ("plot(floor(x), x, 0.5, 2.5)", "jumps at 1, 2"),
        ("plot(sqrt(x^2 - 1), x, -2, 2)", "not real from -1 to 1"),
        ("plot(cbrt(x), x, -1, 1)", "cbrt(x): values from -1 to 1; zeros at 0\n"),
        ("plot_parametric([2cos(t), sin(t)], t, 0, 2pi)", "x from -2 to 2; y from -1 to 1"),
        ("plot_parametric([cos(t), sin(t), t/pi], t, 0, 6pi)", "y from -1 to 1; z from 0 to 6"),
        ("plot_parametric([t, tan(t)], t, 0, 3)", "unbounded"),
        ("plot_polar(2cos(t), t)", "x from 0 to 2; y from -1 to 1"),
        ('plot_data([1, 2], [3, 4], style="scatter")', "2 points"),
        ("plot_contour(x*y, x, -2, 2, y, -2, 2, [1, 100])", "no curve was found for 100."),
        ("plot_implicit(abs(x - y) < 0.005, x, -2, 2, y, -2, 2)", "too thin to measure"),
        ("plot(ndsolve([y' = dirac(t - 1) - y, y(0) = 0], y(t)), t, 0, 3)", "values from 0 to 0.99"),
        ("plot(ndsolve([y'' = 100y, y(0) = 1, y'(0) = -10], y(t)), t, 0, 3)", "values from 0 to 1;"),
        ("plot_implicit(1/x = 0, x, -1, 1, y, -1, 1)", "no change of sign"),
        ("plot_surface(x^2 + y^2, x, -1, 1, y, -1, 1)", "highest 2 near"),
        ('plot_data([[1, 5], [2, 7]], style="bars")', "2 points: x from 1 to 2; y from 5 to 7"),
        # Even samples would put one point in the first three decades, and miss this notch.
        ('plot(abs(w - 1/1000)/(w + 1/1000), w, 10^-5, 10^5, xscale="log")', "zeros at 0.001; local minima (0.001, 0)"),
        ('plot(arg(1/(1 + i*w)), w, xscale="log")', "Plot for w from 0.01 to 100."),
        ('plot(x - 1, x, 0, 3, yscale="log")', "its negative values are not drawn"),
        ("plot(1/x, x, 1, 2, ylim=[0, 3])", "shows y from 0 to 3"),
        ("plot(1.96*x, x, data=[[1, 2, 3], [2, 4, 7]])", "1.96*x: values from 1.7248 to 6.1152\nData of 3 points"),
        ("plot([x, [[0, 1], [5, 2]]], x, 0, 1)", "outside the range: 1"),
        ("plot_data([1, 2], [1, 4], curves=t^2)", "t^2: values from 0.8836 to 4.2436"),
        ('plot_data([1, 2, 3], [0, 1, 10], yscale="log")', "not drawn: 1."),
        ("plot_data([A, E], [[3, 4], [5, 6]])", "A 3, E 4.\nSeries 2 of 2 bars: A 5, E 6."),
        ('plot_data([3, 4], style="bars", labels=["%s", "50%"])', "2 bars: %s 3, 50% 4."),
        ("plot_histogram([0.1, 0.2, 0.3, 0.3, 0.4], 3)", "Counts: 1, 1, 3."),
        ("plot_histogram([1, 2, 5, 9], [0, 2, 5])", "Edges: 0, 2, 5.\nCounts: 1, 2."),
        ('plot_histogram([1, 5, 50, 70, 100], 2, xscale="log", yscale="log")', "Edges: 1, 10, 100.\nCounts: 2, 3."),
        ("plot_contour(x^2 + y^2, x, -1, 1, y, -1, 1, 4)", "Levels: 0.5, 1, 1.5.\nLowest sample 0 near (0, 0)"),
        ("plot_contour(1, x, 0, 1, y, 0, 1)", "all alike"),
        ("plot_vector_field([y, -sin(x) - y/4], x, -1, 4, y, -2, 2)", "at (0, 0) spiral sink, (3.1416, 0) saddle\n"),
        ("plot_vector_field([x*(1 - y), y*(x - 1)], x, 0, 3, y, 0, 3)", "(0, 0) saddle, (1, 1) centre or weak"),
        ("plot_vector_field([x^2, y], x, -1, 1, y, -1, 1)", "zeros found at (0, 0)\n"),
        ("plot_vector_field(x - y, x, 0, 1, y, 0, 1)", "Slope field of dy/dx = x - y"),
        ("plot_implicit(x^2 + y^2 = 1, x, -2, 2, y, -2, 2)", "x roughly from -1 to 1; y roughly from -1 to 1"),
        ("plot_implicit(1 < x^2 + y^2 <= 4, x, -3, 3, y, -3, 3)", "area of about 9.42;"),
        ("plot_implicit([x + y <= 4, x + 3y < 6, x >= 0, y >= 0], x, -1, 5, y, -1, 3)", "area of about 5;"),
        ("plot_implicit(y < sqrt(x), x, -1, 1, y, 0, 1)", "area of about 0.667 within the frame"),
        ("plot_implicit([x > 1, x < 0], x, -2, 2, y, 0, 1)", "no sample here meets it"),
        ("plot(dsolve([y' = y, y(0) = 1], y(x)), x, 0, 1)", "exp(x): values from 1 to 2.7183"),
        (
            "plot(ndsolve([y'' = -y, y(0) = 0, y'(0) = 1], y(t)), t, 0, 5)",
            "changes sign near 3.142; local maxima near (1.571, 1); local minima near (4.712, -1)",
        ),
        ('plot(ndsolve([y\' = -y^2, y(0) = 1], y(t)), t, 0.01, 999, xscale="log")', "ends at (999, 0.001)"),
        ("plot_parametric(ndsolve([x' = y, y' = -x, x(0) = 2, y(0) = 0], [x(t), y(t)]), t, 0, 7)", "x from -2 to 2"),
    ],
)
def test_a_picture_comes_with_its_description(server, expr, words):
    assert words in draw(server, expr)[0]


def test_labels_stay_text(server, tmp_path):
    labels = ["a", "`echo b`", "b", '\\"; exit; \\"', "x_1^2 @m $d0 {/Symbol a} %s \\\\", "é\\nEND\\nexit"]
    pictures = {draw(server, f'plot(x, x, 0, 1, title="{label}")')[1] for label in labels}
    assert len(pictures) == len(labels) and not list(tmp_path.iterdir())


def test_what_cannot_be_drawn_is_an_error(server):
    assert server.compute("plot(sqrt(x), x, -2, -1)") == "!undefined"
    assert server.compute("plot(a*x, x, 0, 1)") == "!bad_input"
    assert server.compute("plot(x, x, 1, 0)") == "!bad_input"


def test_the_command_line_saves_the_picture(tmp_path):
    assert run("compute", "plot(sin(x), x, 0, 6)", "--output", "out.png").returncode == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_digit_after_a_sign_stays_a_digit(server):
    assert draw(server, 'plot(x, title="(3")')[1] != draw(server, 'plot(x, title="C")')[1]


@pytest.mark.parametrize("seed", range(4))
def test_a_histogram_counts_as_numpy_does(server, seed):
    chance = random.Random(seed)
    data, bins = [round(chance.gauss(0, 10**seed), 6) for _ in range(300)], chance.randint(2, 30)
    counts = ", ".join(map(str, numpy.histogram(data, bins)[0]))
    assert f"Counts: {counts}." in draw(server, f"plot_histogram({data}, {bins})")[0]


def test_a_power_is_straight_between_logarithmic_axes(server):
    image = pixels(draw(server, 'plot(x^3, x, 0.001, 1000, xscale="log", yscale="log", labels="")')[1])
    rows, columns = numpy.nonzero(image[..., 2] - image[..., 0] > 100)
    assert numpy.ptp(columns) > 700 and abs(numpy.polyval(numpy.polyfit(columns, rows, 1), columns) - rows).max() < 3


def test_a_long_legend_stays_clear_of_the_axes(server):
    names = [f"curve {k} " + "with a long name " * 5 for k in range(20)]
    plot = 'plot([x + k for k in range(20)], x, 0, 1, title="Title", labels={})'
    long, none = (pixels(draw(server, plot.format(json.dumps(labels)))[1]) for labels in (names, [""] * 20))
    assert (long[545:] == none[545:]).all() and (long[545:] < 100).any()
    assert (long[:, :5] == 255).all() and (long[:, -5:] == 255).all()


def test_both_spellings_of_an_accent_are_one_vertex(server):
    composed, decomposed = "caf\u00e9", "cafe\u0301"
    for graph in [f'[["{composed}", "a"], ["{decomposed}", "b"]]', f'"{composed} a\\n{decomposed} b"']:
        assert "3 vertices and 2 edges; components: 1" in draw(server, f"plot_graph({graph})")[0]


def test_a_character_that_no_font_has_is_named_and_drawn_as_a_square(server):
    text, png = draw(server, 'plot(x, title="é \U0010fffd", labels="α")')
    plain_text, plain_png = draw(server, 'plot(x, title="é □", labels="α")')
    assert "(U+10FFFD)" in text and "U+00E9" not in text and "font" not in plain_text
    assert png == plain_png
