// What the records of the functions share.
#pragma once

#include "math/term/ball.h"
#include "math/term/functions.h"

namespace reckon {

std::vector<Function> elementary_functions();
std::vector<Function> special_functions();

// Each gives nothing where no rule applies.
std::optional<Expr> circular_value(std::string_view name, const Exprs& args);
std::optional<Expr> inverse_circular_value(std::string_view name, const Exprs& args);
std::optional<Expr> elementary_value(std::string_view name, const Exprs& args);
std::optional<Expr> special_value(std::string_view name, const Exprs& args);

template <Facts Known>
Facts always(const Exprs& /*args*/) {
  return Known;
}
inline Facts real_with_sign(const Exprs& args) { return kReal | (args[0].facts() & (kPositive | kNegative)); }
inline Facts real_if_nonnegative(const Exprs& args) {
  return args.size() == 1 && args[0].known(kNonnegative) ? kReal : 0;
}
inline Facts as_all_arguments(const Exprs& args) {
  Facts common = ~Facts{0};
  for (const Expr& arg : args) common &= arg.facts();
  return common;
}

using Balls = const std::vector<Ball>&;

bool touches(Cut cut, const Ball& z);

template <auto Function>
Ball unary(Balls a, bool /*analytic*/) {
  return Ball::of(Function, a[0]);
}

template <auto Function>
Ball binary(Balls a, bool /*analytic*/) {
  return Ball::of(Function, a[0], a[1]);
}

}  // namespace reckon
