#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/ops.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/language/legacy.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Integral integral_of(const Args& a) {
  if (!a.has(2) || !a.has(3)) fail(Fault::bad_input, "Give both limits, as integrate(f, x, lower, upper), or neither.");
  const Expr x = contains(list({a[2], a[3]}), a[1]) ? fresh_symbol() : Expr::symbol(a[1].name());
  return {substitute(a[0], a[1], x), x, a[2], a[3]};
}

std::optional<Answer> indefinite(const Args& a) {
  if (a.has(2) || a.has(3)) return std::nullopt;
  const auto found = find_antiderivative(a[0], a[1], a.scope);
  if (!found)
    fail(Fault::unable, "No antiderivative was found; there may be no closed form. With limits, it gives a decimal.");
  Answer answer = made_continuous(*found, a[0], a[1], a.scope);
  if (!has_call(answer.value, "log") || has_call(answer.value, "atan")) {
    if (const auto place = first_jump(answer.value, a[1], a.scope)) {
      answer.notes.push_back(
          fmt::format("It jumps, as at {} = {}, and holds between its jumps. Give limits to integrate across them.",
                      quote(a[1]), quote(*place)));
    }
  }
  answer.conditions = nonzero_conditions(*found, a[0], {a[1]}, a.scope);
  return answer;
}

std::optional<Answer> over_empty_range(const Args& a) {
  if (!a.has(2) || !a.has(3) || a[2] != a[3] || a[2].has_decimals()) return std::nullopt;
  return checked(0, exactly("the bounds are equal"));
}

using ClosedForm = std::optional<Expr> (*)(const Integral&, const Scope&);

// Tries the method as asked, then with the parameters positive, which the check turns into conditions if need be.
// An answer that could not be checked, or the finding that there is none, is left for by_quadrature to fall back on.
Method closed_form(ClosedForm method) {
  return [method](const Args& a) -> std::optional<Answer> {
    if (!a.has(2) && !a.has(3)) return std::nullopt;
    const Integral asked = integral_of(a);
    const auto [positive, signs] = assuming_positive(list({asked.f, asked.low, asked.high}), asked.parameters());
    Substitution own_symbols;
    for (const Expr& symbol : asked.parameters()) own_symbols[symbol] = symbol;
    for (const bool restricted : signs.empty() ? std::vector{false} : std::vector{false, true}) {
      const Integral integral = restricted ? Integral{positive[0], asked.x, positive[1], positive[2]} : asked;
      const auto found = attempt(kThorough, [&]() -> std::optional<Expr> {
        try {
          return method(integral, a.scope);
        } catch (const Failure& failure) {
          return failure.fault() == Fault::undefined ? std::optional(Expr::text(failure.what())) : std::nullopt;
        }
      });
      const bool is_trusted = method == by_antiderivative && asked.parameters().empty();
      if (found && found->is(Kind::text) && is_trusted) a.memo = Failure(Fault::undefined, found->name());
      if (!found || !found->is_list() || !is_scalar((*found)[0]) ||
          (found->has_infinity() && !is_infinite((*found)[0])))
        continue;
      const Expr value = substitute(shortened((*found)[0]), own_symbols);
      const Check check = check_definite(asked, value, a.scope);
      Answer answer = checked(value, check);
      answer.conditions = nonzero_conditions(value, asked.f, {}, a.scope);
      answer.conditions.insert(answer.conditions.end(), found->args().begin() + 1, found->args().end());
      if (check.status == Agreement::tested && found->args().back() == boolean(true) && value == (*found)[0] &&
          !value.has_decimals()) {
        answer.check = exactly("the antiderivative is exact and smooth on the range; " + check.method);
      }
      std::erase(answer.conditions, boolean(true));
      if (check.passed()) return answer;
      if (!check.refuted() && is_trusted) a.memo = answer;
    }
    return std::nullopt;
  };
}

std::optional<Expr> by_giac(const Integral& integral, const Scope& scope) {
  const auto value = ask_giac(kBrief, "integrate", {integral.f, integral.x, integral.low, integral.high}, {integral.x});
  return value && !contains(*value, Expr::constant("undefined")) ? std::optional(list({tidy(*value)})) : std::nullopt;
}

Estimate estimate_of(const Args& a, long digits) {
  const Integral integral = integral_of(a);
  if (!integral.parameters().empty()) {
    fail(Fault::unable, "No closed form was found. For a decimal, give {} a value with 'vars'.",
         quote(integral.parameters()[0]));
  }
  if (a.scope.digits > 1000) fail(Fault::too_large, "Quadrature gives at most 1,000 digits.");
  if (const auto estimate = quadrature(integral, digits, a.scope)) return *estimate;
  if (const auto* failure = std::any_cast<Failure>(&a.memo)) throw *failure;
  fail(Fault::unable, "Quadrature did not converge. The integral may diverge; try splitting the range.");
}

std::optional<Answer> divergent(const Args& a) {
  if ((!a.has(2) && !a.has(3)) || !integral_of(a).parameters().empty()) return std::nullopt;
  const auto value = divergence(integral_of(a), a.scope);
  return value ? std::optional(Answer(*value)) : std::nullopt;
}

Answer as_decimal(const Estimate& estimate, const Scope& scope) {
  const Expr value = to_decimal(estimate.likely_range(), scope.digits);
  return checked(value, estimate.is_rigorous()
                            ? exactly("each digit is fixed by rigorous quadrature")
                            : tested("two levels of high-precision quadrature agree on these digits"));
}

std::optional<Answer> by_quadrature(const Args& a) {
  if (!a.has(2) && !a.has(3)) return std::nullopt;
  if (const auto* unconfirmed = std::any_cast<Answer>(&a.memo)) return *unconfirmed;
  const Estimate estimate = estimate_of(a, std::max(a.scope.digits + 15, 45L));
  // The guess sees half of the digits, and must then match them all.
  const Precision working(bits_for(a.scope.digits + 60));
  const Ball rough = estimate.likely_range().widened(
      estimate.likely_range() * Ball::power_of_two(-std::min(estimate.likely_range().accuracy() * 2 / 3, 90L)));
  const auto guess = estimate.likely_range().accuracy() > 75 || estimate.likely_range().may_be_zero() ? recognize(rough)
                                                                                                      : std::nullopt;
  if (guess && acb_overlaps(enclose(*guess), estimate.likely_range()) != 0) {
    Answer answer(*guess);
    answer.notes.emplace_back("This closed form was matched to the numerical value, not derived.");
    return answer;
  }
  Answer answer = as_decimal(estimate, a.scope);
  answer.notes.emplace_back("No closed form was found, so this is a decimal.");
  return answer;
}

Check check_integral(const Args& a, const Expr& answer) {
  return a.has(2) ? check_definite(integral_of(a), canonical(answer), a.scope)
                  : check_antiderivative(a[0], a[1], answer, a.scope);
}

}  // namespace

std::vector<Op> integral_ops() {
  return from_legacy({
      {"integrate",
       "expr, var:variable, lower?, upper?",
       "An antiderivative, with no + C, or a definite integral. Nest it for several variables. With no closed form in "
       "reach, a "
       "definite integral gives a decimal.",
       {{"integrate(x*exp(x), x)", "(x - 1)*exp(x)"},
        {"integrate(exp(-x^2), x, -inf, inf)", "sqrt(pi)"},
        {"integrate(integrate(x*y, y, 0, x), x, 0, 1)", "1/8"}},
       {indefinite, over_empty_range, divergent, closed_form(by_gaussian_integral), closed_form(by_euler_integrals),
        closed_form(by_residues), closed_form(by_antiderivative), closed_form(by_giac), by_quadrature},
       check_integral,
       "integral antiderivative area under curve improper double"},
      {"nintegrate",
       "expr, var:variable, lower, upper",
       "A definite integral as a decimal, by quadrature. Up to 1,000 digits.",
       {{"nintegrate(exp(-x^2), x, 0, 1)", "0.746824132812427"}},
       {over_empty_range, divergent,
        [](const Args& a) { return as_decimal(estimate_of(a, a.scope.digits + 12), a.scope); }},
       check_integral,
       "numerical integral"},
  });
}

}  // namespace reckon
