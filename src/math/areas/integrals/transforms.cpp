// Forward: the transforms of the basic functions, with the rules for shifts, delays and powers of t; or else the
// methods for a definite integral, with s as large as they need. Backward: the sum of the residues of F(s)*exp(s*t),
// for each delay. Each rule asks for the conditions under which its own integral converges.
#include "math/areas/integrals/transforms.h"

#include "math/areas/integrals/antiderivative_limits.h"
#include "math/areas/integrals/divergence.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/methods/conjugate_roots.h"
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

// Of the function at v*t + w, or where no w is shown at v*t with v > 0. s is u, and the order is p.
struct BasicTransform {
  std::string_view formula;
  bool grows = false;  // As exp(abs(v)*t). The others grow more slowly than any exponential.
};

std::optional<BasicTransform> basic_transform(const Expr& g) {
  static const std::map<std::string, BasicTransform> known = {
      {"sin", {"(v*cos(w) + u*sin(w))/(u^2 + v^2)"}},
      {"cos", {"(u*cos(w) - v*sin(w))/(u^2 + v^2)"}},
      {"sinh", {"(v*cosh(w) + u*sinh(w))/(u^2 - v^2)", true}},
      {"cosh", {"(u*cosh(w) + v*sinh(w))/(u^2 - v^2)", true}},
      {"log", {"(log(v/u) - euler_gamma)/u"}},
      {"erf", {"exp(u^2/(4*v^2))*erfc(u/(2*v))/u"}},
      {"Si", {"atan(v/u)/u"}},
      {"Ci", {"-log(1 + u^2/v^2)/(2*u)"}},
      {"Shi", {"atanh(v/u)/u", true}},
      {"Chi", {"-log(u^2/v^2 - 1)/(2*u)", true}},
      {"besselj", {"v^p/((u + sqrt(u^2 + v^2))^p*sqrt(u^2 + v^2))"}},
      {"besseli", {"v^p/((u + sqrt(u^2 - v^2))^p*sqrt(u^2 - v^2))", true}}};
  const auto row = g.is(Kind::call) ? known.find(g.name()) : known.end();
  return row == known.end() ? std::nullopt : std::optional(row->second);
}

class ForwardRules {
 public:
  ForwardRules(Expr t, Expr s, CasePremises& premises) : t_(std::move(t)), s_(std::move(s)), premises_(premises) {}

  std::optional<Expr> of(const Expr& f) {
    Exprs terms;
    for (const Expr& term : terms_of(expand(f))) {
      auto found = of_term(term);
      const Expr summed = found ? term : products_to_sums(term);
      if (summed != term && summed.weight() < kHeaviestSumOfWaves && summed.is(Kind::add) &&
          std::ranges::all_of(summed.args(), [this](const Expr& part) { return of_term(part).has_value(); }))
        found = of(summed);
      if (!found) return std::nullopt;
      terms.push_back(*found);
    }
    return add(terms);
  }

 private:
  void need_positive_real_part(const Expr& e) { premises_.need_positive(premises_.is_real(e) ? e : call("re", {e})); }

  // A step at t = a delays what follows it.
  std::optional<Expr> after_step(const Expr& term, const Expr& step) {
    const auto line = slope_and_offset(step[0], t_);
    if (!line) return std::nullopt;
    const Expr start = -line->second / line->first;
    const Expr rest = term / step;
    if (premises_.sign(line->first) < 0) return of(rest - rest * call("heaviside", {t_ - start}));
    if (start.known(kNonpositive) || premises_.sign(start) <= 0) return of(rest);
    const auto later = of(substitute(rest, t_, t_ + start));
    return later ? std::optional(exp(-start * s_) * *later) : std::nullopt;
  }

  std::optional<Expr> of_term(const Expr& whole) {
    for (const Expr& factor : factors_of(whole)) {
      if (factor.is_call("heaviside") && contains(factor, t_)) return after_step(whole, factor);
    }
    const Term term(whole, t_);
    const Expr damping = s_ - term.rate;
    if (term.rest == 1) {
      need_positive_real_part(term.power + 1);
      if (!premises_.large()) need_positive_real_part(damping);
      return term.coefficient * formula("gamma(u + 1)/v^(u + 1)", {term.power, damping});
    }
    const std::optional<BasicTransform> basic = basic_transform(term.rest);
    const auto line = basic ? slope_and_offset(term.rest.args().back(), t_) : std::nullopt;
    const long n = term.power.small_integer().value_or(-1);
    if (!basic || !line || n < 0 || n > kHighestPowerOfTime) return std::nullopt;
    const auto& [speed, phase] = *line;
    const Expr order = term.rest.size() > 1 ? term.rest[0] : 0;
    if (!term.rest.is_among("sin cos sinh cosh")) {
      if (phase != 0 || contains(order, t_)) return std::nullopt;
      premises_.need_positive(order + 1);
      if (term.rest.size() == 1 || !order.known(kInteger)) premises_.need_positive(speed);
    }
    if (!premises_.large()) {
      if (!premises_.is_real(speed)) return std::nullopt;
      premises_.need_positive(damping - (basic->grows ? premises_.sign(speed) * speed : 0));
    }
    const Expr u = fresh_symbol();
    const Expr base = formula(basic->formula, {u, speed, phase, order});
    return term.coefficient * substitute(factored(pow(-1, n) * derivative(base, u, n)), u, damping);
  }

  Expr t_;
  Expr s_;
  CasePremises& premises_;
};

std::optional<Expr> backward(const Expr& transform, const Expr& s, const Expr& t, CasePremises& premises) {
  std::map<Expr, Exprs> by_delay;
  for (const Expr& whole : terms_of(expand(transform))) {
    const Expr rate = Term(whole, s).rate;
    by_delay[-rate].push_back(whole * exp(-rate * s));
  }
  Exprs terms;
  for (const auto& [delay, parts] : by_delay) {
    if (premises.sign(delay) < 0) return std::nullopt;
    Exprs rational;
    Exprs found;
    for (const Expr& part : parts) {
      const auto [coefficient, rest] = split_free_factor(part, s);
      const auto [base, power] = base_and_exponent(rest);
      const auto line = power.is_integer() ? std::nullopt : slope_and_offset(base, s);
      if (!line || contains(power, s)) {
        rational.push_back(part);
        continue;
      }
      premises.need_positive(-power);
      premises.need_positive(line->first);
      found.push_back(coefficient *
                      formula("v^u*w^(-u - 1)*exp(-p*w/v)/gamma(-u)", {power, line->first, t, line->second}));
    }
    const Expr ratio = cancel(add(rational));
    if (!is_rational_function(ratio, s)) return std::nullopt;
    const auto [above, below] = numerator_and_denominator(ratio);
    if (ratio != 0 && divide(above, below, s).first != 0)
      return Expr::text(
          "The inverse holds a Dirac impulse, which is not a function. Remove the polynomial part; apart shows it.");
    // The sum of the residues of F(s)*exp(s*t).
    const std::vector<Root> poles = roots_showing_i(below, s, premises.scope());
    for (const Root& pole : poles) {
      const Expr residue = residue_at(above * exp(s * t), below, poles, pole, s);
      found.push_back(rationalize(residue * exp(-pole.value * t)) * exp(expand(pole.value * t)));
    }
    const Expr value = by_waves(tidy(contains(ratio, imaginary_unit()) ? add(found) : real_form(add(found))));
    terms.push_back(delay == 0 ? value : substitute(value, t, t - delay) * call("heaviside", {t - delay}));
  }
  return add(terms);
}

void refuse_shared_variable(const Expr& input, const Expr& variable) {
  if (contains(input, variable))
    fail(Fault::bad_input, "The input must not hold {}, the variable of the result.", quote(variable));
}

std::optional<Candidate> with_note(std::optional<Candidate> answer, const Expr& variable, std::string_view where) {
  if (!answer || !is_scalar(answer->value) || answer->value.has_infinity() || !answer->has_value() ||
      contains(answer->value, Expr::constant("undefined")))
    return std::nullopt;
  answer->value = substitute(answer->value, variable, variable);
  answer->remarks.note(fmt::format("It holds for {} {}.", quote(variable), where));
  return answer;
}

constexpr std::string_view kWhereForwardHolds = "large enough that the integral converges";
constexpr std::string_view kWhereBackwardHolds = "> 0";

std::optional<Candidate> for_large_s(const Laplace& q, Effort effort, const ExactMethod& method) {
  refuse_shared_variable(q.expr, q.s);
  const Expr s = Expr::symbol(q.s.name(), kPositive);
  const Expr t = Expr::symbol(q.t.name());
  Scope scope = q.scope;
  std::erase_if(scope.assumptions, [&](const Expr& c) { return contains(c, s) || contains(c, t); });
  const CaseWork work{.derive = on_integral(t, method), .variables = {t, s}, .large = s};
  return attempt_in_all_cases(effort, list({substitute(q.expr, t, t) * exp(-s * t), 0, infinity()}), work, scope);
}

// Giac's rules are formal, and do not say where a formula with parameters holds.
std::optional<Candidate> transform_by_giac(const std::string& function, const Expr& input, const Expr& from,
                                           const Expr& to) {
  if (!symbols_except(input, from).empty()) return std::nullopt;
  const std::optional<Expr> value = ask_giac(kBrief, function, {input, from, to}, {from, to});
  return value ? std::optional(Candidate(*value)) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_laplace_rules(const Integral& integral, CasePremises& premises) {
  if (integral.low != 0 || integral.high != infinity()) return std::nullopt;
  std::optional<Expr> value = ForwardRules(integral.x, 0, premises).of(integral.f);
  if (value) premises.need_value(*value, integral.f, integral.x);
  return value;
}

std::optional<Candidate> forward_by_rules(const Laplace& q) {
  return with_note(for_large_s(q, kThorough, by_laplace_rules), q.s, kWhereForwardHolds);
}

std::optional<Candidate> forward_by_integration(const Laplace& q) {
  for (const ExactMethod& method : std::vector<ExactMethod>{by_mellin_transforms, by_periods}) {
    if (auto found = with_note(for_large_s(q, kThorough, method), q.s, kWhereForwardHolds)) return found;
  }
  return std::nullopt;
}

std::optional<Candidate> forward_by_divergence(const Laplace& q) {
  if (!for_large_s(q, kThorough, [](const Integral& integral, CasePremises& premises) {
        const bool diverges = outcome_if_divergent(integral, premises).has_value();
        return diverges ? std::optional(Evaluated(Expr::text("diverges"))) : std::nullopt;
      }))
    return std::nullopt;
  return Candidate::no_value("There is no Laplace transform: the integral diverges however large s is.");
}

std::optional<Candidate> forward_by_antiderivative(const Laplace& q) {
  const FundamentalTheorem method(FundamentalTheorem::Reach::full_search);
  return with_note(for_large_s(q, kExhaustive, method), q.s, kWhereForwardHolds);
}

std::optional<Candidate> forward_by_giac(const Laplace& q) {
  const auto found = with_note(transform_by_giac("laplace", q.expr, q.t, q.s), q.s, kWhereForwardHolds);
  return found && test_forward(q, *found).passed() ? found : std::nullopt;
}

std::optional<Candidate> backward_by_residues(const InverseLaplace& q) {
  refuse_shared_variable(q.expr, q.t);
  const auto derive = [&q](const Expr& transform, CasePremises& premises) -> std::optional<Evaluated> {
    const std::optional<Expr> value = backward(transform, q.s, q.t, premises);
    if (value && is_scalar(*value)) premises.need_value(*value, transform, q.t);
    return value;
  };
  const auto found = in_all_cases(q.expr, {.derive = derive, .variables = {q.s, q.t}}, q.scope);
  if (found && !found->has_value()) fail(Fault::unable, "{}", found->why_none);
  return with_note(found, q.t, kWhereBackwardHolds);
}

std::optional<Candidate> backward_by_giac(const InverseLaplace& q) {
  const auto found = with_note(transform_by_giac("ilaplace", q.expr, q.s, q.t), q.t, kWhereBackwardHolds);
  return found && test_backward(q, *found).passed() ? found : std::nullopt;
}

}  // namespace reckon
