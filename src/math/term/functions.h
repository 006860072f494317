// The mathematical functions, each declared once. Arguments follow mpmath's conventions.
#pragma once

#include "math/term/expr.h"

namespace reckon {

struct Function {
  std::string_view name;
  size_t least = 1;  // Arguments.
  size_t most = 1;
  int parity = 0;  // 1 if even, -1 if odd.
  // Formulas (see formula.h) for the derivative by each argument, separated by ';'. Empty where none is known.
  std::string_view derivatives;
  std::string_view values;  // Exact values of a one-argument function, as "argument: value; ...".
};

const std::vector<Function>& all_functions();
const Function* find_function(std::string_view name);

// The steps of call(), which give nothing where no rule applies.
std::optional<Expr> circular_value(std::string_view name, const Expr& angle);
std::optional<Expr> inverse_circular_value(std::string_view name, const Exprs& args);
std::optional<Expr> elementary_value(std::string_view name, const Exprs& args);
std::optional<Expr> special_value(std::string_view name, const Exprs& args);

std::optional<std::pair<Expr, Expr>> real_and_imaginary(const Expr& e);
Rational bernoulli_number(long n);  // For small n; B(1) is -1/2.

}  // namespace reckon
