"""How a file, or its text when pasted, is read as a graph."""

import json
import random

import pytest
from data_files import on_file
from support import outcome, text_of


def in_each_format(size, edges):
    lines = "".join(f"{a} {b} {w}\n" for a, b, w in edges)
    nodes = "".join(f'  node [\n    id {v + 50}\n    label "{v}"\n  ]\n' for v in range(1, size + 1))
    links = "".join(f"  edge [ source {a + 50} target {b + 50} weight {w} ]\n" for a, b, w in edges)
    return {
        "snap.txt": "# Directed graph: random\n# FromNodeId\tToNodeId\n" + lines.replace(" ", "\t"),
        "networkx.edgelist": "# directed\n" + "".join(f"{a} {b} { {'weight': w} }\n" for a, b, w in edges),
        "gephi.csv": "Source,Target,Type,Id,Label,Weight\n"
        + "".join(f"{a},{b},Directed,9,,{w}\n" for a, b, w in edges),
        "dimacs.gr": f"c random\nc\np sp {size} {len(edges)}\n" + "".join(f"a {a} {b} {w}\n" for a, b, w in edges),
        "matrix.mtx": f"%%MatrixMarket matrix coordinate integer general\n{size} {size} {len(edges)}\n{lines}",
        "graph.gml": f'Creator "a test"\ngraph\n[\n  directed 1\n{nodes}{links}]\n',
    }


def test_a_graph_is_the_same_in_each_format_from_a_file_or_pasted(server):
    for seed in range(10):
        source = random.Random(seed)
        size = source.randint(3, 9)
        pairs = {(v, v % size + 1) for v in range(1, size + 1)} | {(1, source.randint(2, size)) for _ in range(3)}
        edges = [[a, b, source.randint(1, 20)] for a, b in sorted(pairs)]
        question = "[graph_diameter({0}), graph_shortest_path({0}, 2, 1), graph_max_flow({0}, 1, 3)]"
        expected = server.compute(question.format(f"graph({edges}, true)"))
        for name, text in in_each_format(size, edges).items():
            saved = "\ufeff" + text.replace("\n", "\r\n")
            assert outcome(on_file(server, saved, question.format("d"), name)) == expected, (seed, name)
            assert server.compute(question.format(json.dumps(text))) == expected, (seed, name)


def test_a_table_is_an_edge_list_with_its_names_as_written(server):
    expected = '[["A", "1.10", "1.1"], 3]'
    for expr in ["[graph_bfs(d, A), graph_diameter(d)]", "g = d; [graph_bfs(g, A), graph_diameter(graph(g))]"]:
        assert outcome(on_file(server, "A,1.10,1\n1.10,1.1,2\n", expr)) == expected
        assert outcome(on_file(server, "A,1.10\n1.10,1.1,2\n", expr)) == expected
    assert outcome(on_file(server, "A,B\nB,C\n", "graph_bfs(graph(d, directed=true), B)")) == '["B", "C"]'
    assert on_file(server, "A,B\nB,C\n", "graph_diameter(d)")["structuredContent"]["notes"] == []


def test_two_spellings_of_a_name_are_one_vertex(server):
    composed, decomposed = "Z\u00fcrich", "Zu\u0308rich"
    assert outcome(on_file(server, f"a,{composed}\n{decomposed},b\n", "graph_diameter(d)")) == "2"
    assert server.compute(f'graph_diameter(graph([[a, "{composed}"], ["{decomposed}", b]]))') == "2"
    gml = 'graph [ node [ id 0 label "Z&#252;rich" ] node [ id 1 label "b" ] edge [ source 0 target 1 ] ]'
    assert outcome(on_file(server, gml, f'graph_bfs(d, "{decomposed}")', "g.gml")) == f'["{composed}", "b"]'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<?xml version="1.0"?>\n<graphml>\n</graphml>', "GraphML"),
        ("<gexf>\n</gexf>", "GEXF"),
        ("// roads\nstrict digraph G {\n a -> b\n}", "DOT"),
        ("graph\n{\n a -- b\n}", "DOT"),
        ("graph TD\nA --> B", "Mermaid"),
        ("*Vertices 2\n*Edges\n1 2", "Pajek"),
        ('{\n "nodes": []\n}', "JSON"),
        (":Fa@x^", "sparse6"),
        ("&DI?AO?", "digraph6"),
        ("Bg\nBw", "several graphs"),
        ("0 1 1\n1 0 1\n1 1 0", "adjacency matrix"),
        ("1: 2 3\n2: 3", "adjacency list"),
        ("1 A\n2 B\n#\n1 2", "Trivial Graph Format"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(server, text, name):
    pasted = server.call("compute", expr=f"graph_girth({json.dumps(text)})")
    for result in [pasted, on_file(server, text, "graph_girth(d)", "graph.txt")]:
        assert outcome(result) == "!bad_input" and name in text_of(result)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("source,target\nA,B\n#B,C\n", "line 3"),
        ("source,target\nA,Gate #4\n", "line 2"),
        ("source,from,to\nsurvey,A,B\n", '"from" and "to"'),
        ("from,to,year\nA,B,1999\n", 'such as "year"'),
        ("from,to,km\nA,B,\nB,C,7\n", '"km" was read'),
        ("A B {'km': 4}\n", "'km' was read"),
        ("A B {'km': 4, 'toll': 2}\n", "such as 'km'"),
    ],
)
def test_a_guess_at_a_graph_is_noted(server, text, note):
    assert note in " ".join(on_file(server, text, "graph_diameter(d)")["structuredContent"]["notes"])
