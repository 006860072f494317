#include "math/areas/claims/proof.h"

#include "base/scoped.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kMostResidues = 200'000;

bool shows(Facts facts, bool strict) {
  return (facts & (strict ? kPositive : kNonnegative)) == (strict ? kPositive : kNonnegative);
}

// a*x^2 + b*x + c >= 0 if a > 0 and 4*a*c - b^2 >= 0, where x may itself be a square or any real kernel.
bool is_nonnegative(const Expr& e, bool strict, const Scope& scope, int depth = 0) {
  if (shows(proved_facts(e, scope), strict)) return true;
  if (depth > 6 || !e.has_symbols() || e.weight() > 2000) return false;
  const Factorization parts = factorization(e);
  if (parts.factors.size() > 1 || (parts.factors.size() == 1 && parts.factors[0].second != 1)) {
    int sign = parts.unit.known(kNegative) ? -1 : 1;
    for (const auto& [base, exponent] : parts.factors) {
      if (exponent % 2 == 0 && base.known(kReal) && (!strict || exponent < 0)) continue;
      if (is_nonnegative(base, strict && exponent > 0, scope, depth + 1)) continue;
      if (!is_nonnegative(-base, strict && exponent > 0, scope, depth + 1)) return false;
      sign = -sign;
    }
    return sign > 0;
  }
  for (const Expr& x : symbols_of(e)) {
    Exprs c = x.known(kReal) ? coefficients(e, x).value_or(Exprs()) : Exprs();
    if (c.size() == 5 && c[1] == 0 && c[3] == 0) c = {c[0], c[2], c[4]};
    if (c.size() != 3 || !c[1].known(kReal) || !is_nonnegative(c[2], true, scope, depth + 1)) continue;
    if (is_nonnegative(expand(4 * c[0] * c[2] - c[1] * c[1]), strict, scope, depth + 1)) return true;
  }
  // Positive symbols are squares, which clears their square roots.
  Substitution squares;
  for (const Expr& x : symbols_of(e)) {
    if (x.known(kNonnegative) && contains(e, sqrt(x))) squares[x] = pow(fresh_symbol(x.facts() & kPositive), 2);
  }
  return !squares.empty() && is_nonnegative(substitute(e, squares), strict, scope, depth + 1);
}

// Sines and cosines lie in [-1, 1], so a sum that is linear in them is least at a corner.
bool is_nonnegative_by_bounds(const Expr& e, bool strict, const Scope& scope) {
  Exprs worst;
  for (const Expr& term : terms_of(e)) {
    const auto [coefficient, rest] = split_coefficient(term);
    const auto [base, exponent] = base_and_exponent(rest);
    const bool bounded = (base.is_call("sin") || base.is_call("cos") || base.is_call("tanh")) && base[0].known(kReal) &&
                         exponent.is_integer() && exponent.value() > 0;
    worst.push_back(bounded && !term.known(kNonnegative) ? -abs(Expr(coefficient)) : term);
  }
  return is_nonnegative(add(worst), strict, scope);
}

// A function that is convex, or monotonic, on the allowed side of a point where it starts right.
bool is_nonnegative_by_slopes(const Expr& e, bool strict, const Scope& scope, int depth = 0) {
  if (is_nonnegative_by_bounds(e, strict, scope)) return true;
  const Exprs symbols = symbols_of(e);
  if (symbols.size() != 1 || depth > 3 || !symbols[0].known(kReal) || !e.known(kReal)) return false;
  const Expr& x = symbols[0];
  const bool smooth = !any_part(e, [](const Expr& part) {
    if (part.is(Kind::pow)) return !(part[1].is_integer() && part[1].value() > 0) && !part[0].known(kPositive);
    return part.is(Kind::call) && !(part.is_call("log") && part[0].known(kPositive)) &&
           !has_call(Expr::node(Kind::call, {}, part.name()), "sin cos atan sinh cosh tanh erf");
  });
  const bool has_gap = x.known(kNonzero) && !x.known(kPositive) && !x.known(kNegative);
  if (!smooth || has_gap) return false;
  const Expr slope = derivative(e, x);
  const auto at = [&x, &scope](const Expr& f, int place) {
    return unless_refused([&] { return sign_of(substitute(f, x, place), scope); });
  };
  if (x.known(kNonnegative) && at(e, 0).value_or(-1) >= 0 &&
      is_nonnegative_by_slopes(slope, strict && at(e, 0) == 0, scope, depth + 1)) {
    return !strict || at(e, 0) == 1 || x.known(kPositive);
  }
  for (const int place : {0, 1}) {
    if (place == 0 && x.known(kNonzero)) continue;
    if (at(slope, place) == 0 && at(e, place).value_or(-1) >= (strict ? 1 : 0) &&
        is_nonnegative_by_slopes(derivative(slope, x), false, scope, depth + 2))
      return true;
  }
  return false;
}

// For one symbol: the set where the claim fails, found exactly, is empty.
bool fails_nowhere(const Expr& claim, const Scope& scope) {
  const Exprs symbols = symbols_of(claim);
  if (symbols.size() != 1 || !symbols[0].known(kReal) || has_call(claim, "mod is_prime") || has_call(claim, kCircular))
    return false;
  const Expr& x = symbols[0];
  const Expr plain = Expr::symbol(x.name());
  Exprs conditions = {call("not", {claim})};
  if (x.known(kNonnegative) || x.known(kNonpositive))
    conditions.push_back(relation(x.known(kNonnegative) ? ">=" : "<=", plain, 0));
  if (x.known(kNonzero)) conditions.push_back(relation("!=", plain, 0));
  for (const Expr& assumption : scope.assumptions) {
    if (symbols_of(assumption) == symbols && !has_call(assumption, "mod")) conditions.push_back(assumption);
  }
  const Scope inner = scope.with_assumptions({});
  const Expr failing = substitute(call("and", conditions), x, plain);
  const bool algebraic = !any_part(failing, [](const Expr& e) {
    return e.has_symbols() && is_scalar(e) &&
           (e.is(Kind::call) ? !e.is_call("abs") : e.is(Kind::pow) && !e[1].is_integer());
  });
  if (!algebraic && is_relation(claim) && claim.name() == "=")
    return false;  // Equations may fail on whole stretches of complex values.
  // Where a side is not real, neither the claim nor its negation holds.
  for (const Expr& link : parts_where(claim, is_relation)) {
    if (!link[0].known(kReal) || !link[1].known(kReal)) return false;
  }
  const Region region = solve_condition(failing, plain, inner);
  return region.complete && region.condition == boolean(false);
}

// How far a symbol must run before mod(e, m) has shown every value: polynomials repeat after m times their
// denominators, and powers of a fixed base after a short lead-in.
std::optional<Integer> residue_range(const Expr& e, const Integer& m, const Expr& n) {
  Integer period = 1;
  Integer scale = 1;
  bool has_powers = false;
  for (const Expr& term : terms_of(expand(e))) {
    scale = lcm(scale, split_coefficient(term).first.get_den());
    for (const Expr& factor : factors_of(split_coefficient(term).second)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const bool monomial = factor == 1 || (base.is(Kind::symbol) && exponent.is_integer() && exponent.value() > 0);
      const bool power = base.is_integer() && exponent.known(kInteger) && is_polynomial(exponent, n) &&
                         (exponent.known(kNonnegative) || base == -1 || n.known(kPositive));
      if (!monomial && (!power || coefficients(exponent, n).value_or(Exprs(3)).size() > 2)) return std::nullopt;
      has_powers = has_powers || (!monomial && contains(exponent, n));
    }
  }
  const Integer modulus = m * scale;
  if (modulus > kMostResidues) return std::nullopt;
  for (Integer k = 2; has_powers && k < modulus; ++k) period += gcd(k, modulus) == 1 ? 1 : 0;
  return Integer(lcm(period, modulus)) + (has_powers ? 2 + mpz_sizeinbase(modulus.get_mpz_t(), 2) : 0);
}

bool holds_for_all_residues(const Expr& claim, LegacyEvaluator& evaluator, const Scope& scope) {
  const Exprs residues =
      parts_where(list({claim, list(scope.assumptions)}), [](const Expr& e) { return e.is_call("mod"); });
  const Exprs symbols = symbols_of(claim);
  const auto outside = [](const Expr& e) {
    return rewrite_down(e,
                        [](const Expr& p) { return p.is_call("mod") ? std::optional(Expr::text("")) : std::nullopt; });
  };
  if (residues.empty() || !is_relation(claim) ||
      any_part(claim, [](const Expr& e) { return e.is_call("mod") && has_call(e[0], "mod"); }))
    return false;
  for (const Expr& side : claim.args()) {
    if (side.has_symbols() && !side.is_call("mod")) return false;
  }
  // Only assumptions that are themselves periodic may excuse a residue.
  Exprs periodic = scope.assumptions;
  std::erase_if(periodic,
                [&](const Expr& e) { return !is_relation(e) || !e[0].is_call("mod") || outside(e).has_symbols(); });
  const Scope inner = scope.with_assumptions(periodic);
  std::vector<Substitution> points = {{}};
  for (const Expr& n : symbols) {
    Integer range = 1;
    for (const Expr& residue : residues) {
      const auto own = residue[1].is_integer() && residue[1].value() > 0 && n.known(kInteger)
                           ? residue_range(residue[0], residue[1].integer(), n)
                           : std::nullopt;
      if (!own) return false;
      range = range * *own + 1;
    }
    if (range * points.size() > kMostResidues) return false;
    std::vector<Substitution> wider;
    for (const Substitution& point : points) {
      for (long k = 0; k < range; ++k)
        wider.emplace_back(point)[n] = n.known(kNonpositive) ? -k - 1 : k + (n.known(kNonzero) ? 1 : 0);
    }
    points = wider;
  }
  return std::ranges::all_of(points, [&](const Substitution& p) {
    return !is_allowed(p, inner) || truth_at(claim, p, evaluator.question, inner) == Truth::yes;
  });
}

}  // namespace

std::optional<Proof> find_proof(const Expr& claim, const Scope& scope) {
  return within(kBrief, [&] { return prove(claim, scope.assumptions); }) ? std::optional(Proof()) : std::nullopt;
}

std::optional<std::string> find_argument(const Expr& claim, LegacyEvaluator& evaluator, const Scope& scope) {
  const auto works = [](const std::function<bool()>& method) {
    return attempt(kBrief, [&method] { return method() ? std::optional(Expr(1)) : std::nullopt; }).has_value();
  };
  if (claim.is_call("and")) {
    const bool all = std::ranges::all_of(
        claim.args(), [&](const Expr& part) { return find_argument(part, evaluator, scope).has_value(); });
    return all ? std::optional("each part is proved") : std::nullopt;
  }
  if (!claim.has_symbols())
    return truth_at(claim, {}, evaluator.question, scope) == Truth::yes
               ? std::optional("exact arithmetic, or a rigorous enclosure")
               : std::nullopt;
  if (claim.is_call("=") && check_same(claim[0], claim[1], "", scope).is_exact)
    return "the difference reduces to 0 exactly";
  if (works([&] { return holds_for_all_residues(claim, evaluator, scope); }))
    return "it is periodic, and holds for a whole period";
  if (is_relation(claim) && !claim.is_call("=") && is_scalar(claim[0]) && is_scalar(claim[1]) &&
      !claim.has_infinity()) {
    const Expr gap = (claim.name()[0] == '<' ? -1 : 1) * (claim[0] - claim[1]);
    const bool strict = claim.name() != "<=" && claim.name() != ">=";
    const Expr moved = substitute(gap, bound_shifts(scope).first);
    const bool real =
        claim.is_call("!=") || (proved_facts(claim[0], scope) & proved_facts(claim[1], scope) & kReal) != 0;
    if (real && works([&] {
          return is_nonnegative_by_slopes(gap, strict, scope) || is_nonnegative_by_slopes(moved, strict, scope) ||
                 (claim.is_call("!=") && is_nonnegative(-gap, true, scope));
        })) {
      return "the sign of the difference follows from its factors, squares or slopes";
    }
  }
  if (works([&claim, &scope] { return fails_nowhere(claim, scope); }))
    return "it holds on each stretch between the exact zeros of the difference";
  return std::nullopt;
}

}  // namespace reckon
