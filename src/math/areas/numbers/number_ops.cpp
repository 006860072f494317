#include "math/arith/calcium.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/areas.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Answer numerical(const Args& a) {
  const Expr value = with_decimals(a[0], context().digits, [](const Expr&) { return true; });
  Answer answer(value);
  if (any_part(value, [](const Expr& e) { return e.is(Kind::decimal) && e.digits() < context().digits; })) {
    answer.notes.emplace_back("Fewer digits than asked for are known, so only those are shown.");
  }
  answer.check = proved("each digit is fixed by a rigorous enclosure");
  return answer;
}

// The number as it was written may be rounded or cut off in its last place.
Ball as_written(const Expr& number) {
  if (!number.is_number()) return enclose(number);
  long places = 0;
  for (Rational scaled = number.value(); scaled.get_den() != 1 && places < 2000; scaled *= 10) ++places;
  return places == 0 || places == 2000 ? Ball(number.value())
                                       : Ball(number.value()).widened(Ball(pow(10, -places).value()));
}

Answer identify(const Args& a) {
  const Precision scope(1000);
  if (a[0].has_symbols()) fail(Fault::bad_input, "identify takes a number, not a formula in symbols.");
  const Ball value = as_written(a[0]);
  const auto guess = a[0].is_number() && a[0].value().get_den() <= 16 ? a[0] : recognize(value);
  if (!guess) fail(Fault::unable, "No short closed form matches these digits. Give more digits; 20 or more work best.");
  Answer answer(*guess);
  answer.keeps_fractions = true;
  answer.notes.emplace_back("This matches the digits given. That is evidence, not proof.");
  return answer;
}

Check check_identified(const Args& a, const Expr& answer) {
  const Precision scope(1000);
  return acb_overlaps(as_written(a[0]), enclose(answer)) != 0 ? tested("its value has all the digits given")
                                                              : refuted();
}

Answer minpoly(const Args& a) {
  if (a[0].has_symbols()) fail(Fault::bad_input, "minpoly takes a number, not a formula in symbols.");
  const auto c = minimal_polynomial(a[0]);
  if (!c) fail(Fault::unable, "{} was not shown to be algebraic. For a decimal, try identify.", quote(a[0]));
  return from_coefficients(*c, a.has(1) ? a[1] : Expr::symbol("x"));
}

Check check_minpoly(const Args& a, const Expr& answer) {
  const auto factors = factorization(answer).factors;
  if (factors.size() != 1 || factors[0].second != 1) return refuted();
  return check_same(substitute(answer, symbols_of(answer).at(0), a[0]), 0,
                    "it is irreducible, and vanishes at the number");
}

}  // namespace

std::vector<Op> number_ops() {
  return {
      {"N",
       "expr:any, digits:integer?",
       "A decimal with every printed digit certified. Up to a million digits.",
       {{"N(pi, 30)", "3.14159265358979323846264338328"},
        {"N(exp(pi*sqrt(163)), 33)", "262537412640768743.999999999999250"}},
       {numerical},
       nullptr,
       "numerical approximate evaluate float precision digits"},
      {"identify",
       "decimal",
       "Finds a short closed form that has these digits.",
       {{"identify(1.2020569031595942854)", "zeta(3)"}, {"identify(0.7853981633974483)", "pi/4"}},
       {identify},
       check_identified,
       "recognize guess constant exact"},
      {"minpoly",
       "number, var:variable?",
       "The minimal polynomial of an algebraic number, with whole coefficients.",
       {{"minpoly(sqrt(2) + sqrt(3), x)", "x^4 - 10*x^2 + 1"}},
       {minpoly},
       check_minpoly},
  };
}

}  // namespace reckon
