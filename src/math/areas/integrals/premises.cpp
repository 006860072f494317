#include "math/areas/integrals/premises.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/kernel/calculus.h"
#include "math/methods/decide.h"
#include "math/term/domain.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/impulse.h"

namespace reckon {
namespace {

constexpr long kMostPolesExcluded = 4;  // Of gamma, one by one. A longer list reads worse than keeping to their right.

bool has_facts(Facts facts, Facts wanted) { return (facts & wanted) == wanted; }

bool is_never_zero(const Expr& e) {
  if (e.known(kNonzero) || e.is_among("gamma factorial")) return true;
  const auto parts = e.is(Kind::add) && contains(e, imaginary_unit()) ? real_and_imaginary(e) : std::nullopt;
  return parts && (parts->first.known(kNonzero) || parts->second.known(kNonzero));
}

// As it reads best: a < 49 for 49 - a.
Expr with_sign(const Expr& e, int sign) {
  for (const Expr& symbol : symbols_of(e)) {
    const auto line = slope_and_offset(e, symbol);
    if (!line || line->first.has_symbols() || !line->first.known(kReal | kNonzero)) continue;
    return relation((sign > 0) == line->first.known(kPositive) ? ">" : "<", symbol,
                    expand(-line->second / line->first));
  }
  return relation(sign > 0 ? ">" : "<", e, 0);
}

// Of the same sign as the real term e, if that is a multiple of a logarithm, an exponential or a root, plus a constant.
std::optional<Expr> with_rising_function_undone(const Expr& e) {
  const std::map<Expr, Expr> terms = collect_terms(e, symbols_of(e));
  const auto& [rising, size] = *terms.rbegin();
  if (terms.size() != 1 + terms.count(1) || !size.known(kReal | kNonzero)) return std::nullopt;
  const Expr level = terms.contains(1) ? -terms.at(1) / size : 0;
  if (rising.is_call("log")) return size * (rising[0] - exp(level));
  if (!rising.is(Kind::pow) || !level.known(kPositive)) return std::nullopt;
  if (rising.is_exp()) return size * (rising[1] - log(level));
  const bool is_root = rising[1].is_number() && !rising[1].is_integer() && rising[1].known(kPositive);
  return is_root ? std::optional(size * (rising[0] - pow(level, 1 / rising[1]))) : std::nullopt;
}

bool is_real_call(const Expr& e, const std::function<int(const Expr&)>& sign_of_part) {
  const Function* function = find_function(e);
  if (function == nullptr || e.is_among("piecewise root_of")) return false;
  const Expr& u = e.args().back();
  if (e.is_call("hyper")) return !contains(e, imaginary_unit()) && sign_of_part(1 - u) > 0;
  if (Expr::node(Kind::call, mapped(e.args(), [](const Expr&) { return fresh_symbol(); }), e.name()).known(kReal))
    return true;
  if (const Exprs domain = real_domain(e); !domain.empty())
    return std::ranges::all_of(domain, [&](const Expr& c) { return c.is_call("!=") || sign_of_part(c[0]) > 0; });
  if (e.is_call("lambertw")) return e.size() == 1 && sign_of_part(u + exp(-1)) > 0;
  if (e.is_among("besselj besseli")) return e[0].known(kInteger) || sign_of_part(u) > 0;
  switch (function->cut) {
    case Cut::none:
      return true;
    case Cut::up_to_zero:
      return sign_of_part(u) > 0;
    case Cut::up_to_one:
      return sign_of_part(u - 1) > 0;
    case Cut::from_one:
      return sign_of_part(1 - u) > 0;
    default:
      return false;
  }
}

// The argument at whose whole values from 0 down a function has poles.
Exprs arguments_of_gamma_kind(const Expr& e) {
  if (e.is_among("gamma loggamma digamma polygamma")) return {e.args().back()};
  if (e.is_among("factorial harmonic")) return {e[0] + 1};
  if (e.is_call("lowergamma")) return {e[0]};
  if (e.is_call("hyper")) return e[1].args();
  return e.is_call("beta") ? e.args() : Exprs();
}

}  // namespace

void decline_case() { fail(Fault::unable, "No closed form was derived. Try 'assume', or give values with 'vars'."); }

bool is_plainly_implied(const Expr& condition, const Scope& scope) {
  if (std::ranges::count(scope.assumptions, condition) > 0 || decide(condition) == true) return true;
  if (!is_relation(condition) || condition.is_call("=") || condition.has_infinity()) return false;
  const Facts wanted = condition.is_call("!=") ? kNonzero : condition.is_among("< >") ? kPositive : kNonnegative;
  const Expr gap = (condition.is_among("< <=") ? -1 : 1) * (condition[0] - condition[1]);
  if (has_facts(proved_facts(gap, scope), wanted)) return true;
  // A bound is mostly on a symbol itself, and is seen only at the same scale.
  return !scope.assumptions.empty() && std::ranges::any_of(symbols_of(gap), [&](const Expr& symbol) {
    const auto line = slope_and_offset(gap, symbol);
    return line && !line->first.has_symbols() && line->first.known(kReal | kNonzero) && abs(line->first) != 1 &&
           has_facts(proved_facts(expand(gap / abs(line->first)), scope), wanted);
  });
}

bool is_implied(const Expr& condition, const Scope& scope) {
  if (is_plainly_implied(condition, scope)) return true;
  if (!condition.has_symbols() || decide(condition) == false) return false;
  const Expr opposite = call("not", {condition});
  if (is_plainly_implied(opposite, scope)) return false;
  // A counterexample spares the loading of a solver.
  return sample_values(symbols_of(condition), 1, scope.assuming({opposite})).empty() &&
         follows(condition, scope) == Truth::yes;
}

bool is_real_by_signs(const Expr& e, const std::function<int(const Expr&)>& sign_of_part) {
  if (e.known(kReal)) return true;
  const auto is_real = [&](const Expr& part) { return part.is_list() || is_real_by_signs(part, sign_of_part); };
  if (e.size() == 0 || !is_scalar(e) || e.is_among("piecewise root_of") || !std::ranges::all_of(e.args(), is_real))
    return false;
  if (e.is(Kind::pow)) return e[1].known(kInteger) || sign_of_part(e[0]) > 0;
  return !e.is(Kind::call) || is_real_call(e, sign_of_part);
}

bool CasePremises::is_real(const Expr& e) {
  return is_real_by_signs(e, [this](const Expr& part) { return sign(part); });
}

int CasePremises::sign(const Expr& e) {
  if (e.known(kPositive) || e.known(kNegative) || e == 0) return e == 0 ? 0 : e.known(kPositive) ? 1 : -1;
  if (!e.has_symbols()) {
    if (const std::optional<int> known = sign_of(e, scope_)) return *known;
    decline_case();
  }
  if (!is_real(e)) decline_case();
  const Factorization parts = factorization(e);
  if (!std::ranges::all_of(parts.factors, [this](const auto& factor) { return is_real(factor.first); }))
    return sign_of_factor(e);
  int product = sgn(parts.unit.value());
  for (const auto& [factor, exponent] : parts.factors) {
    if (exponent % 2 != 0) {
      product *= factor.has_symbols() ? sign_of_factor(factor) : sign(factor);
    } else if (exponent > 0) {
      need_nonzero(factor);
    }
  }
  return product;
}

int CasePremises::sign_of_factor(const Expr& factor) {
  if (factor.known(kPositive) || factor.known(kNegative)) return factor.known(kPositive) ? 1 : -1;
  if (large_ && contains(factor, *large_)) {
    if (const auto c = coefficients(factor, *large_); c && !c->empty()) return sign(c->back());
    const auto in_the_end = [&factor](Germs& germs) { return std::optional(Expr(germs.sign(factor))); };
    return sign(pick(in_each_case(to_infinity(*large_), scope_, in_the_end)).outcome);
  }
  if (factor.is(Kind::pow) && !factor[1].known(kInteger) && sign(factor[0]) > 0) return 1;
  if (const std::optional<Expr> plain = with_rising_function_undone(factor)) return sign(*plain);
  if (factor.is_among("atan sinh tanh asinh erf sign")) return sign(factor[0]);
  if (factor.is_call("abs")) {
    need_nonzero(factor[0]);
    return 1;
  }
  for (const auto implied : {is_plainly_implied, is_implied}) {
    for (const int each : {1, -1}) {
      if (implied(with_sign(factor, each), scope_)) return each;
    }
  }
  if (is_zero(factor, scope_) == Truth::yes) return 0;
  OpenSign open;
  for (const int each : {1, -1}) {
    const Expr condition = with_sign(factor, each);
    if (!is_implied(call("not", {condition}), scope_)) open.alternatives.push_back(condition);
  }
  throw OpenSign(std::move(open));
}

bool CasePremises::holds(const Expr& condition) {
  if (const std::optional<bool> known = decide(condition)) return *known;
  const auto part_holds = [this](const Expr& part) { return holds(part); };
  if (condition.is_call("or")) return std::ranges::any_of(condition.args(), part_holds);
  if (condition.is_call("and")) {
    Exprs parts = condition.args();  // Those that only add a condition come last, since the others may fail.
    std::ranges::stable_partition(parts, [](const Expr& part) { return !part.is_call("!="); });
    return std::ranges::all_of(parts, part_holds);
  }
  if (!is_relation(condition)) decline_case();
  const Expr gap = condition[0] - condition[1];
  if (condition.is_among("= !=")) {
    const bool are_equal = is_zero(gap, scope_) == Truth::yes;
    if (!are_equal) need_nonzero(gap);
    return are_equal == condition.is_call("=");
  }
  if (is_plainly_implied(condition, scope_)) return true;
  const int found = sign(gap);
  return found == 0 ? condition.is_among("<= >=") : (found > 0) == condition.is_among("> >=");
}

void CasePremises::need_positive(const Expr& e) {
  if (sign(e) != 1) decline_case();
}

void CasePremises::need_nonzero(const Expr& e) {
  if (e.known(kNonzero)) return;
  if (!e.has_symbols()) {
    if (is_zero(e, scope_) != Truth::no) decline_case();
    return;
  }
  for (const Expr& factor : denominator_factors(1 / e)) {
    if (!factor.has_symbols() || is_never_zero(factor)) continue;
    if (factor.is(Kind::pow)) {
      need_nonzero(factor[0]);
    } else if (large_ && contains(factor, *large_)) {
      const auto c = coefficients(factor, *large_);
      if (c && std::ranges::none_of(*c, [](const Expr& each) { return each.known(kNonzero); })) need_nonzero(c->back());
    } else if (const Expr condition = nonzero(factor); !is_plainly_implied(condition, scope_)) {
      scope_.assumptions.push_back(condition);
    }
  }
}

void CasePremises::need_no_pole_of_gamma(const Expr& u, bool may_be_left_open) {
  if (!u.has_symbols() || contains(u, imaginary_unit())) return;
  const Expr real_part = is_real(u) ? u : call("re", {u});
  for (long count = 0; count <= kMostPolesExcluded; ++count) {
    if (!is_implied(relation(">", real_part + count, 0), scope_)) continue;
    for (long pole = 0; pole < count; ++pole) need_nonzero(u + pole);
    return;
  }
  if (!may_be_left_open) need_positive(real_part);
}

void CasePremises::need_value(const Expr& e, const Expr& given, const Expr& x) {
  if (symbols_except(e, x).empty()) return;
  const Expr all = with_hidden_divisors(e, x);
  const std::set<Expr> needed_anyway = denominator_factors(with_hidden_divisors(given, x));
  for (const Expr& factor : denominator_factors(all)) {
    if (factor.has_symbols() && !contains(factor, x) && !needed_anyway.contains(factor)) need_nonzero(factor);
  }
  for (const Expr& power : parts_where(e, [](const Expr& p) { return p.is(Kind::pow) && p[1].has_symbols(); })) {
    if (!contains(power, x) && power[0].has_symbols() && !contains(given, power) &&
        !is_plainly_implied(relation(">=", power[1], 0), scope_))
      need_nonzero(power[0]);
  }
  for (const Expr& part : parts_where(e, [](const Expr& p) { return p.is(Kind::call) && p.has_symbols(); })) {
    if (contains(given, part) || is_impulse(part) || !is_scalar(part)) continue;
    // Below a fraction bar a pole only makes a 0, where the formula is still the limit.
    const bool only_divides = !contains(substitute(e, 1 / part, fresh_symbol()), part);
    for (const Expr& u : arguments_of_gamma_kind(part)) {
      if (!contains(u, x)) need_no_pole_of_gamma(u, only_divides);
    }
    if (contains(part, x) || !part.is_among("zeta tan cot sec csc coth csch")) continue;
    need_nonzero(part.is_call("zeta")       ? part[0] - 1
                 : part.is_among("tan sec") ? cos(part[0])
                 : part.is_among("cot csc") ? sin(part[0])
                                            : part[0]);
  }
}

}  // namespace reckon
