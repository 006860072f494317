// The rules of graphs.h: a true use of each, then false statements and forged certificates.
#include "math/kernel/graph_colours.h"
#include "math/kernel/graphs.h"
#include "support.h"

namespace reckon {
namespace {

// As it is written, and not as the op `graph` would tidy it.
Expr raw_graph(const char* edges, bool directed, const char* vertices) {
  return Expr::node(Kind::call, {read(edges), boolean(directed), read(vertices)}, "graph");
}

bool is_shown_by(const Expr& statement, const char* certificate) {
  return is_proved(statement, {.certificate = read(certificate).args()});
}

// 4 cannot be reached from 1, and 4 and 5 form a cycle of no weight.
Expr road_map() { return raw_graph("[[1, 2, 4], [1, 3, 2], [3, 2], [4, 5, 0], [5, 4, 0]]", true, "[1, 2, 3, 4, 5]"); }

TEST(GraphRules, CompareTwoSpellings) {
  const Expr path = raw_graph("[[1, 2], [2, 3, 5]]", false, "[1, 2, 3]");
  EXPECT_TRUE(is_proved(are_same_graph(path, raw_graph("[[1, 2, 7], [2, 3, 5], [2, 1, 1]]", false, "[]"))));
  for (const Expr& other : {raw_graph("[[1, 2], [2, 3]]", false, "[]"), raw_graph("[[1, 2], [2, 3, 5]]", true, "[]"),
                            raw_graph("[[1, 2], [2, 3, 5]]", false, "[4]"), raw_graph("[[1, 2], [3]]", false, "[]"),
                            raw_graph("[[2, 3, 5], [1, 2]]", false, "[1, 2, 3]"), list({}), Expr(1)}) {
    EXPECT_FALSE(is_proved(are_same_graph(path, other))) << to_text(other);
  }
}

TEST(GraphRules, DistancesAreBoundsThatPathsAttain) {
  const auto rows = [](const char* text) { return has_distances(road_map(), 1, read(text)); };
  const Expr right = rows("[[1, 0], [2, 3], [3, 2], [4, inf], [5, inf]]");
  EXPECT_TRUE(is_shown_by(right, "[0, 2, 1, 0, 0]"));
  for (const char* ranks : {"[0, 1, 2, 0, 0]", "[0, 2, 1]", "[0, x, 1, 0, 0]"}) EXPECT_FALSE(is_shown_by(right, ranks));
  for (const char* wrong :
       {"[[1, 0], [2, 4], [3, 2], [4, inf], [5, inf]]", "[[1, 0], [2, 2], [3, 2], [4, inf], [5, inf]]",
        "[[1, 0], [2, inf], [3, 2], [4, inf], [5, inf]]", "[[1, 0], [2, 3], [3, 2], [4, 7], [5, 7]]",
        "[[1, 1], [2, 4], [3, 3], [4, inf], [5, inf]]", "[[1, 0], [3, 3], [2, 2], [4, inf], [5, inf]]"}) {
    for (const char* ranks : {"[0, 2, 1, 0, 0]", "[0, 2, 1, 3, 4]"})
      EXPECT_FALSE(is_shown_by(rows(wrong), ranks)) << wrong;
  }
  EXPECT_FALSE(is_shown_by(rows("[[1, 0], [2, 3], [3, 2]]"), "[0, 2, 1]"));
}

TEST(GraphRules, APathIsShortestByItsPotentials) {
  const auto route = [](long end, const char* text) { return is_shortest_path(road_map(), 1, end, read(text)); };
  EXPECT_TRUE(is_shown_by(route(2, "[3, [1, 3, 2]]"), "[0, 3, 2, inf, inf]"));
  EXPECT_TRUE(is_shown_by(route(4, "[inf, []]"), "[0, 3, 2, inf, inf]"));
  EXPECT_FALSE(is_shown_by(route(2, "[4, [1, 2]]"), "[0, 4, 2, inf, inf]"));
  EXPECT_FALSE(is_shown_by(route(2, "[4, [1, 2]]"), "[0, 4, 3, inf, inf]"));
  EXPECT_FALSE(is_shown_by(route(2, "[4, [1, 2]]"), "[1, 4, 3, inf, inf]"));
  EXPECT_FALSE(is_shown_by(route(2, "[inf, []]"), "[0, inf, 2, inf, inf]"));
  EXPECT_FALSE(is_shown_by(route(2, "[1, [3, 2]]"), "[0, 1, 0, inf, inf]"));
  for (const char* wrong : {"[3, [1, 2]]", "[3, []]", "[3, [1, 4, 2]]", "[3, [1, 9, 2]]", "[3]", "3"})
    EXPECT_FALSE(is_shown_by(route(2, wrong), "[0, 3, 2, inf, inf]")) << wrong;
  EXPECT_FALSE(is_shown_by(route(2, "[3, [1, 3, 2]]"), "[]"));
}

TEST(GraphRules, AFlowIsGreatestByItsCut) {
  const auto value = [](long amount) { return has_greatest_flow(road_map(), 1, 2, amount); };
  EXPECT_TRUE(is_shown_by(value(5), "[[[1, 2, 4], [1, 3], [3, 2]], [1, 3]]"));
  EXPECT_FALSE(is_shown_by(value(4), "[[[1, 2, 4]], [1, 3]]")) << "the cut is larger";
  EXPECT_FALSE(is_shown_by(value(6), "[[[1, 2, 4], [1, 3, 2], [3, 2, 2]], [1]]")) << "past a capacity";
  EXPECT_FALSE(is_shown_by(value(6), "[[[1, 2, 4], [1, 3, 2], [3, 2]], [1]]")) << "it leaks";
  EXPECT_FALSE(is_shown_by(value(6), "[[[1, 2, 4], [1, 9, 2], [9, 2, 2]], [1]]")) << "a new vertex";
  for (const char* other : {"[[], []]", "[[], [1, 2, 3]]", "[[], [2]]", "[[]]", "[1, 2]"})
    EXPECT_FALSE(is_shown_by(value(0), other)) << other;
}

TEST(GraphRules, AMatchingIsGreatestByItsBarrier) {
  const Expr graph = raw_graph("[[1, 2], [2, 3], [1, 3], [3, 4], [4, 5], [4, 6], [5, 5]]", false, "[]");
  const auto pairs = [&graph](const char* text) { return is_greatest_matching(graph, read(text)); };
  EXPECT_TRUE(is_shown_by(pairs("[[1, 2], [4, 3]]"), "[1, 1, 1, 0, 2, 3]"));
  for (const char* wrong : {"[[3, 4]]", "[[1, 2], [2, 3]]", "[[1, 2], [5, 6]]", "[[1, 2], [5, 5]]", "[[1, 2, 3, 4]]"})
    EXPECT_FALSE(is_shown_by(pairs(wrong), "[1, 1, 1, 0, 2, 3]")) << wrong;
  for (const char* classes : {"[1, 2, 3, 0, 4, 5]", "[1, 1, 1, 2, 3, 4]", "[0]"})
    EXPECT_FALSE(is_shown_by(pairs("[[3, 4]]"), classes)) << classes;
}

TEST(GraphRules, AnIsomorphismIsItsMap) {
  const Expr path = raw_graph("[[1, 2], [2, 3], [3, 4]]", false, "[]");
  const Expr same = raw_graph("[[6, 7, 9], [5, 6], [7, 8]]", false, "[]");
  const Expr star = raw_graph("[[1, 2], [1, 3], [1, 4]]", false, "[]");
  EXPECT_TRUE(is_shown_by(are_isomorphic(path, same, boolean(true)), "[5, 6, 7, 8]"));
  EXPECT_TRUE(is_proved(are_isomorphic(path, star, boolean(false))));
  for (const char* map : {"[6, 5, 7, 8]", "[5, 6, 5, 6]", "[5, 6, 7]", "[1, 2, 3, 4]", "[]"})
    EXPECT_FALSE(is_shown_by(are_isomorphic(path, same, boolean(true)), map)) << map;
  EXPECT_FALSE(is_shown_by(are_isomorphic(path, same, boolean(false)), "[5, 6, 7, 8]"));
  EXPECT_FALSE(is_shown_by(are_isomorphic(path, star, boolean(true)), "[2, 1, 3, 4]"));
  EXPECT_FALSE(is_proved(predicate("isomorphic", {path})));
}

TEST(GraphRules, AChromaticNumberIsAColouringAndAFailedSearch) {
  const Expr ring = raw_graph("[[1, 2], [2, 3], [3, 4], [4, 5], [5, 1]]", true, "[]");
  EXPECT_TRUE(is_shown_by(has_chromatic_number(ring, 3), "[[[1, 3], [2, 4], [5]], [0, 2, 1, 3, 4]]"));
  for (const char* course : {"[0, 2, 1, 3]", "[0, 2, 0, 2, 4]", "[0, 2, 1, 3, 5]", "[0, 1, 2, 3, 4]", "[]", "7"}) {
    const std::string certificate = fmt::format("[[[1, 3], [2, 4], [5]], {}]", course);
    EXPECT_FALSE(is_shown_by(has_chromatic_number(ring, 3), certificate.c_str())) << course;
  }
  EXPECT_FALSE(is_shown_by(has_chromatic_number(ring, 4), "[[[1, 3], [2], [4], [5]], [0, 2, 1, 3, 4, 4, 4, 4]]"));
  for (const char* classes :
       {"[[[1, 3, 5], [2, 4]], [0, 3]]", "[[[1, 3], [2, 4]], [0, 2]]", "[[[1, 3, 3], [2, 4]], [0, 3]]"})
    EXPECT_FALSE(is_shown_by(has_chromatic_number(ring, 2), classes)) << classes;
  EXPECT_FALSE(is_shown_by(has_chromatic_number(ring, 0), "[[], []]"));
  EXPECT_FALSE(is_shown_by(has_chromatic_number(raw_graph("[[1, 1]]", false, "[]"), 1), "[[[1]], [0]]"));
}

}  // namespace
}  // namespace reckon
