#include "math/areas/solving/domain.h"

#include <set>

#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/methods/rounding.h"
#include "math/term/domain.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

std::set<Expr> domain_of(const Exprs& formulas) {
  std::set<Expr> conditions;
  for (const Expr& part : parts_where(list(formulas), &Expr::has_symbols)) {
    for (const Expr& condition : real_domain(part)) {
      if (condition.has_symbols() && decide(condition) != true) conditions.insert(condition);
    }
  }
  return conditions;
}

Exprs special_domain(const Expr& e) {
  if (!e.is_among(kWithSpecialDomain)) return {};
  const Expr& u = e.args().back();
  const auto off_poles = [](const Expr& v) {
    return Exprs{call("or", {relation(">", v, 0), relation("!=", sin(pi() * v), 0)})};
  };
  if (e.is_among("gamma digamma polygamma")) return off_poles(u);
  if (e.is_among("factorial harmonic")) return off_poles(u + 1);
  if (e.is_among("loggamma Ci Chi bessely besselk")) return {relation(">", u, 0)};
  if (e.is_among("Ei acsch")) return {relation("!=", u, 0)};
  if (e.is_call("zeta")) return {relation("!=", e[0], 1)};
  if (e.is_call("li")) return {relation(">=", u, 0), relation("!=", u, 1)};
  if (e.is_call("elliptic_k")) return {relation("<", u, 1)};
  if (e.is_call("acoth")) return {relation(">", abs(u), 1)};
  return {relation(">", u, 0), relation("<=", u, 1)};
}

Exprs own_domain(const Expr& e) {
  Exprs conditions = real_domain(e);
  if (e.is_call("mod")) return {relation("!=", e[1], 0)};
  if (!e.is(Kind::pow)) return conditions.empty() ? special_domain(e) : conditions;
  if (!e[1].known(kNonnegative) && !e[0].known(kNonzero)) {
    const Expr has_base = relation("!=", e[0], 0);
    conditions.push_back(e[1].known(kNegative) ? has_base : call("or", {has_base, relation(">=", e[1], 0)}));
  }
  if (!e[1].has_symbols() && !e[1].is_number() && acb_contains_int(enclose(e[1])) == 0)
    conditions.push_back(relation(">=", e[0], 0));
  return conditions;
}

Expr without_inverse_of_wave(const Expr& e, const Substitution& inside) {
  const bool undoes =
      (e.is_among("asin acos") && e[0].is_among("sin cos")) || (e.is_call("atan") && e[0].is_call("tan"));
  if (!undoes) return e;
  const Expr angle = e[0][0] + (e[0].is_call("cos") ? pi() / 2 : 0);
  const Expr place = substitute(angle, inside);
  const Expr turns = place.known(kReal) ? round_constants(call("floor", {place / pi() + rational(1, 2)})) : place;
  if (!turns.is_integer()) return e;
  const Expr principal = (e.is_call("atan") ? 1 : pow(-1, turns)) * (angle - turns * pi());
  return expand(e.is_call("acos") ? pi() / 2 - principal : principal);
}

}  // namespace

Expr without_inverses_of_waves(const Expr& e, const Substitution& inside) {
  if (!has_call(e, "asin acos atan")) return e;
  return rewrite_up(e, [&inside](const Expr& part) { return without_inverse_of_wave(part, inside); });
}

Expr with_remainders_as_floors(const Expr& e) {
  if (!has_call(e, "mod")) return e;
  return rewrite_up(e, [](const Expr& p) { return p.is_call("mod") ? p[0] - p[1] * call("floor", {p[0] / p[1]}) : p; });
}

Expr with_kinks_shown(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    const bool is_root = part.is(Kind::pow) && part[1].is_number() && part[1].value().get_den() == 2;
    return is_root ? pow(factored(part[0]), part[1]) : part;
  });
}

Exprs domain_conditions(const Expr& e, const Exprs& unknowns) {
  if (e.size() == 0 || std::ranges::none_of(unknowns, [&e](const Expr& x) { return contains(e, x); })) return {};
  if (e.is_call("piecewise")) {
    Exprs cases;
    bool is_restricted = false;
    for (const auto& [branch, taken] : branches_of(e)) {
      const Exprs own = domain_conditions(branch, unknowns);
      is_restricted = is_restricted || !own.empty();
      cases.push_back(call("and", {call("and", taken), call("and", own)}));
    }
    return is_restricted ? Exprs{call("or", cases)} : Exprs();
  }
  if (e.is_call("or")) return {};  // One side may hold where the other has no value.
  Exprs conditions;
  for (const Expr& part : e.args())
    std::ranges::copy(domain_conditions(part, unknowns), std::back_inserter(conditions));
  std::ranges::copy(own_domain(e), std::back_inserter(conditions));
  std::erase_if(conditions, [](const Expr& c) { return decide(c) == true; });
  // sqrt(x^2*u) has become abs(x)*sqrt(u), and is real at x = 0 whatever u is.
  for (const Expr& factor : e.is(Kind::mul) ? e.args() : Exprs()) {
    for (Expr& c : conditions) {
      if (factor.is_call("abs") && c.is_call(">=")) c = call("or", {c, equation(factor[0], 0)});
    }
  }
  return conditions;
}

std::vector<std::pair<Expr, Exprs>> branches_of(const Expr& choice) {
  if (choice.is_call("abs"))
    return {{choice[0], {relation(">=", choice[0], 0)}}, {-choice[0], {relation("<=", choice[0], 0)}}};
  std::vector<std::pair<Expr, Exprs>> branches;
  Exprs passed;
  for (const Expr& part : choice.args()) {
    if (is_condition(part)) {
      passed.push_back(part);
      continue;
    }
    branches.emplace_back(part, passed);
    if (!passed.empty()) passed.back() = call("not", {passed.back()});
    for (const Expr& other : choice.is_among("min max") ? choice.args() : Exprs()) {
      if (other != part) branches.back().second.push_back(relation(choice.is_call("min") ? "<=" : ">=", part, other));
    }
  }
  return branches;
}

Exprs cancelled_special_domain(const Expr& written, const std::function<Expr(const Expr&)>& value_of,
                               const Exprs& remaining) {
  // An op may bind a symbol, and a branch has a domain only where it is taken.
  if (written.is(Kind::call) && (written.head() == Head() || written.is_among("piecewise or"))) return {};
  Exprs conditions;
  for (const Expr& part : written.args())
    std::ranges::copy(cancelled_special_domain(part, value_of, remaining), std::back_inserter(conditions));
  if (!written.is_among(kWithSpecialDomain)) return conditions;
  const Expr value = value_of(written);
  if (!contains(list(remaining), value)) std::ranges::copy(special_domain(value), std::back_inserter(conditions));
  std::erase_if(conditions, [](const Expr& c) { return decide(c) == true; });
  return conditions;
}

Exprs hidden_domain(const Exprs& written, const Exprs& remaining) {
  Exprs hidden;
  std::ranges::set_difference(std::set(written.begin(), written.end()), domain_of(remaining),
                              std::back_inserter(hidden), std::less<>());
  return hidden;
}

}  // namespace reckon
