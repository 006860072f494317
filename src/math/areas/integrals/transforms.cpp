// Forward: a table, with the rules for shifts, delays and powers of t. Backward: the sum of the residues of
// F(s)*exp(s*t), for each delay. Both are formal, and leave it to the test whether the integral converges.
#include "math/areas/integrals/transforms.h"

#include "math/areas/integrals/definite.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Past these, the transform would be too long to read or to check.
constexpr long kHighestPowerOfTime = 50;
constexpr size_t kHeaviestSumOfWaves = 300;

// coefficient * x^power * exp(rate*x) * rest
struct Term {
  Term(const Expr& term, const Expr& x) {
    for (const Expr& factor : factors_of(term)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const auto line = contains(base, x) ? std::nullopt : slope_and_offset(exponent, x);
      if (line) rate = rate + line->first * log(base);
      if (base == x && !contains(exponent, x)) {
        power = exponent;
      } else if (line || !contains(factor, x)) {
        coefficient = coefficient * (line ? pow(base, line->second) : factor);
      } else {
        rest = rest * factor;
      }
    }
  }
  Expr coefficient = 1;
  Expr power;
  Expr rate;
  Expr rest = 1;
};

std::optional<Expr> forward(const Expr& f, const Expr& t, const Expr& s);

// A step at t = a delays what follows it.
std::optional<Expr> after_step(const Expr& term, const Expr& step, const Expr& t, const Expr& s) {
  const auto line = slope_and_offset(step[0], t);
  if (!line || !line->first.is_number()) return std::nullopt;
  const Expr start = -line->second / line->first;
  const Expr rest = term / step;
  if (looks_negative(line->first)) return forward(rest - rest * call("heaviside", {t - start}), t, s);
  if (start.known(kNonpositive)) return forward(rest, t, s);
  const auto later = forward(substitute(rest, t, t + start), t, s);
  return later ? std::optional(exp(-start * s) * *later) : std::nullopt;
}

std::optional<Expr> forward_term(const Expr& whole, const Expr& t, const Expr& s) {
  for (const Expr& factor : factors_of(whole)) {
    if (factor.is_call("heaviside")) return after_step(whole, factor, t, s);
  }
  const Term term(whole, t);
  if (term.rest == 1) return term.coefficient * formula("gamma(u + 1)/v^(u + 1)", {term.power, s - term.rate});
  static const std::map<std::string, std::string_view> table = {
      {"sin", "(v*cos(w) + u*sin(w))/(u^2 + v^2)"},
      {"cos", "(u*cos(w) - v*sin(w))/(u^2 + v^2)"},
      {"sinh", "(v*cosh(w) + u*sinh(w))/(u^2 - v^2)"},
      {"cosh", "(u*cosh(w) + v*sinh(w))/(u^2 - v^2)"},
      {"log", "(log(v/u) - euler_gamma)/u"},
      {"erf", "exp(u^2/(4*v^2))*erfc(u/(2*v))/u"},
      {"besselj", "(sqrt(u^2 + v^2) - u)^p/(v^p*sqrt(u^2 + v^2))"}};
  const auto row = term.rest.is(Kind::call) ? table.find(term.rest.name()) : table.end();
  const auto line = row != table.end() ? slope_and_offset(term.rest.args().back(), t) : std::nullopt;
  const long n = term.power.small_integer().value_or(-1);
  if (!line || n < 0 || n > kHighestPowerOfTime) return std::nullopt;
  const Expr base = formula(row->second, {s, line->first, line->second, term.rest[0]});
  return term.coefficient * substitute(factored(pow(-1, n) * derivative(base, s, n)), s, s - term.rate);
}

std::optional<Expr> forward(const Expr& f, const Expr& t, const Expr& s) {
  Exprs terms;
  const Expr flat = expand(f);
  for (const Expr& term : terms_of(flat)) {
    auto found = forward_term(term, t, s);
    if (const Expr summed = found ? term : products_to_sums(term);
        summed != term && summed.weight() < kHeaviestSumOfWaves && summed.is(Kind::add)) {
      found = std::ranges::all_of(summed.args(), [&](const Expr& part) { return forward_term(part, t, s).has_value(); })
                  ? forward(summed, t, s)
                  : std::nullopt;
    }
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return add(terms);
}

std::optional<Expr> backward(const Expr& transform, const Expr& s, const Expr& t, const Scope& scope) {
  std::map<Expr, Exprs> by_delay;
  for (const Expr& whole : terms_of(expand(transform))) {
    const Expr rate = Term(whole, s).rate;
    by_delay[-rate].push_back(whole * exp(-rate * s));
  }
  Exprs terms;
  for (const auto& [delay, parts] : by_delay) {
    Exprs rational;
    Exprs found;
    for (const Expr& part : parts) {
      const auto [coefficient, rest] = split_free_factor(part, s);
      const auto [base, power] = base_and_exponent(rest);
      const auto line = power.is_integer() ? std::nullopt : slope_and_offset(base, s);
      if (line)
        found.push_back(coefficient *
                        formula("v^u*w^(-u - 1)*exp(-p*w/v)/gamma(-u)", {power, line->first, t, line->second}));
      if (!line) rational.push_back(part);
    }
    const Expr ratio = cancel(add(rational));
    if (!is_rational_function(ratio, s)) return std::nullopt;
    const auto [above, below] = numerator_and_denominator(ratio);
    if (ratio != 0 && divide(above, below, s).first != 0)
      fail(Fault::unable,
           "The inverse holds a Dirac impulse, which is not a function. Remove the polynomial part; apart shows it.");
    // The sum of the residues of F(s)*exp(s*t).
    const std::vector<Root> poles = polynomial_roots(below, s, scope);
    for (const Root& pole : poles) {
      Expr regular = above * exp(s * t) / coefficients(below, s).value_or(Exprs{1}).back();
      for (const Root& other : poles)
        regular = &other == &pole ? regular : regular / pow(s - other.value, other.multiplicity);
      const Expr residue = substitute(derivative(regular, s, pole.multiplicity - 1), s, pole.value) /
                           call("factorial", {pole.multiplicity - 1});
      found.push_back(rationalize(residue * exp(-pole.value * t)) * exp(expand(pole.value * t)));
    }
    const Expr value = tidy(contains(ratio, imaginary_unit()) ? add(found) : real_form(add(found)));
    terms.push_back(delay == 0 ? value : substitute(value, t, t - delay) * call("heaviside", {t - delay}));
  }
  return add(terms);
}

std::optional<Candidate> as_transformed(const Expr& input, const Expr& variable, std::string_view where_it_holds,
                                        const std::function<std::optional<Expr>()>& method) {
  if (contains(input, variable))
    fail(Fault::bad_input, "The input must not hold {}, the variable of the result.", quote(variable));
  const std::optional<Expr> value = method();
  if (!value || value->has_infinity() || contains(*value, Expr::constant("undefined"))) return std::nullopt;
  Candidate answer(*value);
  answer.remarks.note(fmt::format("It holds for {} {}.", quote(variable), where_it_holds));
  return answer;
}

constexpr std::string_view kWhereForwardHolds = "large enough that the integral converges";
constexpr std::string_view kWhereBackwardHolds = "> 0";

}  // namespace

std::optional<Candidate> forward_by_rules(const Laplace& q) {
  return as_transformed(q.expr, q.s, kWhereForwardHolds, [&q] { return forward(q.expr, q.t, q.s); });
}

std::optional<Candidate> forward_by_giac(const Laplace& q) {
  return as_transformed(q.expr, q.s, kWhereForwardHolds, [&q] {
    return ask_giac(kBrief, "laplace", {q.expr, q.t, q.s}, {q.t, q.s});
  });
}

std::optional<Candidate> forward_by_integration(const Laplace& q) {
  return as_transformed(q.expr, q.s, kWhereForwardHolds, [&q] {
    const Expr damped = q.expr * exp(-Expr::symbol(q.s.name(), kPositive) * q.t);
    const auto found = attempt(kExhaustive, [&] { return by_antiderivative({damped, q.t, 0, infinity()}, q.scope); });
    return found ? std::optional((*found)[0]) : std::nullopt;
  });
}

std::optional<Candidate> backward_by_residues(const InverseLaplace& q) {
  return as_transformed(q.expr, q.t, kWhereBackwardHolds, [&q] { return backward(q.expr, q.s, q.t, q.scope); });
}

std::optional<Candidate> backward_by_giac(const InverseLaplace& q) {
  return as_transformed(q.expr, q.t, kWhereBackwardHolds, [&q] {
    return ask_giac(kBrief, "ilaplace", {q.expr, q.s, q.t}, {q.s, q.t});
  });
}

}  // namespace reckon
