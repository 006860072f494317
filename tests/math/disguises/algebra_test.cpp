#include <set>
#include "disguiser.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Problem with_value(std::string question, const std::function<bool(const Expr&)>& is_right) {
  return {std::move(question), [is_right](const json::object& reply) {
            return !reply.contains("error") && (is_partial(reply) || is_right(read(outcome(reply))));
          }};
}

Problem with_answer(std::string question, const Expr& answer) {
  return with_value(std::move(question),
                    [answer](const Expr& value) { return is_scalar(value) && cancel(value - answer) == 0; });
}

// Distinct, and some of them very near each other.
Exprs planted_roots(Disguiser& d) {
  Exprs roots = {d.fraction()};
  for (long more = d.between(0, 2); more > 0; --more)
    roots.push_back(roots.back() + (d.one_in(2) ? d.sliver() : Expr(2)));
  return roots;
}

Expr vanishing_at(const Exprs& roots, const Expr& u) {
  return mul(mapped(roots, [&u](const Expr& root) { return u - root; }));
}

Problem equation_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Hidden u = d.real(roots.back());
  const bool is_bounded = d.one_in(2);
  if (is_bounded) d.assumptions.push_back(relation(">=", u.offset(), 0));
  std::set<Expr> solutions;
  for (const Expr& root : is_bounded ? Exprs{u.planted} : roots)
    solutions.insert(equation(u.symbol, u.symbol_at(root)));
  return with_value(
      fmt::format("solve({}, {})", to_text(d.rearranged(equation(vanishing_at(roots, u.plain()), 0))), u.symbol.name()),
      [solutions](const Expr& value) { return std::set(value.args().begin(), value.args().end()) == solutions; });
}

Problem inequality_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Hidden u = d.real(0);
  const Expr inequality = relation(d.one_in(2) ? "<" : ">=", vanishing_at(roots, u.plain()), 0);
  Exprs places = {roots[0] - 1, roots.back() + 1};
  for (const Expr& root : roots) places.insert(places.end(), {root, root + pow(10, -250), root - pow(10, -250)});
  return with_value(
      fmt::format("solve({}, {})", to_text(d.rearranged(inequality)), u.symbol.name()), [=](const Expr& region) {
        return std::ranges::all_of(places, [&](const Expr& place) {
          const Substitution point = {{u.symbol, u.symbol_at(place)}};
          const bool is_listed =
              region.is_list() && std::ranges::count(region.args(), equation(u.symbol, u.symbol_at(place))) > 0;
          return (is_listed || holds_exactly(region, point, {}) == Truth::yes) ==
                 (holds_exactly(inequality, point, {}) == Truth::yes);
        });
      });
}

Problem factoring_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Expr u = d.real(0).plain();
  const Expr product = expand(vanishing_at(roots, u) * (pow(u, 2) + d.sliver()));
  return with_value(fmt::format("factor({})", to_text(product)), [=](const Expr& value) {
    return expand(value) == product &&
           std::ranges::count_if(factors_of(value), &Expr::has_symbols) == std::ssize(roots) + 1;
  });
}

Problem integral_problem(Disguiser& d) {
  const Hidden u = d.real(0);
  const Expr primitive = d.polynomial({u.plain()});
  const Expr low = u.symbol_at(d.fraction());
  const Expr high = low + u.scale * d.sliver();
  return with_answer(fmt::format("integrate({}, {}, {}, {})", to_text(derivative(primitive, u.symbol)), u.symbol.name(),
                                 to_text(low), to_text(high)),
                     substitute(primitive, u.symbol, high) - substitute(primitive, u.symbol, low));
}

Problem sum_problem(Disguiser& d) {
  const Expr k = d.new_symbol();
  const Expr n = d.new_symbol(kInteger);
  d.assumptions.push_back(relation(">=", n, 1));
  const Expr plain = d.polynomial({k + d.distance()});
  const Expr partial = d.size() * plain;
  return with_answer(
      fmt::format("sum({}, {}, 1, {})", to_text(expand(partial - substitute(partial, k, k - 1))), k.name(), n.name()),
      substitute(partial, k, n) - substitute(partial, k, 0));
}

Problem divisor_problem(Disguiser& d) {
  const Expr common = abs(d.distance()) + 1;
  const Expr first = abs(d.distance()) + 2;
  Exprs pair = {common * first, common * (first * d.between(1, 99) + 1)};
  d.shuffle(pair);
  return with_answer(fmt::format("gcd({}, {})", to_text(pair[0]), to_text(pair[1])), common);
}

// Adding a multiple of one row to another keeps the determinant of a triangular matrix.
Problem determinant_problem(Disguiser& d) {
  const long order = d.between(2, 4);
  std::vector<Exprs> rows(order, Exprs(order));
  Exprs diagonal;
  for (long i = 0; i < order; ++i) {
    for (long j = i; j < order; ++j) rows[i][j] = d.fraction();
    diagonal.push_back(rows[i][i] = rows[i][i] * d.size());
  }
  for (long step = 0; step < 2 * order; ++step) {
    const Expr multiple = d.distance() + 1;
    const long from = (step + d.between(1, order - 1)) % order;
    for (long j = 0; j < order; ++j) rows[step % order][j] = rows[step % order][j] + multiple * rows[from][j];
  }
  Exprs matrix;
  for (const Exprs& row : rows) matrix.push_back(list(row));
  return with_answer(fmt::format("det({})", to_text(list(matrix))), mul(diagonal));
}

class DisguisedAlgebra : public testing::TestWithParam<ProblemFamily> {};

TEST_P(DisguisedAlgebra, HasOnlyItsPlantedAnswer) { expect_only_planted_answers(GetParam()); }

INSTANTIATE_TEST_SUITE_P(
    Disguises, DisguisedAlgebra,
    testing::Values(ProblemFamily{"equation", equation_problem, 40},
                    ProblemFamily{"inequality", inequality_problem, 40}, ProblemFamily{"factor", factoring_problem, 30},
                    ProblemFamily{"integrate", integral_problem, 30}, ProblemFamily{"sum", sum_problem, 30},
                    ProblemFamily{"gcd", divisor_problem, 15}, ProblemFamily{"det", determinant_problem, 15}),
    name_of_family);

}  // namespace
}  // namespace reckon
