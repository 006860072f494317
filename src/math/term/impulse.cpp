#include "math/term/impulse.h"

#include <algorithm>

#include "math/term/print.h"

namespace reckon {
namespace {

// Of the term that is most likely the variable, so that dirac(a - t) becomes dirac(t - a).
Rational scale_of_argument(const Expr& argument) {
  static constexpr std::array<std::string_view, 7> kUsualVariables = {"t", "x", "w", "omega", "tau", "y", "z"};
  const auto rank = [](const Expr& term) {
    const Expr rest = split_coefficient(term).second;
    return std::tuple(!rest.has_symbols(), std::ranges::find(kUsualVariables, rest.name()), !rest.is(Kind::symbol));
  };
  return split_coefficient(std::ranges::min(terms_of(argument), {}, rank)).first;
}

}  // namespace

Expr impulse(const Expr& argument, long order) {
  if (argument == 0) fail(Fault::undefined, "dirac has no value at 0. It has a meaning in integrals and transforms.");
  const bool is_complex = !argument.known(kReal) && any_part(argument, [](const Expr& part) {
    return part == imaginary_unit() || (part.is(Kind::symbol) && !part.known(kReal));
  });
  if (is_complex || has_impulse(argument)) fail(Fault::unable, "dirac takes a real argument, not {}.", quote(argument));
  if (!argument.has_symbols() && argument.known(kNonzero)) return 0;
  // In a sequence it is the unit sample, which no scale changes.
  const bool counts =
      any_part(argument, [](const Expr& part) { return part.is(Kind::symbol) && part.known(kInteger); });
  const Rational factor = scale_of_argument(argument);
  const Expr scale = counts ? Expr(sgn(factor)) : Expr(factor);
  Exprs args = {argument / scale};
  if (order > 0) args.emplace_back(order);
  return Expr::node(Kind::call, std::move(args), std::string(kImpulse)) / (abs(scale) * pow(scale, order));
}

}  // namespace reckon
