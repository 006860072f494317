// The methods for a definite integral, as candidates and in their order: a divergence, closed forms, then quadrature.
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/integration.h"
#include "math/areas/integrals/numerical.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr Effort kClosedForm{3 * kStepsPerSecond};  // Half for the search for an antiderivative, half for its limits.

std::optional<Candidate> over_empty_range(const Integral& integral, const Scope& /*scope*/) {
  return integral.low == integral.high && !integral.low.has_decimals() ? std::optional(Candidate(0)) : std::nullopt;
}

// `suspected` tells a limit that does not exist from a stumble on the way.
std::optional<Divergence> divergence_of_antiderivative(const Integral& integral, Divergence suspected,
                                                       const Scope& scope) {
  const auto value = attempt(kClosedForm, [&]() -> std::optional<Expr> {
    try {
      const auto found = by_antiderivative(integral, scope);
      return found ? std::optional((*found)[0]) : std::nullopt;
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::undefined) throw;
      return boolean(false);
    }
  });
  if (!value) return std::nullopt;
  if (is_scalar(*value)) return divergence_to(*value);
  return suspected >= Divergence::both_ways ? std::optional(suspected) : std::nullopt;
}

std::optional<Candidate> by_divergence(const Integral& integral, const Scope& scope) {
  const Divergence suspected = integral.parameters().empty() ? sampled_divergence(integral, scope) : Divergence::none;
  if (suspected == Divergence::none) return std::nullopt;
  std::optional<Divergence> found = derived_divergence(integral, scope);
  if (!found) found = divergence_of_antiderivative(integral, suspected, scope);
  switch (found.value_or(Divergence::none)) {
    case Divergence::upward:
      return infinity();
    case Divergence::downward:
      return -infinity();
    case Divergence::both_ways:
      return Candidate::no_value(
          "The integral has no value: one part grows to inf and another to -inf. For a principal value, "
          "take limit(...) of the two parts together.");
    case Divergence::oscillating:
      return Candidate::no_value("The integral has no value: it keeps oscillating.");
    default:
      return std::nullopt;
  }
}

// A limit of an antiderivative may have been misled by the same samples that would then confirm it.
bool converges_against_appearances(const Integral& integral, const Scope& scope) {
  return integral.parameters().empty() && sampled_divergence(integral, scope) != Divergence::none &&
         derived_divergence(integral, scope) == Divergence::none;
}

using ClosedForm = std::function<std::optional<Expr>(const Integral&, const Scope&)>;

// With `as_positive` the method takes the parameters as positive, which the test turns into conditions if need be.
std::optional<Candidate> in_closed_form(const ClosedForm& method, bool as_positive, const Integral& asked,
                                        const Scope& scope) {
  const Exprs parameters = asked.parameters();
  const auto [form, signs] =
      assuming_positive(list({asked.f, asked.low, asked.high}), as_positive ? parameters : Exprs());
  if (as_positive && signs.empty()) return std::nullopt;
  const Integral integral{form[0], asked.x, form[1], form[2]};
  const std::optional<Expr> found = attempt(kClosedForm, [&] { return method(integral, scope); });
  if (!found) return std::nullopt;
  const Expr& value = (*found)[0];
  if (!is_scalar(value) || (value.has_infinity() && !is_infinite(value))) return std::nullopt;
  if (is_infinite(value) && converges_against_appearances(asked, scope)) return std::nullopt;
  Substitution own_symbols;  // Symbols are equal by name, so this restores their facts.
  for (const Expr& symbol : parameters) own_symbols[symbol] = symbol;
  Candidate answer(substitute(shortened(value), own_symbols));
  answer.conditions = nonzero_conditions(answer.value, asked.f, {}, scope);
  if (found->size() == 1) return answer;
  std::ranges::copy(substitute((*found)[1], own_symbols).args(), std::back_inserter(answer.conditions));
  answer.witnesses = substitute((*found)[2], own_symbols).args();
  return answer;
}

std::optional<Expr> definite_by_giac(const Integral& integral) {
  const auto value = ask_giac(kBrief, "integrate", {integral.f, integral.x, integral.low, integral.high}, {integral.x});
  return value && !contains(*value, Expr::constant("undefined")) ? std::optional(list({tidy(*value)})) : std::nullopt;
}

}  // namespace

std::vector<DefiniteMethod> exact_methods() {
  const auto without_scope = [](std::optional<Expr> (*method)(const Integral&)) -> ClosedForm {
    return [method](const Integral& integral, const Scope&) { return method(integral); };
  };
  std::vector<DefiniteMethod> methods = {over_empty_range, by_divergence};
  for (const ClosedForm& method :
       {without_scope(by_gaussian_integral), without_scope(by_euler_integrals), ClosedForm(by_residues),
        ClosedForm(by_antiderivative), without_scope(definite_by_giac)}) {
    for (const bool as_positive : {false, true})
      methods.emplace_back(std::bind_front(in_closed_form, method, as_positive));
  }
  methods.emplace_back(by_quadrature_with_conjecture);
  return methods;
}

std::vector<DefiniteMethod> decimal_methods() { return {over_empty_range, by_divergence, by_quadrature}; }

}  // namespace reckon
