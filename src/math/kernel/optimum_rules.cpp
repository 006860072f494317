#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/linear_system.h"
#include "math/kernel/optima.h"
#include "math/kernel/subgoals.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

// The parts that the three statements share. Their arguments are the variables, the constraints, and the rest.
struct Region {
  explicit Region(const Goal& goal) {
    const Expr& e = goal.statement;
    require_shape(e.size() >= 2 && e[0].is_list() && e[1].is_list() && is_plain_term(e[1]));
    variables = e[0].args();
    constraints = e[1].args();
    const std::set<Expr> own(variables.begin(), variables.end());
    const auto is_real_symbol = [](const Expr& x) { return x.is(Kind::symbol) && x.known(kReal); };
    require_shape(own.size() == variables.size() && std::ranges::all_of(variables, is_real_symbol) &&
                  std::ranges::all_of(constraints, is_condition));
    const auto is_variable = [&own](const Expr& part) { return part.is(Kind::symbol) && own.contains(part); };
    require_shape(e.size() == 2 ||
                  (e.size() == 5 && is_scalar(e[2]) && is_plain_term(e[2]) && e[3].is_list() &&
                   e[3].size() == variables.size() && is_scalar(e[4]) && !any_part(list({e[3], e[4]}), is_variable)));
    std::ranges::copy_if(goal.hypotheses, std::back_inserter(outside),
                         [&](const Expr& known) { return !any_part(known, is_variable); });
    const auto is_parameter = [&](const Expr& part) { return part.is(Kind::symbol) && !own.contains(part); };
    if (!outside.empty() && !any_part(e, is_parameter)) outside.clear();
  }

  Substitution at(const Exprs& place) const {
    Substitution values;
    for (size_t j = 0; j < variables.size(); ++j) values.emplace(variables[j], place[j]);
    return values;
  }
  Goal throughout(const Expr& statement) const { return {statement, Scope{constraints}.assuming(outside).assumptions}; }

  Exprs variables;
  Exprs constraints;
  Exprs outside;  // The hypotheses on the parameters.
};

std::optional<ScaledVector> as_rationals(const Exprs& terms) {
  if (!std::ranges::all_of(terms, &Expr::is_number)) return std::nullopt;
  std::vector<Rational> values;
  for (const Expr& term : terms) values.push_back(term.value());
  return ScaledVector(values);
}

// The conditions that are left, once each linear one in rational numbers is seen to hold at the place, or far enough
// along the heading from there. That is far quicker than substitution.
Exprs unsettled(Exprs conditions, const Region& region, const Exprs& place, const Exprs& heading) {
  const std::optional<ScaledVector> point = as_rationals(place);
  const std::optional<ScaledVector> direction = as_rationals(heading);
  if (!point || !direction) return conditions;
  LinearSystem system(region.variables);
  std::erase_if(conditions, [&](const Expr& condition) {
    const std::optional<LinearRow> row = system.row_of(condition);
    if (!row || (!row->form.empty() && row->form.back().first >= place.size())) return false;
    const Integer slope = direction->dot(row->form);
    require_shape(slope == 0 ? row->holds_at(*point) : slope > 0 && row->sense != RowSense::equal);
    return true;
  });
  return conditions;
}

Reduction by_value_and_bound(const Goal& goal, const Exprs& /*certificate*/) {
  const Region region(goal);
  require_shape(goal.statement.size() == 5);
  const auto [f, place, value] = std::tuple(goal.statement[2], goal.statement[3].args(), goal.statement[4]);
  Exprs asked = region.constraints;
  asked.push_back(equation(f, value));
  const Substitution there = region.at(place);
  asked = mapped(unsettled(asked, region, place, Exprs(place.size())),
                 [&there](const Expr& c) { return substitute(c, there); });
  Subgoals left({list({goal.statement[3], value, list(asked)}), region.outside});
  left.need_real(value);
  for (size_t j = 0; j < place.size(); ++j) {
    left.need_value(place[j]);
    for (const Expr& condition : conditions_for(region.variables[j].facts(), place[j])) left.need(condition);
  }
  for (const Expr& condition : asked) {
    for (const Expr& comparison : parts_where(condition, is_relation)) {
      for (const Expr& side : comparison.args()) left.need_value(side);
    }
    left.need(condition);
  }
  left.goals.push_back(region.throughout(relation(">=", f, value)));
  return left.goals;
}

struct LeadingTerm {
  Expr coefficient;  // It has a known sign, or is 0 if the whole term is.
  long degree = 0;

  int sign() const { return coefficient == 0 ? 0 : coefficient.known(kPositive) ? 1 : -1; }
};

LeadingTerm leading_term(const Expr& e, const Expr& t);

// For all large whole t. The term tends to a rational number, or is a polynomial that moves in whole steps.
Expr floor_at_last(const Expr& u, const Expr& t) {
  if (const std::optional<Exprs> all = coefficients(u, t); all && all->size() > 1) {
    require_shape(all->front().is_number() &&
                  std::all_of(all->begin() + 1, all->end(), std::mem_fn(&Expr::is_integer)));
    return u - all->front() + floor_of(all->front().value());
  }
  const Expr limit = limit_of_ratio(u, t);
  require_shape(limit.is_number());
  return limit.is_integer() && leading_term(u - limit, t).sign() < 0 ? limit - 1 : Expr(floor_of(limit.value()));
}

LeadingTerm leading_term(const Expr& e, const Expr& t) {
  const Expr smooth = rewrite_up(e, [&t](const Expr& part) {
    if (part.is_call("floor") && part.size() == 1) return floor_at_last(part[0], t);
    if (part.is_call("ceil") && part.size() == 1) return -floor_at_last(-part[0], t);
    if (part.is_call("mod") && part.size() == 2 && part[1].is_number() && part[1] != 0)
      return part[0] - part[1] * floor_at_last(part[0] / part[1], t);
    if (part.is_call("abs")) return leading_term(part[0], t).sign() * part[0];
    if (!part.is_among("min max")) return part;
    const auto is_below = [&t](const Expr& a, const Expr& b) { return leading_term(a - b, t).sign() < 0; };
    return part.is_call("min") ? std::ranges::min(part.args(), is_below) : std::ranges::max(part.args(), is_below);
  });
  require_shape(is_plain_term(smooth));
  const auto [above, below] = numerator_and_denominator(smooth);
  const std::optional<Exprs> top = coefficients(above, t);
  const std::optional<Exprs> bottom = coefficients(below, t);
  require_shape(top && bottom && !bottom->empty());
  for (const Exprs& all : {*top, *bottom}) {
    require_shape(std::ranges::all_of(all, [](const Expr& c) { return !c.has_symbols() && c.known(kReal); }) &&
                  (all.empty() || all.back().known(kPositive) || all.back().known(kNegative)));
  }
  if (top->empty()) return {0};
  const Expr coefficient = top->back() / bottom->back();
  require_shape(coefficient.known(kPositive) || coefficient.known(kNegative));
  return {coefficient, std::ssize(*top) - std::ssize(*bottom)};
}

bool holds_at_last(const Expr& condition, const Expr& t) {
  const auto holds = [&t](const Expr& part) { return holds_at_last(part, t); };
  if (condition.is_call("and")) return std::ranges::all_of(condition.args(), holds);
  if (condition.is_call("or")) return std::ranges::any_of(condition.args(), holds);
  if (!is_relation(condition)) return condition.is_constant("true");
  if (!condition[1].is_number()) leading_term(condition[1], t);  // Each side is real, and not just their difference.
  return decide(relation(condition.name(), leading_term(condition[0] - condition[1], t).sign(), 0)) == true;
}

Reduction by_way_to_limit(const Goal& goal, const Exprs& certificate) {
  const Region region(goal);
  require_shape(goal.statement.size() == 5 && certificate.size() == 2 && certificate[0].is(Kind::symbol) &&
                certificate[1].is_list() && certificate[1].size() == region.variables.size());
  const auto [f, place, value] = std::tuple(goal.statement[2], goal.statement[3], goal.statement[4]);
  const Expr t = fresh_symbol(kPositive);
  const Exprs way = substitute(certificate[1], certificate[0], t).args();
  Exprs asked = region.constraints;
  for (size_t j = 0; j < way.size(); ++j) {
    require_shape(is_scalar(way[j]) && limit_of_ratio(way[j], t) == place[j]);
    std::ranges::copy(sign_conditions(region.variables[j]), std::back_inserter(asked));
    if (!region.variables[j].known(kInteger)) continue;
    const std::optional<Exprs> all = coefficients(way[j], t);
    require_shape(all && std::ranges::all_of(*all, &Expr::is_integer));
  }
  const Exprs heading = mapped(way, [&t](const Expr& e) { return derivative(e, t); });
  if (as_rationals(heading)) asked = unsettled(asked, region, substitute(list(way), t, 0).args(), heading);
  const Substitution on_way = region.at(way);
  require_shape(std::ranges::all_of(asked, [&](const Expr& c) { return holds_at_last(substitute(c, on_way), t); }) &&
                limit_of_ratio(substitute(f, on_way), t) == value && value != infinity());
  return is_infinite(value) ? Goals() : Goals{region.throughout(relation(">", f, value))};
}

Reduction by_failing_constraint(const Goal& goal, const Exprs& /*certificate*/) {
  const Region region(goal);
  return Goals{{call("not", {call("and", region.constraints)}), region.outside}};
}

Expr excess_in(const Expr& relation) {
  return relation.is_among("< <=") ? relation[1] - relation[0] : relation[0] - relation[1];
}

// The goal is an ordering that is not strict. The certificate has pairs of a weight and a relation, whose products add
// up to the difference of the goal's sides. With constraints and squares as the relations, this is Lagrangian duality.
// A relation is left with the hypotheses that have no further symbol.
Reduction by_weighted_relations(const Goal& goal, const Exprs& certificate) {
  require_shape(goal.statement.is_among("<= >=") && is_plain_term(goal.statement));
  Subgoals left(goal);
  left.need_real(goal.statement[1]);
  Exprs products;
  for (const Expr& pair : certificate) {
    require_shape(pair.is_list() && pair.size() == 2 && pair[1].is_among("= < <= > >="));
    for (const Expr& term : {pair[0], pair[1][0], pair[1][1]}) left.need_value(term);
    if (!pair[1].is_call("=")) left.need(relation(">=", pair[0], 0));
    products.push_back(pair[0] * excess_in(pair[1]));
    if (std::ranges::count(goal.hypotheses, pair[1]) > 0) continue;
    left.need(pair[1]);
    const Exprs own = symbols_of(pair[1]);
    std::erase_if(left.goals.back().hypotheses, [&own](const Expr& known) {
      return std::ranges::any_of(symbols_of(known), [&own](const Expr& x) { return std::ranges::count(own, x) == 0; });
    });
  }
  left.need(equation(excess_in(goal.statement), add(products)));
  return left.goals;
}

// The logarithm is concave on the positive numbers.
Reduction by_concave_logarithm(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 2 && goal.statement == tangent_of_logarithm(certificate[0], certificate[1]));
  Subgoals left(goal);
  for (const Expr& term : certificate) left.need_value(term);
  left.need(relation(">", certificate[0], 0));
  for (const Expr& factor : factors_of(certificate[1])) {
    const auto [base, exponent] = base_and_exponent(factor);
    left.need_real(exponent);
    left.need(relation(">", base, 0));
  }
  return left.goals;
}

}  // namespace

Expr is_least_value(const Expr& f, const Exprs& variables, const Exprs& constraints, const Exprs& place,
                    const Expr& value) {
  return predicate("least value", {list(variables), list(constraints), f, list(place), value});
}

Expr is_infimum(const Expr& f, const Exprs& variables, const Exprs& constraints, const Exprs& place,
                const Expr& value) {
  return predicate("infimum", {list(variables), list(constraints), f, list(place), value});
}

Expr has_no_point(const Exprs& variables, const Exprs& constraints) {
  return predicate("no point", {list(variables), list(constraints)});
}

Expr tangent_of_logarithm(const Expr& u, const Expr& v) {
  const Exprs logarithms = mapped(factors_of(v), [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return exponent * log(base);
  });
  return relation("<=", log(u), add(logarithms) + u / v - 1);
}

Exprs sign_conditions(const Expr& variable) {
  return conditions_for(variable.facts() & ~(kInteger & ~kReal), Expr::symbol(variable.name()));
}

Expr limit_of_ratio(const Expr& e, const Expr& t) {
  const LeadingTerm leading = leading_term(e, t);
  return leading.degree > 0 ? leading.sign() * infinity() : leading.degree == 0 ? leading.coefficient : 0;
}

std::vector<Rule> optimum_rules() {
  return {{"?least value", by_value_and_bound},    {"?infimum", by_way_to_limit},
          {"?no point", by_failing_constraint},    {"linear duality", by_linear_duality},
          {"weighted sum", by_weighted_relations}, {"tangent of log", by_concave_logarithm}};
}

}  // namespace reckon
