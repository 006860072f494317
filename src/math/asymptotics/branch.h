// One case of the parameters. It tells the signs of constants, and asks for a split where the case does not settle one.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

using SignSet = unsigned;
constexpr SignSet kAbove = 1;
constexpr SignSet kBelow = 2;
constexpr SignSet kLevel = 4;

// Thrown to cases_of(), which starts the work again for each choice. It is no Failure, so nothing else swallows it.
struct Fork {
  Expr pivot;
  std::vector<SignSet> choices;
};

class Branch {
 public:
  explicit Branch(Scope scope) : scope_(std::move(scope)) {}

  // The narrower case. Nothing if it is seen to be empty.
  std::optional<Branch> where(const Expr& pivot, SignSet signs) const;
  Expr specialised(const Expr& e) const;  // With the values that the case gives to parameters.
  const Scope& scope() const { return scope_; }

  // These may throw Fork, and fail as `unable` for a constant that cannot be told from 0.
  int sign(const Expr& c);
  bool is_zero(const Expr& c);
  bool is_real(const Expr& c);
  std::pair<Expr, Expr> parts(const Expr& c);  // Real and imaginary.

  bool is_known_zero(const Expr& c);
  SignSet possible_signs(const Expr& c) const;  // Those that no quick proof excludes.
  Expr moving_symbol(Facts facts);              // A new one that is no parameter, and so never splits the case.

 private:
  // Without `is_signed`, it is 1 for all that is not 0.
  int resolve(const Expr& c, bool is_signed);
  Expr by_signs(const Expr& c);
  std::optional<int> by_shape(const Expr& c, bool is_signed);
  std::optional<Expr> without_logarithms(const Expr& c);
  int of_pivot(const Expr& pivot, bool is_signed);

  Scope scope_;
  Substitution values_;
  Exprs moving_;
  std::map<Expr, SignSet> chosen_;
  std::map<std::pair<Expr, bool>, int> resolved_;
};

Expr has_signs(const Expr& e, SignSet signs);

}  // namespace reckon
