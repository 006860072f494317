// Reads a condition on real terms as one on the signs of polynomials. A root is first a variable of its own, and is
// then removed by raising it to its index. Any other real term, such as exp(x), stays a variable with that term's sign.
#include <algorithm>
#include <numeric>
#include "math/kernel/sign_problem.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

constexpr long kHighestIndexOfRoot = 60;  // The degree of the problem is multiplied by it.
constexpr size_t kMostSignVariables = 40;

bool is_fractional_power(const Expr& e) { return e.is(Kind::pow) && e[1].is_number() && !e[1].is_integer(); }

bool is_ring_operation(const Expr& e) {
  return e.is_number() || e.is(Kind::add) || e.is(Kind::mul) || (e.is(Kind::pow) && e[1].is_integer());
}

bool is_algebraic_operation(const Expr& e) {
  return is_ring_operation(e) || is_fractional_power(e) || e.is_among("abs min max cbrt");
}

bool has_real_leaves(const Expr& e) {
  return is_algebraic_operation(e) ? std::ranges::all_of(e.args(), has_real_leaves) : is_scalar(e) && e.known(kReal);
}

void collect_radicands(const Expr& e, Exprs& radicands) {
  if (is_scalar(e) && !is_algebraic_operation(e)) return;
  for (const Expr& part : e.args()) collect_radicands(part, radicands);
  if ((is_fractional_power(e) || e.is_call("cbrt")) && std::ranges::count(radicands, e[0]) == 0)
    radicands.push_back(e[0]);
}

class SignReader {
 public:
  explicit SignReader(const Expr& all) {
    for (const Expr& e : parts_where(all, [](const Expr& p) { return is_fractional_power(p) || p.is_call("cbrt"); })) {
      const Integer own = e.is_call("cbrt") ? 3 : e[1].value().get_den();
      require_shape(own <= kHighestIndexOfRoot);
      long& index = indices_.try_emplace(e[0], 1).first->second;
      index = std::lcm(index, own.get_si());
      require_shape(index <= kHighestIndexOfRoot);
    }
    new_variable(kPositive);  // The unit.
    new_variable(kReal);      // One to spare, for a step that needs a new one.
  }

  // The same condition, with ratios of polynomials in the variables as its sides.
  Expr in_variables(const Expr& e) {
    if (is_condition(e)) {
      require_shape(e.is_among("and or") || is_real_relation(e));
      return Expr::node(Kind::call, mapped(e.args(), [this](const Expr& part) { return in_variables(part); }),
                        e.name());
    }
    if (e.is_number()) return e;
    if (is_ring_operation(e)) return map_args(e, [this](const Expr& part) { return in_variables(part); });
    if (is_fractional_power(e)) return pow(root(e[0]), e[1] * indices_.at(e[0]));
    if (e.is_call("cbrt")) return pow(root(e[0]), rational(indices_.at(e[0]), 3));
    if (e.is_call("abs")) return size(in_variables(e[0]));
    if (e.is_among("min max")) {
      Expr extreme = in_variables(e[0]);
      for (size_t i = 1; i < e.size(); ++i) {
        const Expr next = in_variables(e[i]);
        extreme = (extreme + next + (e.is_call("max") ? 1 : -1) * size(extreme - next)) / 2;
      }
      return extreme;
    }
    if (is_own_power(e)) return pow(root(e), indices_.at(e));
    const int sign = e.known(kNonpositive) ? -1 : 1;
    if (!leaves_.contains(e)) leaves_.emplace(e, sign * new_variable((sign * e).facts()));
    return leaves_.at(e);
  }

  SignProblem problem(const Expr& statement, const Exprs& hypotheses) const {
    SignProblem read{std::make_shared<const Ring>(variables_), facts_, {}, {}};
    const Ring& ring = *read.ring;
    require_shape(ring.generators() == variables_);
    std::vector<SignClaim> cases = {signs_of(statement, false, read)};
    for (const Expr& known : hypotheses) {
      cases.push_back(signs_of(known, true, read));
      if (known.is_call("=")) read.equations.push_back(ring.ratio(known[0] - known[1]).above);
    }
    read.claim = any_signs(std::move(cases));
    read = settled(std::move(read));
    // The last first, since its radicand may hold the earlier ones.
    for (auto each = roots_.rbegin(); each != roots_.rend(); ++each) {
      Ratio value = ring.ratio(each->radicand);
      if (!is_evidently(kNonnegative, value.below, facts_)) value = {value.above * value.below, value.below.power(2)};
      read = with_polynomials(with_power_as_variable(std::move(read), each->variable, each->index),
                              [&](const Poly& p) { return at_ratio(ring, p, each->variable, value); });
    }
    return with_polynomials(std::move(read), [&](const Poly& p) { return homogenized(ring, p, SignProblem::kUnit); });
  }

 private:
  struct Radical {
    size_t variable;
    Expr radicand;
    long index;
  };

  Expr new_variable(Facts facts) {
    require_shape(variables_.size() < kMostSignVariables);
    facts_.push_back((facts & kNonnegative) == kNonnegative ? facts & kPositive : kReal);
    return variables_.emplace_back(Expr::symbol(fmt::format("v{:02}", variables_.size())));
  }

  // A symbol under a root is a power of that root, which then need not be removed.
  bool is_own_power(const Expr& e) const { return e.is(Kind::symbol) && e.known(kNonnegative) && indices_.contains(e); }

  Expr new_root(const Expr& radicand, long index, Facts facts) {
    roots_.push_back({variables_.size(), radicand, index});
    return new_variable(kNonnegative | (facts & kNonzero));
  }

  Expr root(const Expr& base) {
    if (!named_roots_.contains(base)) {
      named_roots_.emplace(base, is_own_power(base) ? new_variable(base.facts())
                                                    : new_root(in_variables(base), indices_.at(base), base.facts()));
    }
    return named_roots_.at(base);
  }

  Expr size(const Expr& u) {
    if (!sizes_.contains(u)) sizes_.emplace(u, new_root(pow(u, 2), 2, kReal));
    return sizes_.at(u);
  }

  // The denominator is not 0, since the terms have values. So it does no harm that the result holds where it is.
  static SignClaim ratio_signs(const Ratio& gap, int sign, bool is_strict, const SignProblem& read) {
    const SignClaim above{std::make_shared<const Poly>(gap.above), sign, is_strict};
    const SignClaim below = sign_atom(gap.below, false);
    const SignClaim not_below{below.polynomial, -1};
    if (is_evidently(kNonnegative, gap.below, read.facts)) return is_strict ? any_signs({above, not_below}) : above;
    return any_signs({all_signs({above, below}), all_signs({{above.polynomial, -sign, is_strict}, not_below})});
  }

  static SignClaim signs_of(const Expr& e, bool is_denied, const SignProblem& read) {
    if (e.is_among("and or")) {
      std::vector<SignClaim> parts;
      for (const Expr& part : e.args()) parts.push_back(signs_of(part, is_denied, read));
      return joined_signs(e.is_call("and") != is_denied, std::move(parts));
    }
    const Ratio gap = read.ring->ratio(e[0] - e[1]);
    const bool is_strict = e.is_among("< > !=") != is_denied;
    if (e.is_among("= !="))
      return joined_signs(!is_strict, {ratio_signs(gap, 1, is_strict, read), ratio_signs(gap, -1, is_strict, read)});
    return ratio_signs(gap, e.is_among("> >=") != is_denied ? 1 : -1, is_strict, read);
  }

  std::map<Expr, long> indices_;  // For each radicand, that of the root of which all its roots are powers.
  Exprs variables_;
  std::vector<Facts> facts_;
  std::vector<Radical> roots_;
  Substitution leaves_;
  Substitution named_roots_;
  Substitution sizes_;
};

}  // namespace

bool is_real_relation(const Expr& e) {
  return is_relation(e) && is_plain_term(e) && has_real_leaves(e[0]) && has_real_leaves(e[1]);
}

Exprs radicands_of(const Expr& e) {
  Exprs radicands;
  collect_radicands(e, radicands);
  return radicands;
}

Goals goals_of_radicands(const Goal& goal, const Exprs& hypotheses) {
  Subgoals left(goal);
  for (const Expr& radicand : radicands_of(list({goal.statement, list(hypotheses)}))) {
    if (!radicand.known(kNonnegative)) left.need(relation(">=", radicand, 0));
  }
  return left.goals;
}

SignProblem read_sign_problem(const Expr& statement, const Exprs& hypotheses) {
  require_shape(is_condition(statement) && std::ranges::all_of(hypotheses, is_real_relation));
  SignReader reader(list({statement, list(hypotheses)}));
  const Expr claim = reader.in_variables(statement);
  const Exprs known = mapped(hypotheses, [&reader](const Expr& each) { return reader.in_variables(each); });
  return reader.problem(claim, known);
}

}  // namespace reckon
