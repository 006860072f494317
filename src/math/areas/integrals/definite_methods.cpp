// The methods for a definite integral, as candidates and in their order: the quick closed forms, a divergence, the
// closed forms that need a search, and then quadrature.
#include "math/areas/integrals/antiderivative_limits.h"
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/integration.h"
#include "math/areas/integrals/numerical.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Effort kClosedForm{3 * kStepsPerSecond};  // Half for the search for an antiderivative, half for its limits.

constexpr long kSteepestSearched = 1000;  // Beyond it a decimal is given at once.

using Reach = FundamentalTheorem::Reach;

std::optional<Candidate> over_empty_range(const Integral& integral, const Scope& /*scope*/) {
  return integral.low == integral.high && !integral.low.has_decimals() ? std::optional(Candidate(0)) : std::nullopt;
}

// With one, the values of the parameters that put it inside the range are worth a branch of the answer.
bool has_moving_pole(const Integral& integral) {
  return integral.range().is_finite() && any_part(integral.f, [&integral](const Expr& e) {
           return e.is(Kind::pow) && e[1].is_number() && e[1].value() <= -1 && contains(e[0], integral.x) &&
                  !symbols_except(e[0], integral.x).empty();
         });
}

std::optional<Candidate> in_closed_form(const ExactMethod& method, const Integral& integral, const Scope& scope,
                                        bool as_positive = false) {
  const CaseWork work{.derive = on_integral(integral.x, method),
                      .otherwise = on_integral(integral.x, finite_value),
                      .variables = {integral.x},
                      .keeps_infinities = has_moving_pole(integral),
                      .takes_parameters_as_positive = as_positive};
  auto answer = attempt_in_all_cases(kClosedForm, list({integral.f, integral.low, integral.high}), work, scope);
  if (!answer || answer->value.has_decimals() || !has_call(answer->value, "polylog hyper")) return answer;
  if (const Expr guess = shortened(answer->value); guess != answer->value)
    answer->remarks.note(fmt::format("Its digits match {}, which was not derived.", quote(guess)));
  return answer;
}

DefiniteMethod in_each_case_by(FiniteMethod* method) {
  return [method](const Integral& integral, const Scope& scope) { return in_closed_form(method, integral, scope); };
}

// The search takes exp(k*u) for a power of degree k, and then spends seconds on dense polynomials.
bool has_steep_exponential(const Expr& f) {
  return any_part(f, [](const Expr& e) {
    return e.is_exp() && std::ranges::any_of(terms_of(expand(e[1])), [](const Expr& term) {
             return ::abs(split_coefficient(term).first) > kSteepestSearched;
           });
  });
}

DefiniteMethod by_antiderivative(Reach reach, bool as_positive) {
  return [=](const Integral& integral, const Scope& scope) -> std::optional<Candidate> {
    if (as_positive && assuming_positive(0, integral.parameters()).second.empty()) return std::nullopt;
    if (reach == Reach::full_search && integral.parameters().empty() && has_steep_exponential(integral.f))
      return std::nullopt;
    return in_closed_form(FundamentalTheorem(reach), integral, scope, as_positive);
  };
}

DefiniteMethod only_if_proper(bool wanted, DefiniteMethod method) {
  return [wanted, method = std::move(method)](const Integral& integral, const Scope& scope) {
    return is_proper(integral) == wanted ? method(integral, scope) : std::nullopt;
  };
}

std::optional<Candidate> by_divergence(const Integral& integral, const Scope& scope) {
  return in_closed_form(outcome_if_divergent, integral, scope);
}

// The search finds a plainer form for a rational function of x or of waves.
std::optional<Expr> by_products_before_search(const Integral& integral, CasePremises& premises) {
  const std::optional<OneAngle> waves = in_one_angle(integral.f, integral.x);
  const auto is_rational_in = [&waves](const Expr& part) { return is_rational_function(waves->form, part); };
  if (is_rational_function(integral.f, integral.x) ||
      (waves && !contains(waves->form, integral.x) && is_rational_in(waves->sine) && is_rational_in(waves->cosine)))
    return std::nullopt;
  return by_mellin_products(integral, premises);
}

// Giac gives a divergent integral a value too, and does not say where a formula with parameters holds.
std::optional<Candidate> by_giac_if_convergent(const Integral& integral, const Scope& scope) {
  if (derived_divergence(integral, scope) != Divergence::none) return std::nullopt;
  const auto value = ask_giac(kBrief, "integrate", {integral.f, integral.x, integral.low, integral.high}, {integral.x});
  if (!value || !is_scalar(*value) || value->has_infinity() || contains(*value, Expr::constant("undefined")))
    return std::nullopt;
  return check_definite(integral, *value, scope).passed() ? std::optional(Candidate(tidy(*value))) : std::nullopt;
}

}  // namespace

decltype(CaseWork::derive) on_integral(const Expr& x, ExactMethod method) {
  return [x, method = std::move(method)](const Expr& question, CasePremises& premises) -> std::optional<Evaluated> {
    const Integral integral{question[0], x, question[1], question[2]};
    if (integral.f == 0 || (integral.low == integral.high && !integral.low.has_decimals())) return Expr(0);
    return method(is_entire_in(integral.f, x) ? integral : along_real_line(integral), premises);
  };
}

std::optional<Expr> finite_value(const Integral& integral, CasePremises& premises) {
  if (integral.f == 0 || integral.low == integral.high) return 0;
  for (const ExactMethod& method : std::vector<ExactMethod>{
           by_gaussian_integral, by_laplace_rules, by_mellin_transforms, FundamentalTheorem(Reach::textbook),
           by_euler_integrals, by_cosine_series, by_clausen_function, by_mellin_products}) {
    CasePremises own = premises;  // A method that leads nowhere leaves no conditions.
    const std::optional<Evaluated> found = unless_refused([&] { return method(integral, own); });
    if (!found) continue;
    if (!is_scalar(found->value) || found->value.has_infinity()) return std::nullopt;
    premises = std::move(own);
    return found->value;
  }
  return std::nullopt;
}

// The kernel can follow an antiderivative over a proper range, so there it has its turn before Euler's integrals.
std::vector<DefiniteMethod> exact_methods() {
  return {over_empty_range,
          in_each_case_by(by_gaussian_integral),
          in_each_case_by(by_laplace_rules),
          in_each_case_by(by_mellin_transforms),
          in_each_case_by(by_residues),
          in_each_case_by(by_periods),
          only_if_proper(false, in_each_case_by(by_cosine_series)),
          by_antiderivative(Reach::textbook, false),
          only_if_proper(true, in_each_case_by(by_cosine_series)),
          only_if_proper(false, in_each_case_by(by_euler_integrals)),
          by_divergence,
          in_each_case_by(by_folding),
          in_each_case_by(by_clausen_function),
          only_if_proper(false, in_each_case_by(by_linearity)),
          only_if_proper(false, in_each_case_by(by_parts_of_definite)),
          only_if_proper(false, in_each_case_by(by_products_before_search)),
          by_antiderivative(Reach::full_search, false),
          only_if_proper(true, in_each_case_by(by_euler_integrals)),
          by_antiderivative(Reach::full_search, true),
          by_giac_if_convergent,
          in_each_case_by(by_mellin_products),
          by_quadrature_with_conjecture};
}

std::vector<DefiniteMethod> decimal_methods() { return {over_empty_range, by_divergence, by_quadrature}; }

}  // namespace reckon
