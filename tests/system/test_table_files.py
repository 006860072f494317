"""How a file is read as a table."""

import csv
import random
from fractions import Fraction
from pathlib import Path

import pytest
from data_files import on_file
from support import outcome, text_of


@pytest.mark.parametrize(
    "content",
    [
        "time,größe\n1,2.5\n2,-1234.25\n",
        "\ufefftime,größe\r\n1,2.5\r\n\r\n2,-1234.25\r\n,\r\n",
        'time,gro\u0308ße,note\r1,2.5,"a ""b"",\nc"\r2,"-1,234.25",\r',
        "time;größe\n1;2,5\n2;-1.234,25\n",
        "sep=|\ntime|größe\n1|2,5\n2|−1\u202f234,25\n",
        "time\tgröße\t\n1\t 2.50 \t\n2\t-1.23425E+03\t\n",
        "Run 3,\n,\ntime,größe\n1,250%\n2,-123425%\n",
        "Made today\ntime,größe\n1,$2.50\n2,-$1234.25\nTotal,-$1231.75\n",
        "# time,größe\n1.0e+00,2.5e+00\n2.0e+00,-1.23425e+03\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(server, content):
    expr = '[d["time"], d["größe"], d[1], len(d)]'
    assert outcome(on_file(server, content, expr)) == "[[1, 2], [2.5, -1234.25], [2.5, -1234.25], 2]"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("x,y\n1,2\n3,\n5,6", 'line 3 has a blank in column "y"'),
        ("x,y\n1,2\n\n3,n/a", 'line 4 has "n/a"'),
        ("x,y\n1,2\n3,4 kg", 'line 3 has "4 kg"'),
        ('x,y\n1,"1,234"\n3,4', "1234 or 1.234"),
        ("x;y\n1;1.234\n3;4", "1.234 or 1234"),
        ("x;y\n1;1.5\n3;2,5", "decimal comma"),
        ("x,y\n1,$2\n3,€4", "currency"),
    ],
)
def test_a_bad_column_is_named_and_blocks_no_other(server, content, words):
    result = on_file(server, content, 'mean(d["y"])')
    assert outcome(result) == "!bad_input" and words in text_of(result)
    assert outcome(on_file(server, content, 'd["x"][1]')) == "3"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("x\n1,5\n2,7\n", "line 2 has 2 cells"),
        ('x,y\n1,"2\n3,4\n', "line 2 has a quote"),
        ("x,x\n1,2\n", "x (column 1)"),
        ("", "no rows"),
        ("x\n1\n\x01\n", "line 3, has the control character U+0001"),
        ("x\n1\né".encode("cp1252"), "line 3, is not UTF-8"),
        ("x\n1\n".encode("utf-16"), "UTF-16"),
        (b"PK\x03\x04\x14\x00", "xlsx"),
        ('[{"x": 1}]', "JSON"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(server, content, words):
    result = on_file(server, content, 'd["x"]')
    assert result["isError"] and words in text_of(result)


def test_a_guess_at_the_layout_is_noted(server):
    for content, value, note in [
        ("1 2.5\n2   3.5\n", "[2.5, 3.5]", "no header"),
        ("x\n1\n\n2\n", "[1, 2]", "line 3"),
        ("year,2019\n1,5\n", "[5]", "header"),
        ("a,b\nx,7\ny,z\nw,v\n", '["7", "z", "v"]', None),
    ]:
        fields = on_file(server, content, "d[-1]", "data.txt")["structuredContent"]
        assert fields["result"] == value and (note in fields["notes"][0] if note else not fields["notes"])


def test_random_tables_come_back_as_they_were_written(server):
    for seed in range(40):
        source = random.Random(seed)
        separator, mark = source.choice([(",", "."), (";", ","), (";", "."), ("\t", ","), (",", ",")])
        cents = [source.randint(-(10**7), 10**7) for _ in range(source.randint(1, 60))]
        with Path("data.csv").open("w", newline="") as file:
            writer = csv.writer(file, delimiter=separator, quoting=source.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
            writer.writerow(["name", "value"])
            for amount in cents:
                number = f"{amount / 100:_.2f}".replace(".", mark).replace("_", source.choice(["", "'"]))
                writer.writerow(["a" + "".join(source.choices('b ,;"\n', k=4)), number])
        result = server.compute('d["value"]', files={"d": "data.csv"})
        assert [100 * Fraction(item) for item in result[1:-1].split(", ")] == cents, seed


@pytest.mark.parametrize(
    ("rows", "total", "note"),
    [
        ("Total sales,4", "4", "left out"),
        ("Yearly total:,4", "4", "left out"),
        ("Total,4\nAverage,2\nMax,3", "4", "those below"),
        ("Mean,2\nSum,4", "4", "those below"),
        ("Average,2", "4", "left out"),
        ("Max,5\nTotal,9", "9", "Line 5 was left out"),
        ("Total Recall,7", "11", "read as data"),
        ("Subtotal,4\nc,1", "9", "read as data"),
    ],
)
def test_totals_are_not_counted_twice_unnoticed(server, rows, total, note):
    fields = on_file(server, f"item,n\na,1\nb,3\n{rows}\n", 'sum(d["n"])')["structuredContent"]
    assert fields["result"] == total and note in fields["notes"][0]


def test_a_decimal_mark_is_borrowed_only_with_the_separator_or_a_note(server):
    for content, value, note in [
        ("a;b\n1,5;1.234\n", "[1234]", None),
        ('a,b\n1.5,"1,234"\n', "[1234]", None),
        ("a\tb\n1.5\t1,234\n", "[1234]", "another column"),
        ("a;b\n1.5;7\n", "[7]", None),
    ]:
        fields = on_file(server, content, 'd["b"]')["structuredContent"]
        assert fields["result"] == value and (note in fields["notes"][0] if note else not fields["notes"])
    for content in ["a;b\n1.1;1,234\n1.2;2,500\n", 'b,a\n1.234,"1,2"\n2.500,3\n']:
        result = on_file(server, content, 'd["b"]')
        assert outcome(result) == "!bad_input" and "1234" in text_of(result) and "1.234" in text_of(result)


def test_a_short_row_between_spaces_is_refused(server):
    result = on_file(server, "t x y\n1 2 3\n2   5\n", 'd["x"]', "data.txt")
    assert outcome(result) == "!bad_input" and "line 3 has cells for only 2 of 3" in text_of(result)
