// Rules for one relation whose certificate writes the difference of its sides in a form that shows its sign.
#include <algorithm>
#include "math/kernel/subgoals.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// What the relation says is positive, not negative, 0 or not 0. The sides of an ordering must be real.
Expr gap_to_show(const Expr& statement, const Heads& heads, Subgoals& left) {
  require_shape(statement.is_among(heads));
  for (const Expr& side : statement.args()) statement.is_among("= !=") ? left.need_value(side) : left.need_real(side);
  return statement.is_among("< <=") ? statement[1] - statement[0] : statement[0] - statement[1];
}

Expr above_zero(const Expr& e, bool strictly) { return relation(strictly ? ">" : ">=", e, 0); }

// The certificate is terms that add up to the gap. None is negative, and the first is positive if the gap must be.
Reduction by_signed_terms(const Goal& goal, const Exprs& terms) {
  Subgoals left(goal);
  const Expr gap = gap_to_show(goal.statement, "< <= > >=", left);
  require_shape(!terms.empty());
  for (const Expr& term : terms) {
    left.need_value(term);
    left.need(above_zero(term, &term == terms.data() && goal.statement.is_among("< >")));
  }
  left.need(equation(gap, add(terms)));
  return left.goals;
}

// The certificate is bases, each followed by its whole exponent, whose product is the gap.
Reduction by_signed_factors(const Goal& goal, const Exprs& certificate) {
  Subgoals left(goal);
  const Expr gap = gap_to_show(goal.statement, "< <= > >= !=", left);
  const bool is_ordering = !goal.statement.is_call("!=");
  require_shape(certificate.size() % 2 == 0);
  Exprs powers;
  for (size_t i = 0; i < certificate.size(); i += 2) {
    const Expr& base = certificate[i];
    const long exponent = certificate[i + 1].small_integer().value_or(0);
    const bool strictly = exponent < 0 || goal.statement.is_among("< > !=");
    is_ordering ? left.need_real(base) : left.need_value(base);
    if (is_ordering && exponent % 2 != 0) {
      left.need(above_zero(base, strictly));
    } else if (strictly) {
      left.need(relation("!=", base, 0));
    }
    powers.push_back(pow(base, exponent));
  }
  left.need(equation(gap, mul(powers)));
  return left.goals;
}

// The certificate is a relation whose sides differ, and the multiplier that makes its gap of this one's.
Reduction by_nonzero_multiple(const Goal& goal, const Exprs& certificate) {
  Subgoals left(goal);
  const Expr gap = gap_to_show(goal.statement, "!=", left);
  require_shape(certificate.size() == 2);
  const Expr multiple = gap_to_show(certificate[0], "!= < >", left);
  left.need_value(certificate[1]);
  left.need(certificate[0]);
  left.need(equation(gap * certificate[1], multiple));
  return left.goals;
}

// The certificate is equations, each followed by its cofactor. The gap is that combination of theirs.
Reduction by_assumed_equations(const Goal& goal, const Exprs& certificate) {
  Subgoals left(goal);
  const Expr gap = gap_to_show(goal.statement, "=", left);
  require_shape(certificate.size() % 2 == 0);
  Exprs terms;
  for (size_t i = 0; i < certificate.size(); i += 2) {
    const Expr zero = gap_to_show(certificate[i], "=", left);
    left.need_value(certificate[i + 1]);
    left.need(certificate[i]);
    terms.push_back(zero * certificate[i + 1]);
  }
  left.need(equation(gap, add(terms)));
  return left.goals;
}

// What makes a formula real and differentiable in t. Each condition's terms have values if the earlier ones hold.
void need_smooth(const Expr& e, const Expr& t, const Exprs& range, Subgoals& left) {
  if (e == t || !contains(e, t)) return require_shape(e.known(kReal));
  require_shape(!e.is(Kind::call) || e.is_among("sin cos tan atan sinh cosh tanh asinh erf erfc log"));
  for (const Expr& part : e.args()) need_smooth(part, t, range, left);
  if (e.is_call("tan")) left.need(relation("!=", cos(e[0]), 0), range);
  if (e.is_call("log") || (e.is(Kind::pow) && !e[1].is_integer())) left.need(above_zero(e[0], true), range);
  if (e.is(Kind::pow) && e[1].is_integer() && e[1].value() < 0) left.need(relation("!=", e[0], 0), range);
}

// gap(x) = gap(a) + (x - a)*gap'(t) for some t between a and x. The certificate is x, a new real symbol t, a, the side
// of a on which x lies (1 or -1), and perhaps a bound that x does not pass on that side.
Reduction by_mean_value(const Goal& goal, const Exprs& certificate) {
  Subgoals left(goal);
  const Expr gap = gap_to_show(goal.statement, "< <= > >=", left);
  require_shape(certificate.size() == 4 || certificate.size() == 5);
  const auto [x, t, a, side] = std::tuple(certificate[0], certificate[1], certificate[2], certificate[3]);
  require_shape(x.is(Kind::symbol) && left.is_new(t) && t.facts() == kReal && (side == 1 || side == -1));
  left.need_real(x);
  left.need_real(a);
  Exprs margins = {side * (t - a), side * (x - t)};
  if (certificate.size() == 5) {
    left.need_real(certificate[4]);
    left.need(above_zero(side * (certificate[4] - x), false));
    margins.push_back(side * (certificate[4] - t));
  }
  const Expr curve = substitute(gap, x, t);
  const Expr start = substitute(curve, t, a);
  const bool is_strict = goal.statement.is_among("< >");
  const bool must_rise = is_strict && start == 0;
  left.need(above_zero(side * (x - a), must_rise));
  left.need(above_zero(start, is_strict && !must_rise));
  need_smooth(curve, t, mapped(margins, [](const Expr& m) { return above_zero(m, false); }), left);
  left.need(above_zero(side * derivative(curve, t), must_rise),
            mapped(margins, [](const Expr& m) { return above_zero(m, true); }));
  return left.goals;
}

}  // namespace

std::vector<Rule> inequality_rules() {
  std::vector<Rule> rules = reasoning_rules();
  rules.insert(rules.end(), {{"signed terms", by_signed_terms},
                             {"signed factors", by_signed_factors},
                             {"nonzero multiple", by_nonzero_multiple},
                             {"assumed equations", by_assumed_equations},
                             {"mean value", by_mean_value},
                             {"line", by_line},
                             {"residues", by_residues}});
  return rules;
}

}  // namespace reckon
