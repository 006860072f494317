#include "math/arith/critical.h"

#include <set>

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

Exprs own_critical_parts(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].is_integer() && e[1].value() > 0 ? Exprs{} : Exprs{e[0]};
  if (!e.is(Kind::call) || e.size() == 0 || e.is_list()) return {};
  if (is_relation(e)) return is_scalar(e[0]) && is_scalar(e[1]) && !e.has_infinity() ? Exprs{e[0] - e[1]} : Exprs{};
  const auto among = [&e](const Heads& heads) { return e.is_among(heads); };
  const Expr& u = e.args().back();
  const auto poles_of_gamma = [](const Expr& v) { return v.known(kNonnegative) ? v : sin(pi() * v); };
  if (among("beta")) return mapped(e.args(), poles_of_gamma);
  if (among("zeta") && e.size() == 2) return {e[0] - 1, poles_of_gamma(u)};
  if (among("appell_f1")) return {e[4] - 1, u - 1};
  if (among("loggamma")) return {poles_of_gamma(u)};
  if (among("acoth")) return {u - 1, u, u + 1};  // At 0 it has a value, but jumps.
  if (const Function* function = find_function(e); function != nullptr && !function->critical.empty())
    return formula(function->critical, {u}).args();
  // These depend on what is known of the argument, or on several arguments.
  if (among("gamma digamma polygamma")) return {poles_of_gamma(u)};
  if (among("elliptic_e") && e.size() == 1) return {u - 1};
  if (among("factorial harmonic") && !u.known(kNonnegative)) return {sin(pi() * u)};
  if (among("binomial") && !e[0].known(kNonnegative) && !e[1].known(kInteger)) return {sin(pi() * e[0])};
  if (among("lambertw") && !u.known(kNonnegative)) return {u + exp(-1)};
  if (among("besselj besseli") && !e[0].known(kInteger)) return {u};
  if (among("mod")) return {sin(pi() * e[0] / u)};
  if (among("atan2")) return {e[0] == 0 ? u : e[0]};
  Exprs gaps;
  for (size_t i = 0; among("min max") && i < e.size(); ++i) {
    for (size_t j = 0; j < i; ++j) gaps.push_back(e[i] - e[j]);
  }
  return gaps;
}

Expr local_form(const Expr& e, const Point& point) {
  if (is_relation(e)) {
    const Truth truth = holds(e, point);
    return truth == Truth::unknown ? e : boolean(truth == Truth::yes);
  }
  if (e.is_call("mod")) return e[0] - e[1] * local_form(call("floor", {e[0] / e[1]}), point);
  if (e.is_call("floor") || e.is_call("ceil")) {
    const Ball value = enclose(e, point);
    return acb_is_int(value) != 0 ? Expr(value.to_rational()) : e;
  }
  if (e.is_call("min") || e.is_call("max")) {
    const auto winner = std::ranges::find_if(e.args(), [&](const Expr& a) {
      return std::ranges::all_of(e.args(), [&](const Expr& b) {
        return holds(relation(e.is_call("min") ? "<=" : ">=", a - b, 0), point) == Truth::yes;
      });
    });
    return winner == e.args().end() ? e : *winner;
  }
  if (!e.is(Kind::call) || !e.is_among("abs sign heaviside cbrt")) return e;
  const Ball value = enclose(e[0], point);
  if (!value.is_real() || value.may_be_zero()) return e;
  const int sign = value.positive() ? 1 : -1;
  if (e.is_call("cbrt")) return sign * pow(sign * e[0], rational(1, 3));
  return e.is_call("abs") ? sign * e[0] : e.is_call("sign") ? sign : (sign + 1) / 2;
}

// The series has no value if a lower parameter is 0 or a negative whole number.
std::set<Expr> conditions_of_hyper(const Expr& answer, const Expr& question) {
  std::set<Expr> conditions;
  for (const Expr& series : parts_where(answer, [](const Expr& e) { return e.is_among("hyper appell_f1"); })) {
    const Expr row = series.is_call("hyper") ? series[1] : list({series[3]});
    for (const Expr& lower : contains(question, series.is_call("hyper") ? row : series) ? Exprs() : row.args()) {
      if (!lower.has_symbols()) continue;
      const Expr off_poles = relation("!=", sin(pi() * lower), 0);
      const Expr positive = lower.known(kReal) ? relation(">", lower, 0) : boolean(false);
      conditions.insert(lower.known(kInteger) ? positive : call("or", {positive, off_poles}));
    }
  }
  return conditions;
}

}  // namespace

Exprs critical_parts(const Expr& e, const Expr& x) {
  std::set<Expr> parts;
  for (const Expr& node :
       parts_where(e, [](const Expr& p) { return p.has_symbols() && (p.is(Kind::pow) || p.is(Kind::call)); })) {
    for (const Expr& part : own_critical_parts(node)) {
      for (const Expr& factor : factors_of(part)) {
        if (contains(factor, x) && !factor.known(kNonzero))
          parts.insert(factor.is(Kind::pow) && factor[1].is_number() ? factor[0] : factor);
      }
    }
  }
  return {parts.begin(), parts.end()};
}

bool has_branches(const Expr& e) {
  constexpr Heads kWithPolesAlone =
      "tan cot sec csc tanh coth sech csch gamma digamma polygamma factorial harmonic binomial beta zeta";
  if (!e.has_symbols()) return false;
  if (e.is(Kind::pow)) return !e[1].known(kInteger) && !e[0].known(kPositive) && e[0].has_symbols();
  if (!e.is(Kind::call) || e.is_list() || is_condition(e) || e.is_among(kWithPolesAlone)) return false;
  if (e.is_call("hyper")) return e[0].size() > e[1].size();
  return e.is_among("atan asinh arg piecewise") || !own_critical_parts(e).empty();
}

bool has_cut_in_plane(const Expr& e) {
  const auto is_complex = [](const Expr& x) { return !x.known(kReal); };
  return any_part(e, [&](const Expr& part) {
    return has_branches(part) &&
           std::ranges::any_of(
               part.args(),
               [&](const Expr& u) { return is_complex(u) && std::ranges::any_of(symbols_of(u), is_complex); }) &&
           !part.is_call("abs");
  });
}

Exprs sides_of_cuts(const Expr& e, const Expr& x) {
  Exprs sides;
  for (const Expr& part : x.known(kReal) && contains(e, imaginary_unit()) ? parts_where(e, has_branches) : Exprs()) {
    const Expr& u = part.is(Kind::pow) ? part[0] : part.args().back();
    if (part.is_call("abs") || !contains(u, x) || !contains(u, imaginary_unit())) continue;
    const Expr side = call(part.is_among("atan asinh acot") ? "re" : "im", {u});
    if (contains(side, x) && !side.known(kNonzero)) sides.push_back(side);
  }
  return sides;
}

Expr smooth_around(const Expr& e, const Expr& x, const Substitution& values) {
  if (!has_call(e, "abs sign heaviside cbrt floor ceil mod min max piecewise")) return e;
  const Precision working(512);
  const Point point = to_point(values);
  return rewrite_up(
      e, [&](const Expr& part) { return part.is(Kind::call) && contains(part, x) ? local_form(part, point) : part; });
}

std::set<Expr> denominator_factors(const Expr& e) {
  constexpr size_t kHeaviestFactored = 300;  // A longer one is taken whole, since factoring it may take seconds.
  std::set<Expr> factors;
  for (const Expr& power :
       parts_where(e, [](const Expr& p) { return p.is(Kind::pow) && p.has_symbols() && p[1].known(kNegative); })) {
    if (power[0].weight() > kHeaviestFactored) {
      factors.insert(power[0]);
      continue;
    }
    for (const auto& [base, exponent] : factorization(power[0]).factors) {
      if (exponent > 0)
        factors.insert(base.is(Kind::pow) && base[1].is_number() ? base[0] : base.is_call("abs") ? base[0] : base);
    }
  }
  return factors;
}

Expr nonzero(const Expr& factor) {
  if (factor.is_call("log")) return nonzero(factor[0] - 1);
  if (!factor.is(Kind::add) || factor.size() != 2) return relation("!=", factor, 0);
  const auto [coefficient, rest] = split_coefficient(factor[factor[0].has_symbols() ? 0 : 1]);
  return relation("!=", rest, rest - factor / coefficient);
}

Exprs nonzero_conditions(const Expr& answer, const Expr& question, const Exprs& variables, const Scope& scope) {
  const Exprs symbols = symbols_of(answer);
  if (std::ranges::all_of(symbols, [&](const Expr& s) { return std::ranges::count(variables, s) > 0; })) return {};
  return unless_refused([&] {
    const std::set<Expr> needed_anyway = denominator_factors(question);
    Exprs conditions;
    for (const Expr& factor : denominator_factors(answer)) {
      const bool on_variable = std::ranges::any_of(variables, [&factor](const Expr& x) { return contains(factor, x); });
      if (on_variable || !factor.has_symbols() || factor.known(kNonzero) || needed_anyway.contains(factor)) continue;
      const Expr condition = nonzero(factor);
      if (std::ranges::count(scope.assumptions, condition) == 0) conditions.push_back(condition);
    }
    for (const Expr& condition : conditions_of_hyper(answer, question)) {
      if (decide(condition) != true) conditions.push_back(condition);
    }
    return conditions;
  });
}

}  // namespace reckon
