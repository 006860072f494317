// The parts of encode_refutation(): encoding.cpp has algebra and logic, encoded_functions.cpp the other functions, and
// encoded_cases.cpp the last step.
#pragma once

#include "math/arith/enclose.h"
#include "math/kernel/encoding.h"

namespace reckon {

// A term, as quotients of polynomials in the variables. Wherever the term has a value, no divisor is 0 and that value
// is re + i*im. Elsewhere the image means nothing, so whatever is said of it must be excused by a divisor that is 0.
struct TermImage {
  Expr re;
  Expr im = 0;
  Exprs divisors = {};
};

class GoalEncoder {
 public:
  explicit GoalEncoder(const Goal& goal) : goal_(goal) {}
  Encoding encoding(Axioms axioms);

 private:
  struct Spot {  // A point of a function's graph. For an angle, `value` is its sine.
    Expr at;
    Expr value;
    Exprs divisors = {};
    Expr cosine = 0;
  };

  static Expr implies(const Exprs& premises, const Expr& conclusion) {
    return call("or", {call("not", {call("and", premises)}), conclusion});
  }
  static Expr same_sign(const Expr& a, const Expr& b);
  static Exprs joined(Exprs a, const Exprs& b);

  // `if_undefined` is what a relation counts as where a side has no value.
  Expr may_be(bool truth, const Expr& condition, bool if_undefined = false);
  void state(const Expr& fact, const Exprs& divisors);  // It holds where none of them is 0.
  // The variable for a real function of other variables, and whether it is new. `facts` hold wherever it has a value.
  std::pair<Expr, bool> variable(const Expr& meaning, Facts facts);
  bool is_assumed(const Expr& e, Facts sign);

  TermImage image(const Expr& e);
  TermImage new_image(const Expr& e);
  TermImage real_symbol(const Expr& x);
  TermImage opaque(const Expr& e);
  TermImage rational_power(const Expr& base, const Rational& exponent);
  Expr root(const Expr& radicand, long degree, const Exprs& divisors);
  TermImage modulus(const TermImage& z);
  TermImage branches(const Expr& e);
  TermImage of_real_arguments(const Expr& e);
  Expr floor(const Expr& u, const Exprs& divisors);
  std::optional<TermImage> stepwise(const Expr& e, const Exprs& args, const Exprs& divisors);

  TermImage log_of_size(const Expr& u);
  Spot spot_of_size(const Expr& u);
  TermImage logarithm(const Expr& u);
  TermImage exponential(const TermImage& exponent);
  TermImage general_power(const Expr& e);
  Spot angle(const Expr& u, const Exprs& divisors);
  std::optional<Expr> transcendental(const Expr& e, const Expr& u, const Exprs& divisors);
  std::optional<TermImage> of_count(const Expr& e, const Expr& u);
  std::optional<TermImage> of_binomial(const Expr& e);
  void add_spot(const std::string& curve, const Spot& spot);
  void take_logarithms(const Expr& known);
  void add_spots_of_statement();
  void relate_spots(Axioms axioms);
  void relate_angles(const Spot& a, const Spot& b, Axioms axioms);

  const Goal& goal_;
  Exprs stated_;
  std::map<Expr, TermImage> images_;
  Substitution variables_;                           // By their meanings.
  Point constants_;                                  // The variables that depend on no symbol.
  Substitution exponentials_;                        // Of the variables that are logarithms.
  std::map<std::string, std::vector<Spot>> curves_;  // By the function's name. Logarithms are on that of exp.
};

Expr in_easier_cases(const Expr& formula);  // It can be met if the formula can.

constexpr long kHighestEncodedPower = 64;  // Z3 decides little above it, so a higher power is taken as an exponential.
constexpr long kHighestEncodedRoot = 12;   // The same.

}  // namespace reckon
