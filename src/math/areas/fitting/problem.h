// What is to be fitted, once the arguments of an op have been read.
#pragma once

#include "math/language/op.h"

namespace reckon::fitting {

constexpr long kMostParameters = 64;  // A set of them is one machine word.

struct Problem {
  Expr model;
  Exprs parameters;
  Exprs variables;
  Exprs columns;  // For each variable, the list of its values.
  Exprs ys;
  Substitution start = {};     // For some of the parameters, or for none.
  bool is_polynomial = false;  // Its parameters then have no names that a message could use.

  size_t rows() const { return ys.size(); }
  bool has_rounded_data() const {
    return model.has_decimals() || list(columns).has_decimals() || list(ys).has_decimals();
  }
  Exprs other_symbols() const;           // Of the model or the data.
  Substitution point(size_t row) const;  // The values of the variables.
  [[noreturn]] void refuse_point(size_t row) const;
};

struct CurveFit : Question {
  using Question::Question;
  // They are held, since the names that they use may have values outside, as x often has.
  Expr model = required("model", takes::held);
  Expr params = required("params", takes::held);
  Expr var = required("var", takes::held);
  Expr xs = required("xs", takes::any);
  Exprs ys = required("ys", takes::list);
  std::optional<Expr> start = optional("start", takes::held);

  Problem problem() const;  // Fails with bad_input if the arguments do not belong together.
};

struct PolynomialFit : Question {
  using Question::Question;
  Exprs xs = required("xs", takes::list);
  Exprs ys = required("ys", takes::list);
  Integer degree = required("degree", takes::integer);
  std::optional<Expr> var = optional("var", takes::any);

  Problem problem() const;  // Its parameters are the coefficients, lowest first.
};

// The argument `var` of a polynomial: a name, even one that holds the xs, or else a place at which to evaluate.
Expr place_of(const Question& q);
void require_real_data(const Exprs& data, std::string_view name);

// Whether the term is, by its shape, a combination of these parameters plus a part that is free of them.
bool is_affine(const Expr& e, const Exprs& parameters);

}  // namespace reckon::fitting
