#include "base/text.h"
#include "math/graph/formats.h"
#include "support.h"

namespace reckon {
namespace {

std::string edges_of(std::string_view text) {
  try {
    const graphs::EdgeList read = graphs::read_edge_list(text, true);
    std::vector<std::string> edges;
    for (const auto& [from, to, weight] : read.graph.edges()) {
      edges.push_back(fmt::format("{}|{}|{}", read.graph.name(from), read.graph.name(to), weight));
    }
    return join(edges, " ") + (read.notes.empty() ? "" : " (noted)");
  } catch (const Failure& failure) {
    return failure.what();
  }
}

TEST(EdgeLists, AsPeoplePasteThemReadLikeCleanOnes) {
  for (const char* text :
       {"Zürich 2 4\n2 3", "Zürich\t2\t4\r\n2\t3\r\n", "\xEF\xBB\xBFZürich,2,4\n2,3", "Zürich, 2, 4\n2, 3",
        "Zürich;2;4\r2;3;", "# two roads\nZürich 2 4 # long\n\n#short\n2 3", "from to weight\nZürich 2 4\n2 3",
        "Source,Target\nZürich,2,4\n2,3,", "Zürich -> 2 4\n2 -> 3", "Zürich->2: 4\n2→3",
        "\"Zürich\",\"2\",4\n\"2\",\"3\"", "Zürich\u00A02  4e0\n 2 3 +1.",
        "a\tb\tcost\nZürich\t2\t9\n2\t3\nZürich\t2\t4", "sep=;\nZürich;2;4\n;;\n2;3",
        "```csv\nZürich,2,4\n,,\n2,3\n```", "```\nZürich 2 4\n2 3\n```"}) {
    EXPECT_EQ(edges_of(text), "Zürich|2|4 2|3|1") << text;
  }
  EXPECT_EQ(edges_of("New York,Boston,3\nBoston,\"Paris, TX\""), "New York|Boston|3 Boston|Paris, TX|1");
  EXPECT_EQ(edges_of("Node 1 -> Node 2\nNode 2 -> Node 1 5"), "Node 1|Node 2|1 Node 2|Node 1|5");
  EXPECT_EQ(edges_of("(1, 2),\n('a', 'b', 3)"), "1|2|1 a|b|3");
  EXPECT_EQ(edges_of("New York\tSan Jose\t3"), "New York|San Jose|3");
}

TEST(EdgeLists, AnEdgeOfMathGrapherKeepsItsMeaning) {
  EXPECT_EQ(edges_of("(0,0) (0,1) 0x10\na->b c -1"), "(0,0)|(0,1)|16 a->b|c|-1 (noted)");
  for (const char* text :
       {"1 - 2", "1 <- 2", "New York\t1", "A\t\t4", "% note\n1 2", "A\ta,B,4", "u,v\n1,2", "parent,child\nA,B"}) {
    EXPECT_TRUE(edges_of(text).ends_with("(noted)")) << text;
  }
  EXPECT_EQ(edges_of("source target\nA B"), "source|target|1 A|B|1 (noted)");
  EXPECT_EQ(edges_of("# x\nA B"), "#|x|1 A|B|1 (noted)");
  EXPECT_EQ(edges_of("# a long comment\n#1 #2"), "#1|#2|1 (noted)");
}

TEST(EdgeLists, AnyOtherLineIsNamed) {
  for (const char* line :
       {"A B heavy", "A B 1 2", "A,,B", "A -> B -> C", "A <-> B", "A B NaN", "A B 1e999", "A -> B, C", "A B 1,5",
        "A, B 4", "A B, B C", "A ==> B", "A -4-> B", "A -> B (4)", "A,\"B", "A,(B,4", "A;a,B,4"}) {
    EXPECT_TRUE(edges_of(fmt::format("X Y\r\n\r\n{}", line)).starts_with("Edge list, line 3")) << line;
  }
  EXPECT_TRUE(edges_of("A B heavy\nB C 1").starts_with("Edge list, line 1"));
  EXPECT_TRUE(edges_of(" \n# nothing at all").starts_with("The edge list is empty"));
}

// Each op has two routes, so an error here means that they disagree.
TEST(GraphOps, PassTheirChecksOnRandomGraphs) {
  for (int round = 0; round < rounds(120); ++round) {
    Random random(round);
    std::vector<std::string> edges;
    for (long k = random.between(0, 16); k > 0; --k) {
      edges.push_back(fmt::format("[{}, {}, {}]", random.between(0, 6), random.between(0, 6),
                                  round % 3 == 0 ? fmt::format("0.{}", random.between(1, 1L << 31) * 987654321)
                                                 : fmt::format("{}/3", random.between(0, 9))));
    }
    const std::string graph = fmt::format("graph([{}], {}, [3, 0, 6])", join(edges, ", "), round % 2 == 0);
    for (const char* call :
         {"analyze({0})", "bfs({0}, 0)", "dfs({0}, 0)", "dijkstra({0}, 0)", "shortest_path({0}, 0, 6)",
          "max_flow({0}, 0, 6)", "diameter({0})", "spanning_tree({0})", "matching({0})", "cliques({0})", "girth({0})",
          "automorphisms({0})", "isomorphic({0}, {0})"}) {
      const std::string expr = "graph_" + fmt::format(fmt::runtime(call), graph);
      const json::object reply = ask(expr);
      EXPECT_TRUE(is_word_of(string_at(object_at(reply, "check"), "status"), "proved tested"))
          << expr << to_json(reply);
    }
  }
}

}  // namespace
}  // namespace reckon
