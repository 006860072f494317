// Combinatorial numbers.
#include "math/areas/integers/counting.h"
#include "math/areas/integers/ops.h"
#include "math/kernel/counts.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

std::optional<Statement> states_count(std::string_view function, const Candidate& answer, const Integer& n,
                                      const Integer& k = 0) {
  if (!answer.has_value()) return std::nullopt;
  return Statement{has_count(function, answer.value, n, k), "exact arithmetic, and its definition gives the same"};
}

auto count_at_n(std::string_view function) {
  return [function](const WholeNumber& q, const Candidate& answer) { return states_count(function, answer, q.n); };
}

auto count_at_n_and_k(std::string_view function) {
  return [function](const Selection& q, const Candidate& answer) { return states_count(function, answer, q.n, q.k); };
}

// For a function of all numbers with poles at the negative whole ones. A long value may be left as its call.
auto count_or_pole(std::string_view function) {
  return [function](const WholeNumber& q, const Candidate& answer) -> std::optional<Statement> {
    if (!answer.has_value()) return Statement{relation("<", q.n, 0), "the negative whole numbers are poles"};
    if (answer.value.is_number()) return states_count(function, answer, q.n);
    return Statement{equation(Expr::node(Kind::call, {q.n}, std::string(function)), answer.value),
                     "it is left in closed form"};
  };
}

std::optional<Statement> states_arrangements(const OrderedSelection& q, const Candidate& answer) {
  if (q.n.is_integer() && q.k.is_integer()) return states_count("nPr", answer, q.n.integer(), q.k.integer());
  if (!answer.has_value() || !is_scalar(answer.value)) return std::nullopt;
  return Statement{equation(answer.value, call("binomial", {q.n, q.k}) * call("factorial", {q.k})),
                   "it is the choices times their orders"};
}

std::optional<Statement> states_multinomial(const GroupSizes& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return std::nullopt;
  if (!std::ranges::all_of(q.sizes, &Expr::is_integer)) {
    const Expr orders = mul(mapped(q.sizes, [](const Expr& k) { return call("factorial", {k}); }));
    return Statement{equation(answer.value * orders, call("factorial", {add(q.sizes)})),
                     "times the orders within the groups, it gives all orders"};
  }
  if (answer.witnesses.size() != q.sizes.size()) return std::nullopt;
  Exprs parts = {equation(answer.value, mul(answer.witnesses))};
  Integer total;
  for (size_t i = 0; i < q.sizes.size(); ++i)
    parts.push_back(has_count("binomial", answer.witnesses[i], total += q.sizes[i].integer(), q.sizes[i].integer()));
  return Statement{call("and", parts), "it is the product of the ways to choose each group"};
}

}  // namespace

std::vector<Op> counting_ops() {
  return {
      declare<WholeNumber>({
          .name = "factorial",
          .doc = "n!, and gamma(n + 1) for other numbers.",
          .examples = {{"factorial(20)", "2432902008176640000"}},
          .keywords = "arrangements permutations",
          .methods = {factorial_by_gmp},
          .statement = count_or_pole("factorial"),
          .test = test_factorial,
      }),
      declare<WholeNumber>({
          .name = "double_factorial",
          .doc = "n!! = n*(n - 2)*(n - 4)*...",
          .examples = {{"double_factorial(9)", "945"}},
          .methods = {double_factorial_by_gmp},
          .statement = count_at_n("double_factorial"),
          .test = test_double_factorial,
      }),
      declare<Selection>({
          .name = "binomial",
          .doc = "n choose k, also written nCr(n, k).",
          .examples = {{"binomial(52, 5)", "2598960"}},
          .keywords = "choose ncr combinations pascal ; coefficient ways triangle",
          .methods = {binomial_by_gmp},
          .statement = count_at_n_and_k("binomial"),
          .test = test_binomial,
      }),
      declare<OrderedSelection>({
          .name = "nPr",
          .doc = "The ordered choices of k from n things: n*(n - 1)*...*(n - k + 1).",
          .examples = {{"nPr(10, 3)", "720"}},
          .keywords = "npr perm falling ordered ; permutations arrangements ways factorial",
          .methods = {arrangements_by_binomial},
          .statement = states_arrangements,
          .test = test_arrangements,
      }),
      declare<GroupSizes>({
          .name = "multinomial",
          .doc = "(k1 + k2 + ...)!/(k1!*k2!*...): the ways to split things into groups of these sizes. The total is "
                 "not an argument.",
          .examples = {{"multinomial(2, 3, 1)", "60"}},
          .keywords = "anagrams multiset ; coefficient arrangements letters repeated",
          .methods = {multinomial_by_binomials},
          .statement = states_multinomial,
          .test = test_multinomial,
      }),
      declare<WholeNumber>({
          .name = "derangements",
          .doc = "The permutations of n things that leave none in its place.",
          .examples = {{"derangements(6)", "265"}},
          .keywords = "subfactorial derangement ; fixed points hat",
          .methods = {derangements_by_halving},
          .statement = count_at_n("derangements"),
          .test = test_derangements,
      }),
      declare<WholeNumber>({
          .name = "fibonacci",
          .doc = "The nth Fibonacci number, where fibonacci(1) is 1.",
          .examples = {{"fibonacci(100)", "354224848179261915075"}},
          .methods = {fibonacci_by_gmp},
          .statement = count_at_n("fibonacci"),
          .test = test_fibonacci,
      }),
      declare<WholeNumber>({
          .name = "catalan",
          .doc = "The nth Catalan number.",
          .examples = {{"catalan(10)", "16796"}},
          .methods = {catalan_by_gmp},
          .statement = count_at_n("catalan"),
          .test = test_catalan,
      }),
      declare<WholeNumber>({
          .name = "bell",
          .doc = "The number of partitions of a set of n things.",
          .examples = {{"bell(10)", "115975"}},
          .methods = {bell_by_flint},
          .statement = count_at_n("bell"),
          .test = test_bell,
      }),
      declare<WholeNumber>({
          .name = "bernoulli",
          .doc = "The nth Bernoulli number. bernoulli(1) is 1/2, as in SymPy.",
          .examples = {{"bernoulli(12)", "-691/2730"}},
          .methods = {bernoulli_by_arb},
          .statement = count_at_n("bernoulli"),
          .test = test_bernoulli,
      }),
      declare<WholeNumber>({
          .name = "harmonic",
          .doc = "1 + 1/2 + ... + 1/n.",
          .examples = {{"harmonic(10)", "7381/2520"}},
          .methods = {harmonic_by_adding},
          .statement = count_or_pole("harmonic"),
          .test = test_harmonic,
      }),
      declare<WholeNumber>({
          .name = "partitions",
          .doc = "The number of ways to write n as a sum of positive whole numbers.",
          .examples = {{"partitions(100)", "190569292"}},
          .keywords = "; integer",
          .methods = {partitions_by_arb},
          .statement = count_at_n("partitions"),
          .test = test_partitions,
      }),
      declare<Selection>({
          .name = "stirling1",
          .doc = "Unsigned, of the first kind: permutations of n things with k cycles.",
          .examples = {{"stirling1(6, 2)", "274"}},
          .methods = {stirling1_by_flint},
          .statement = count_at_n_and_k("stirling1"),
          .test = test_stirling1,
      }),
      declare<Selection>({
          .name = "stirling2",
          .doc = "Of the second kind: partitions of n things into k subsets.",
          .examples = {{"stirling2(6, 2)", "31"}},
          .methods = {stirling2_by_flint},
          .statement = count_at_n_and_k("stirling2"),
          .test = test_stirling2,
      }),
  };
}

}  // namespace reckon
